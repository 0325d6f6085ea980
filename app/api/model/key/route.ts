import { type Handler, handler } from "@/app/api/handler";
import { keyRequest } from "@/lib/api/requests";

export const PUT: Handler = handler(async ({ services, body }) => services.saveKey((await body(keyRequest)).key));
