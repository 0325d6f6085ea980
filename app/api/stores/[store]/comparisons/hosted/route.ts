import { type Handler, handler } from "@/app/api/handler";
import { hostedRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ store, body }) =>
  store().comparing.auditHosted((await body(hostedRequest)).id),
);
