import { type Handler, handler } from "@/app/api/handler";
import { dismissRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ store, param, body }) =>
  store().dismiss(param("run"), await body(dismissRequest)),
);
