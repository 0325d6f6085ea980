import { type Handler, handler } from "@/app/api/handler";
import { rewordRequest, wordingQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, param, query }) => store().wording(param("run"), query(wordingQuery).id));

export const PUT: Handler = handler(async ({ store, param, body }) =>
  store().reword(param("run"), await body(rewordRequest)),
);
