import type { Review, ReviewProposal } from "@/lib/api/views";
import type { Finding } from "@/lib/contract";
import { type Dismissal, rowKeyOf } from "@/lib/proposals/decisions";
import { rowsOf } from "@/lib/proposals/rank";

/** One line of the table: a cause, and the ways to mend it. A finding has none. */
export type Row = { key: string; finding: Finding; options: ReviewProposal[]; dismissal: Dismissal | undefined };

export type Rows = { proposed: Row[]; findings: Row[]; watched: Row[]; dismissed: Row[] };

export function rowsOfReview({ proposals, deferred, findings, dismissals }: Review): Rows {
  const toRow = (finding: Finding, options: ReviewProposal[]): Row => ({
    key: rowKeyOf(finding),
    finding,
    options,
    dismissal: dismissals[rowKeyOf(finding)],
  });
  const toRows = (list: ReviewProposal[]): Row[] =>
    rowsOf(list).flatMap((options) => options.slice(0, 1).map((first) => toRow(first, options)));
  const groups = [toRows(proposals), findings.map((finding) => toRow(finding, [])), toRows(deferred)];
  const [proposed = [], known = [], watched = []] = groups.map((rows) => rows.filter(({ dismissal }) => !dismissal));
  return { proposed, findings: known, watched, dismissed: groups.flat().filter(({ dismissal }) => dismissal) };
}

/** In the order of the table. */
export function allRows({ proposed, findings, watched, dismissed }: Rows): Row[] {
  return [...proposed, ...findings, ...watched, ...dismissed];
}

export function filterRows(rows: Rows, { action, grade }: { action: string | null; grade: string | null }): Rows {
  const passes = ({ finding, options }: Row): boolean =>
    (!grade || finding.grade === grade) && (!action || options[0]?.action === action);
  return {
    proposed: rows.proposed.filter(passes),
    findings: rows.findings.filter(passes),
    watched: rows.watched.filter(passes),
    dismissed: rows.dismissed.filter(passes),
  };
}
