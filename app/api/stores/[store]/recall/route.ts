import { type Handler, handler } from "@/app/api/handler";
import { recallRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ services, param }) => services.recallOf(param("store")).recall());

export const POST: Handler = handler(async ({ services, param, body }) =>
  services.recallOf(param("store")).startRecall(await body(recallRequest)),
);

export const DELETE: Handler = handler(({ services, param }) => services.recallOf(param("store")).cancelRecall());
