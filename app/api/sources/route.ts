import { type Handler, handler } from "@/app/api/handler";
import { sourceRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ services }) => services.sources());

export const POST: Handler = handler(async ({ services, body }) => services.addSource(await body(sourceRequest)));
