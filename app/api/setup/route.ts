import { type Handler, handler } from "@/app/api/handler";
import { setupRequest } from "@/lib/api/requests";

export const PUT: Handler = handler(async ({ services, body }) => services.saveSetup(await body(setupRequest)));
