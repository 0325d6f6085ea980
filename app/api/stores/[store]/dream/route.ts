import { type Handler, handler } from "@/app/api/handler";

export const POST: Handler = handler(({ store }) => store().startDream());

export const DELETE: Handler = handler(({ store }) => store().cancelDream());
