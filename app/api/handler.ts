import type { z } from "zod";
import { parseInput } from "@/lib/api/requests";
import type { Services, ServicesHolder, StoreServices } from "@/lib/api/services";
import { describeFailure, type FailureCode, failure } from "@/lib/failure";

const STATUS: Partial<Record<FailureCode, number>> = {
  "wrong-call": 400,
  "not-found": 404,
  busy: 409,
  "preview-outdated": 409,
  "model-failed": 502,
};

type Call = {
  services: Services;
  /** The services of the store in the route's path. */
  store: () => StoreServices;
  param: (name: string) => string;
  query: <Schema extends z.ZodType>(schema: Schema) => z.infer<Schema>;
  body: <Schema extends z.ZodType>(schema: Schema) => Promise<z.infer<Schema>>;
};

export type Handler = (request: Request, context: { params: Promise<Record<string, string>> }) => Promise<Response>;

async function readJson(request: Request): Promise<unknown> {
  try {
    return await request.json();
  } catch {
    throw failure("wrong-call", "The request's body is not JSON. Nothing was changed.");
  }
}

/** A route validates, calls one service and answers. */
export function handler(serve: (call: Call) => unknown): Handler {
  return async (request, context) => {
    try {
      const services = (globalThis as ServicesHolder).dreamproofServices;
      if (!services)
        throw failure("unexpected", "The engine is not running. Start Dreamproof with npm start or npm run dev.");
      const params = await context.params;
      const result = await serve({
        services,
        store: () => services.store(params.store ?? ""),
        param: (name) => params[name] ?? "",
        query: (schema) => parseInput(schema, Object.fromEntries(new URL(request.url).searchParams)),
        body: async (schema) => parseInput(schema, await readJson(request)),
      });
      return Response.json(result ?? {}, { headers: { "cache-control": "no-store" } });
    } catch (thrown) {
      const error = describeFailure(thrown);
      return Response.json({ error }, { status: STATUS[error.code] ?? 500 });
    }
  };
}
