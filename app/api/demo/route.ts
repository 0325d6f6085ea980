import { type Handler, handler } from "@/app/api/handler";

export const POST: Handler = handler(({ services }) => services.openDemo());
export const DELETE: Handler = handler(({ services }) => services.closeDemo());
