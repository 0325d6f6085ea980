import { type Handler, handler } from "@/app/api/handler";
import { meaningOffRequest, meaningRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ services }) => services.meaning.status());

export const PUT: Handler = handler(async ({ services, body }) =>
  services.meaning.switchOn((await body(meaningRequest)).model),
);

export const DELETE: Handler = handler(async ({ services, body }) =>
  services.meaning.switchOff((await body(meaningOffRequest)).removesFiles),
);
