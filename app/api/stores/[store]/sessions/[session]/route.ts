import { type Handler, handler } from "@/app/api/handler";
import { sessionQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, param, query }) =>
  store().session(param("session"), query(sessionQuery)),
);
