import { z } from "zod";
import { failure } from "@/lib/failure";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";

/** Parses outside data once, and names what is wrong with it. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw failure("wrong-call", `${problems.join("; ")}. Nothing was changed.`);
}

const ids = z.array(z.string().max(200)).max(50_000);

export const folderRequest = z.object({
  memoryDir: z.string().trim().min(1),
  projectDir: z.string().trim().min(1).nullable(),
});

export const settingsShape = z.object({
  indexTargetLines: z.int().min(20).max(LOAD_LIMIT.lines),
  indexTargetPercent: z.int().min(10).max(100),
  maxProposals: z.int().min(0),
  folders: z.array(folderRequest),
});

export const settingsRequest = settingsShape.partial();
export const previewRequest = z.object({ ids });
export const applyRequest = z.object({ ids, digest: z.string() });
export const restoreRequest = z.object({ exact: z.boolean().default(false) });
export const noteQuery = z.object({ path: z.string().min(1) });
export const sessionQuery = z.object({ at: z.string().optional(), offset: z.coerce.number().int().min(0).optional() });
export const searchQuery = z.object({ q: z.string().max(500) });
