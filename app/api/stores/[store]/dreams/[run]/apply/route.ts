import { type Handler, handler } from "@/app/api/handler";
import { applyRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ store, param, body }) => {
  const { ids, digest } = await body(applyRequest);
  return store().apply(param("run"), ids, digest);
});
