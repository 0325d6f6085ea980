import { type Handler, handler } from "@/app/api/handler";
import { settingsRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ services }) => services.settings());

export const PATCH: Handler = handler(async ({ services, body }) =>
  services.updateSettings(await body(settingsRequest)),
);
