import { groupBy } from "@/lib/collections";
import type { Finding, FindingKind, Grade } from "@/lib/contract";
import type { SavedProposal } from "./edit";

/** Worst first: a false fact misleads every session, and a cut index hides many notes at once. */
export const KIND_ORDER: FindingKind[] = [
  "secret",
  "injection",
  "corrected",
  "drift",
  "contradiction",
  "expired",
  "index-size",
  "not-working",
  "gap",
  "duplicate",
  "derivable",
  "dead-link",
  "orphan",
  "relative-date",
  "broken-wikilink",
  "frontmatter",
  "index-layout",
  "oversized",
  "findability",
  "pattern",
  "edit",
];
const GRADE_ORDER: Grade[] = ["certain", "likely", "hint"];

export function rank<Item extends Pick<Finding, "kind" | "grade">>(items: Item[]): Item[] {
  const isHint = ({ grade }: Item): number => Number(grade === "hint");
  return items.toSorted(
    (a, b) =>
      isHint(a) - isHint(b) ||
      KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
      GRADE_ORDER.indexOf(a.grade) - GRADE_ORDER.indexOf(b.grade),
  );
}

/** One row a cause: the alternatives of a choice stand together. */
export function rowsOf<Item extends Pick<SavedProposal, "id" | "choice">>(proposals: Item[]): Item[][] {
  return [...groupBy(proposals, (proposal) => proposal.choice?.group ?? proposal.id).values()];
}

/** Ranks each row by its recommended option, which stays first in it. */
export function rankRows(proposals: SavedProposal[]): SavedProposal[] {
  const rows = new Map(rowsOf(proposals).map((row) => [row[0] as SavedProposal, row]));
  return rank([...rows.keys()]).flatMap((head) => rows.get(head) ?? []);
}

/** Keeps the first `most` rows; 0 keeps all. The rest go to the watch list, unticked. */
export function cap(
  proposals: SavedProposal[],
  most: number,
): { proposals: SavedProposal[]; deferred: SavedProposal[] } {
  const rows = rowsOf(proposals);
  const kept = most === 0 ? rows.length : most;
  return {
    proposals: rows.slice(0, kept).flat(),
    deferred: rows.slice(kept).flatMap((row) => row.map((proposal) => ({ ...proposal, preselected: false }))),
  };
}
