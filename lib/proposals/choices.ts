import { collide, editsOf, type Replace, type SavedProposal } from "./edit";
import { rowsOf } from "./rank";

/** Rows that edit the same words become one choice, and the best ranked keeps its recommendation. */
export function joinOverlapping(proposals: SavedProposal[]): SavedProposal[] {
  const joined: { row: SavedProposal[]; replaces: Replace[] }[] = [];
  for (const row of rowsOf(proposals)) {
    const replaces = editsOf(
      row.flatMap(({ edits }) => edits),
      "replace",
    );
    const rival = joined.find((other) =>
      replaces.some((edit) => other.replaces.some((theirs) => collide(edit, theirs))),
    );
    if (rival) {
      rival.row.push(...row);
      rival.replaces.push(...replaces);
    } else {
      joined.push({ row, replaces });
    }
  }
  return joined.flatMap(({ row }) => {
    const group = row[0]?.id ?? "";
    return row.length === 1
      ? row
      : row.map((proposal, at) => ({
          ...proposal,
          preselected: proposal.preselected && at === 0,
          choice: { group, recommended: at === 0 },
        }));
  });
}
