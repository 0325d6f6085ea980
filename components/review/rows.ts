import type { Review, ReviewProposal } from "@/lib/api/views";
import type { Finding } from "@/lib/contract";
import { rowsOf } from "@/lib/proposals/rank";

/** One line of the table: a cause, and the ways to mend it. A finding has none. */
export type Row = { key: string; finding: Finding; options: ReviewProposal[] };

export type Rows = { proposed: Row[]; findings: Row[]; watched: Row[] };

function toRows(proposals: ReviewProposal[]): Row[] {
  return rowsOf(proposals).flatMap((options) =>
    options.slice(0, 1).map((finding) => ({ key: finding.id, finding, options })),
  );
}

export function rowsOfReview({ proposals, deferred, findings }: Review): Rows {
  return {
    proposed: toRows(proposals),
    findings: findings.map((finding) => ({ key: finding.id, finding, options: [] })),
    watched: toRows(deferred),
  };
}
