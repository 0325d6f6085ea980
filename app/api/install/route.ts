import { type Handler, handler } from "@/app/api/handler";
import { installQuery, installRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ services, query }) => services.previewInstall(query(installQuery).action));

export const POST: Handler = handler(async ({ services, body }) => {
  const { action, digest } = await body(installRequest);
  return services.install(action, digest);
});
