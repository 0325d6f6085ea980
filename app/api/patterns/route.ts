import { type Handler, handler } from "@/app/api/handler";
import { patternsQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ services, query }) =>
  services.patterns(query(patternsQuery).demo !== undefined),
);
