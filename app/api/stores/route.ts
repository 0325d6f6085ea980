import { type Handler, handler } from "@/app/api/handler";
import { folderRequest } from "@/lib/api/requests";

export const POST: Handler = handler(async ({ services, body }) => services.addFolder(await body(folderRequest)));
