import { groupBy } from "@/lib/collections";
import type { Finding, Grade } from "@/lib/contract";
import { KIND_ORDER } from "@/lib/kinds";
import { rowKeyOf } from "./decisions";
import type { SavedProposal } from "./edit";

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
