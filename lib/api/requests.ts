import * as z from "zod";
import { failure } from "@/lib/contract/failure";
import { BUDGET } from "@/lib/contract/limits";
import { routineSettingsShape } from "@/lib/contract/routine-settings";
import { sourceRequest } from "@/lib/features/sources/source";
import { LOAD_LIMIT } from "@/lib/memory/index-limit";
import { SEARCH_PAGE } from "./paging";

export { compareRequest, hostedRequest, pointsQuery } from "@/lib/features/compare/requests";
export { installQuery, installRequest, queueRequest } from "@/lib/features/routine/requests";

import { setupRequest } from "./setup";

export { meaningOffRequest, meaningRequest } from "./meaning";
export { setupRequest };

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

/** It is passed to a program, so it must not look like an option. */
export const modelName = z
  .string()
  .trim()
  .regex(/^\w[!-~]{0,199}$/, "Give a model id, such as claude-opus-5-5");

export const settingsShape = z.object({
  /** What an index near its limit is brought down to. */
  indexTargetLines: z.int().min(20).max(LOAD_LIMIT.lines),
  indexTargetPercent: z.int().min(10).max(100),
  /** Rows of each sort in one dream. The rest wait on the watch list; 0 shows all. */
  maxNewRules: z.int().min(0),
  maxChanges: z.int().min(0),
  /** If set, one cap on rows of every sort, in place of those two. */
  maxProposals: z.int().min(0).nullable(),
  /** Memory folders added by hand. */
  folders: z.array(folderRequest),
  /** Logs and trackers that are read as evidence. */
  sources: z.array(sourceRequest),
  /** For a recall test: the questions in each of its two sets, and how often each is asked. */
  recallQuestions: z.int().min(1).max(200),
  recallRepeats: z.int().min(1).max(10),
  /** Patterns in one dream. The rest wait on the watch list; 0 shows all. */
  maxPatterns: z.int().min(0),
  /** Indexes, logs and protection, for each store that has any set. */
  setups: z.array(setupRequest),
  /** What the schedule and a recall test ask, and what an investigation is offered first. */
  engine: z.enum(["api", "claude"]),
  model: modelName,
  /** Empty for ANTHROPIC_BASE_URL, or else Anthropic's own. */
  baseUrl: z
    .literal("")
    .or(z.url({ protocol: /^https?$/ }).refine((url) => !url.includes("@"), "Leave out the name and password")),
  /** Dollars at list price, for one dream of one store. */
  budget: z.number().min(BUDGET.least).max(BUDGET.most),
  timeoutSeconds: z.int().min(1).max(3600),
  ...routineSettingsShape.shape,
});

export type Settings = z.infer<typeof settingsShape>;
export const settingsRequest = settingsShape.partial();
export const keyRequest = z.object({
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{0,500}$/, "A key has no spaces or accents"),
});
export const estimateQuery = settingsRequest.pick({ engine: true });
/** `engine` and `budget` take the place of the settings for this one dream, and are not saved. */
export const dreamRequest = settingsRequest
  .pick({ engine: true, budget: true })
  .extend({ usesModel: z.boolean().default(false) });
export type DreamCall = z.infer<typeof dreamRequest>;
export const previewRequest = z.object({ ids });
export const applyRequest = z.object({ ids, digest: z.string() });
export const restoreRequest = z.object({
  exact: z.boolean().default(false),
  only: z.array(z.string()).min(1).optional(),
  digest: z.string().optional(),
});
export const moveQuery = z.object({ to: z.string().trim().min(1) });
export const moveRequest = moveQuery.extend({ digest: z.string() });
export const sourceQuery = z.object({ session: z.string(), uuid: z.string() });
export const noteQuery = z.object({ path: z.string().min(1) });
export const codeQuery = noteQuery.extend({ line: z.coerce.number().int().min(1).optional() });
export const sessionQuery = z.object({ at: z.string().optional(), offset: z.coerce.number().int().min(0).optional() });
export const notesQuery = z.object({ q: z.string().max(500).default("") });
export const directoryQuery = notesQuery.extend({ open: z.string().optional() });
export const outputQuery = z.object({ call: z.string().min(1), q: z.string().max(500).optional() });
export const scopeRequest = z.object({ scope: z.enum(["user", "all"]) });
export const patternsQuery = z.object({ demo: z.string().optional() });
export const wordingQuery = z.object({ id: z.string() });
export const searchQuery = z.object({
  q: z.string().max(500).default(""),
  /** "tool" reads the tool output from the transcripts. */
  speaker: z.enum(["user", "assistant", "tool"]).optional(),
  since: z.iso.datetime().optional(),
  until: z.iso.datetime().optional(),
  /** The newest so many. */
  limit: z.coerce.number().int().min(1).default(SEARCH_PAGE),
});

const file = z.string().min(1);
const oneLine = z.string().trim().regex(/^.*$/, "Keep it to one line");
const rewrite = { file, from: z.string(), text: z.string() };

export const rewordRequest = z.object({ id: z.string(), texts: z.array(z.object({ file, text: z.string() })).min(1) });
export type RewordRequest = z.infer<typeof rewordRequest>;
export const putBackRequest = z.object({ id: z.string(), entry: z.string() });
export const answerRequest = z.object({ file, claim: z.string().min(1) });
export const dismissRequest = z.object({
  row: z.union([z.string(), z.array(z.string())]),
  decision: z.enum(["reject", "snooze", "revive", "confirm"]),
  reason: z.string().max(1000).default(""),
});
export const editRequest = z.discriminatedUnion("change", [
  z.object({ change: z.literal("text"), ...rewrite }),
  z.object({ change: z.literal("instructions"), ...rewrite }),
  z.object({ change: z.literal("retire"), file }),
  z.object({ change: z.literal("pin"), file }),
  /** `to` is the new file name, in the same folder. */
  z.object({ change: z.literal("rename"), file, to: z.string().trim().min(1, "Give a name").max(200) }),
  z.object({
    change: z.literal("create"),
    title: oneLine.min(1, "Give the note a title").max(120),
    type: z.string().regex(/^[\p{L}\d_-]{1,40}$/u),
    /** Empty for the first sentence of the text. */
    description: oneLine.max(150),
    text: z.string().trim().min(1, "Write what Claude should know").max(20_000),
  }),
  /** A new note, for the `repeated` hint with this id. */
  z.object({
    change: z.literal("note"),
    hint: z.string().regex(/^repeated-\w{1,40}$/),
    text: z.string().trim().min(1).max(20_000),
  }),
]);

export type OwnEdit = z.infer<typeof editRequest>;
export type FileEdit = Extract<OwnEdit, { file: string }>;
export type NewNoteRequest = Extract<OwnEdit, { change: "create" }>;
export type Search = z.infer<typeof searchQuery>;
export type Dismiss = z.infer<typeof dismissRequest>;
export type RestoreRequest = z.input<typeof restoreRequest>;

export { forgetRequest, questionRequest, reachRequest, recallRequest } from "./recall";
export { sourceRequest };
