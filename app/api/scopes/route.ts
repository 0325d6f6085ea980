import { type Handler, handler } from "@/app/api/handler";
import { scopeRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ services, body }) =>
  services.dreamScope((await body(scopeRequest)).scope),
);
