import { type Handler, handler } from "@/app/api/handler";
import { pointsQuery } from "@/lib/api/requests";

export const GET: Handler = handler(({ store, query }) => store().comparing.comparePoints(query(pointsQuery)));
