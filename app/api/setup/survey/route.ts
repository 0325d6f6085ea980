import { type Handler, handler } from "@/app/api/handler";
import { setupRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ services, body }) => services.survey(await body(setupRequest)));
