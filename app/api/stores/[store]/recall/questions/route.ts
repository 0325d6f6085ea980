import { type Handler, handler } from "@/app/api/handler";
import { forgetRequest, questionRequest } from "@/lib/api/requests";

export const PUT: Handler = handler(async ({ services, param, body }) =>
  services.recallOf(param("store")).saveQuestion(await body(questionRequest)),
);

export const DELETE: Handler = handler(async ({ services, param, body }) =>
  services.recallOf(param("store")).forgetQuestion((await body(forgetRequest)).id),
);
