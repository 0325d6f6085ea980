import { type Handler, handler } from "@/app/api/handler";

export const POST: Handler = handler(({ store }) => store().markReviewing());
