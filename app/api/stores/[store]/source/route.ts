import { type Handler, handler } from "@/app/api/handler";
import { sourceQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, query }) => store().source(query(sourceQuery)));
