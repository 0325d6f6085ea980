import { type Handler, handler } from "@/app/api/handler";
import { queueRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ services, body }) =>
  services.queueDreams((await body(queueRequest)).ids),
);

export const DELETE: Handler = handler(({ services }) => services.cancelQueue());
