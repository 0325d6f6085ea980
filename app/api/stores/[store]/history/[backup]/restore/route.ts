import { type Handler, handler } from "@/app/api/handler";
import { restoreRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ store, param, body }) =>
  store().restore(param("backup"), await body(restoreRequest)),
);
