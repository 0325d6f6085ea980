import { type Handler, handler } from "@/app/api/handler";
import { putBackRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ store, param, body }) =>
  store().putBack(param("run"), await body(putBackRequest)),
);
