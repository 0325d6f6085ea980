import { join } from "node:path";
import * as z from "zod";
import type { Evidence, NoteVerdict, Store } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Opinion } from "@/lib/model/proposals/opinion";
import { confirmationFaults } from "@/lib/model/proposals/suggestions";
import { fingerprint } from "@/lib/text/fingerprint";
import { storeDataDir } from "../../storage/records";
import { type Format, readUnlessDamaged, writeStored } from "../../storage/stored-json";
import type { Workspace } from "../../storage/workspace";

/** A look-up, with a fingerprint of its answer. */
const lookUp = z.object({ tool: z.string(), args: z.record(z.string(), z.unknown()), digest: z.string() });

/** What an investigation made of a note, with all that it read. Its proposals are among the submissions. */
const verdict = z.object({
  /** Fingerprints of the note, and of all that its task showed of it. */
  text: z.string(),
  key: z.string(),
  /** Null for the Claude of the user's own session. */
  model: z.string().nullable(),
  head: z
    .string()
    .regex(/^[\da-f]+$/)
    .nullable(),
  lookUps: z.array(lookUp),
  // It goes through the verifier again.
  confirmation: (z.looseObject({ source: z.string() }) as z.ZodType as z.ZodType<Evidence>).nullable(),
  doubts: z.array(z.object({ id: z.string(), reason: z.string() })),
});

/** `read` has the keys of the messages and the paragraphs of instructions that have been held against the notes. */
const schema = z.object({ notes: z.record(z.string(), verdict), read: z.array(z.string()) });

export type KeptLookUp = z.infer<typeof lookUp>;
export type KeptVerdict = z.infer<typeof verdict>;
export type Verdicts = z.infer<typeof schema>;

export const VERDICTS: Format<Verdicts> = { name: "verdicts", version: 1, schema };

function pathOf(workspace: Workspace, store: Store): string {
  return join(storeDataDir(workspace, store.id), "verdicts.json");
}

/** They only save money, so a damaged file starts afresh. */
export function readVerdicts(workspace: Workspace, store: Store): Verdicts {
  return readUnlessDamaged(pathOf(workspace, store), VERDICTS) ?? { notes: {}, read: [] };
}

/** Reads them first, as a session's MCP server may have written since. */
export function updateVerdicts(workspace: Workspace, store: Store, update: (kept: Verdicts) => Verdicts): void {
  writeStored(pathOf(workspace, store), VERDICTS, update(readVerdicts(workspace, store)));
}

/** What the verdicts on unchanged notes add to any dream. No look-up is run again for this. */
export function opinionIn({ notes }: Verdicts, input: CheckInput): Opinion {
  const standing = Object.entries(notes).filter(
    ([path, { text }]) => text === fingerprint(input.memory.files.get(path)?.text ?? ""),
  );
  return {
    doubts: standing.flatMap(([, { doubts }]) => doubts),
    confirmations: standing.flatMap(([file, { confirmation }]): NoteVerdict[] =>
      confirmation && confirmationFaults(confirmation, input).length === 0
        ? [{ file, verdict: "confirmed", evidence: [confirmation], restsOnClaude: false }]
        : [],
    ),
  };
}
