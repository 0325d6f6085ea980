import { KINDS } from "@/lib/contract/kinds";
import type { Finding, Proposal } from "@/lib/contract/shapes";
import type { IndexBudget } from "@/lib/memory/index-limit";
import { overlaps, type Splice } from "@/lib/text/lines";
import type { Archiving } from "./steps/archive";
import type { Merge } from "./steps/merge";

/**
 * Offsets refer to the file as it stood in the dream's snapshot. `turn` and `above` order the lines of a comparison.
 * With `followsMove`, the words name the same thing by its new path or name, and the fact stays the same.
 */
export type Replace = { op: "replace"; file: string; turn?: number; above?: string; followsMove?: boolean } & Splice;

/** All but `replace` are worked out when they are applied, on the text as the replacements have left it. */
export type Edit =
  | Replace
  | { op: "create"; file: string; text: string; from?: string }
  /** `isBare`: other edits see to its links, and take its text `into` another file if it is kept. */
  | { op: "retire"; file: string; isBare?: boolean; into?: string }
  /** With `insteadOf`, the text takes the place of those words, where they stand for the time after `skip` others. */
  | { op: "append"; file: string; text: string; insteadOf?: { words: string; skip: number } }
  /** Adds a bullet under `heading`, and makes the heading or the file if need be. */
  | { op: "add-rule"; file: string; heading: string; text: string }
  | Merge
  | { op: "split"; file: string }
  | { op: "rename"; file: string; to: string }
  /** With `beside`, the line goes into that `index`, under the line of that `note`. */
  | { op: "list"; file: string; line: string; beside?: { index: string; note: string } }
  /** With a `line`, that line goes to the top of the index and the note's own stays where it is. */
  | { op: "promote"; file: string; line?: string }
  | { op: "group"; heading: string; files: string[] }
  | Archiving
  | { op: "trim-lines" }
  | { op: "fit-index"; target: IndexBudget; needed?: string[] };

/** The notes whose text an edit is meant to change. Any edit may also touch the index. */
export function notesEditedBy(edit: Edit): string[] {
  if (edit.op === "merge") return [edit.file, edit.into];
  return "text" in edit || edit.op === "retire" || edit.op === "split" || edit.op === "rename" ? [edit.file] : [];
}

/** The note that an edit takes away without copying its text anywhere. */
export function noteDiscardedBy(edit: Edit): string | undefined {
  return edit.op === "retire" || (edit.op === "merge" && edit.isWorded) ? edit.file : undefined;
}

/** A proposal as it is saved. Its `changes` are worked out from the edits whenever they are shown. */
export type SavedProposal = Omit<Proposal, "changes"> & {
  edits: Edit[];
  /** Once this is applied, later dreams report whether the user still has to repeat this note's rule. */
  follows?: string;
  /** The rows of the rules to which this is an alternative. */
  replaces?: string[];
  /** Deferred only because it was rejected or snoozed, so that reviving it makes it a proposal again. */
  wasDismissed?: boolean;
};

export function editsOf<Op extends Edit["op"]>(edits: Edit[], op: Op): Extract<Edit, { op: Op }>[] {
  return edits.filter((edit): edit is Extract<Edit, { op: Op }> => edit.op === op);
}

export function renamesOf(proposals: Pick<SavedProposal, "edits">[]): { from: string; to: string }[] {
  return proposals.flatMap(({ edits }) => editsOf(edits, "rename")).map(({ file, to }) => ({ from: file, to }));
}

export function collide(a: Replace, b: Replace): boolean {
  const takeTurns = a.turn !== undefined && b.turn !== undefined;
  return a.file === b.file && (overlaps(a, b) || (a.start === b.start && a.end === b.end && !takeTurns));
}

/** Of each choice, only the recommended one. */
export function recommendedOf<Item extends Pick<Proposal, "choice">>(proposals: Item[]): Item[] {
  return proposals.filter((proposal) => proposal.choice?.recommended !== false);
}

/** Words that a model or an import wrote need reading, whatever kind they claim. */
export function isMechanical({ kind, origin = "rule" }: Pick<Finding, "kind" | "origin">): boolean {
  return KINDS[kind].sort === "mechanical" && (origin === "rule" || origin === "person");
}

/** Whether a fix takes words out and puts none in their place. A secret is no loss, and a rewrite has its own audit. */
export function cutsWords(proposal: Pick<SavedProposal, "action" | "kind" | "origin" | "edits">): boolean {
  const { action, kind, edits } = proposal;
  if (action !== "fix" || kind === "secret" || kind === "rewrite" || isMechanical(proposal)) return false;
  return editsOf(edits, "replace").some(({ start, end, text }) => end > start && text.trim() === "");
}

/** Whether the store has fewer notes afterwards. A rename removes none. */
export function removesNotes({ edits }: Pick<SavedProposal, "edits">): boolean {
  return editsOf(edits, "retire").length + editsOf(edits, "merge").length > editsOf(edits, "create").length;
}

export type Planned = Pick<SavedProposal, "id" | "kind" | "choice" | "edits"> & Partial<Pick<SavedProposal, "origin">>;

export type Placed = Pick<Finding, "notes" | "instructionFile">;

/** The instruction file that a row is about. Its edits are then of that file alone, and not of the store. */
export function instructionFileAtFault({ notes, instructionFile }: Placed): string | undefined {
  return notes.length === 0 ? instructionFile : undefined;
}

/** A row's notes, or else its instruction file. */
export function filesAtFault(row: Placed): string[] {
  const file = instructionFileAtFault(row);
  return file === undefined ? row.notes : [file];
}

/** What `apply --all` takes. The user's instruction files are edited only where they pick the row itself. */
export function takenByAll<Item extends Placed & Pick<Proposal, "choice">>(proposals: Item[]): Item[] {
  return recommendedOf(proposals).filter((proposal) => !instructionFileAtFault(proposal));
}
