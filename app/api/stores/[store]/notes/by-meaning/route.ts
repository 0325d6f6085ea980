import { type Handler, handler } from "@/app/api/handler";
import { notesQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, query }) => store().searchByMeaning(query(notesQuery).q));
