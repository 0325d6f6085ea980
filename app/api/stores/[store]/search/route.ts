import { type Handler, handler } from "@/app/api/handler";
import { searchQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, query }) => store().search(query(searchQuery)));
