import type { Proposal } from "@/lib/contract";
import type { IndexBudget } from "@/lib/memory/index-limit";
import { overlaps, type Splice } from "@/lib/text/lines";

/** Offsets refer to the file as it stood in the dream's snapshot. */
export type Replace = { op: "replace"; file: string } & Splice;

export type Edit =
  | Replace
  | { op: "retire"; file: string }
  | { op: "list"; file: string; line: string }
  | { op: "fit-index"; target: IndexBudget };

/** A proposal as it is saved. Its `changes` are worked out from the edits whenever they are shown. */
export type SavedProposal = Omit<Proposal, "changes"> & { edits: Edit[] };

export function editsOf<Op extends Edit["op"]>(edits: Edit[], op: Op): Extract<Edit, { op: Op }>[] {
  return edits.filter((edit): edit is Extract<Edit, { op: Op }> => edit.op === op);
}

export function collide(a: Replace, b: Replace): boolean {
  return a.file === b.file && overlaps(a, b);
}

/** What `apply --all` takes: everything, and of each choice the recommended one. */
export function recommendedOf<Item extends Pick<Proposal, "choice">>(proposals: Item[]): Item[] {
  return proposals.filter((proposal) => proposal.choice?.recommended !== false);
}
