import { type Handler, handler } from "@/app/api/handler";
import { compareRequest } from "@/lib/api/requests";

export const GET: Handler = handler(({ store }) => store().comparing.comparisons());
export const POST: Handler = handler(async ({ store, body }) => store().comparing.compare(await body(compareRequest)));
