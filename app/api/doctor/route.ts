import { type Handler, handler } from "@/app/api/handler";

export const GET: Handler = handler(({ services }) => services.doctor());
