import { type Handler, handler } from "@/app/api/handler";
import { editRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ store, body }) => store().draftEdit(await body(editRequest)));
