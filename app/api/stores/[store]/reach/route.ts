import { type Handler, handler } from "@/app/api/handler";
import { reachRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ services, param, body }) =>
  services.recallOf(param("store")).reach(await body(reachRequest)),
);
