import { groupBy } from "@/lib/collections";
import type { Finding, FindingKind, Grade } from "@/lib/contract";
import { rowKeyOf } from "./decisions";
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
  "dormant",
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
export function rowsOf<Item extends Pick<SavedProposal, "id" | "choice">>(proposals: Item[]): [Item, ...Item[]][] {
  return [...groupBy(proposals, rowKeyOf).values()] as [Item, ...Item[]][];
}
