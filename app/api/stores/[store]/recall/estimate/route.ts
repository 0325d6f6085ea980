import { type Handler, handler } from "@/app/api/handler";
import { recallRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ services, param, body }) =>
  services.recallOf(param("store")).estimateRecall(await body(recallRequest)),
);
