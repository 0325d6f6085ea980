import { type Handler, handler } from "@/app/api/handler";
import { directoryQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ services, query }) => {
  const { q, open } = query(directoryQuery);
  return services.findNotes(q, open);
});
