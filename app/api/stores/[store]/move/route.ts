import { type Handler, handler } from "@/app/api/handler";
import { moveQuery, moveRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, query }) => store().previewMove(query(moveQuery).to));

export const POST: Handler = handler(async ({ store, body }) => {
  const { to, digest } = await body(moveRequest);
  return store().move(to, digest);
});
