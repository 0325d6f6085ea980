import type { Answer } from "@/lib/checks/check";
import type { Finding } from "@/lib/contract";
import { fingerprint } from "@/lib/text/fingerprint";
import type { SavedProposal } from "./edit";

export type Dismissal = {
  /** A fingerprint of the evidence that the user saw. */
  evidence: string;
  time: string;
  reason: string;
  /** Null for a rejection; a snooze ends at this time. */
  until: string | null;
};

/** The origin is "person" unless given: putting a sentence back leaves the words a model's. */
export type Rewording = Pick<SavedProposal, "edits" | "losses" | "ledger"> & Partial<Pick<SavedProposal, "origin">>;

/** What the user has decided about one store. */
export type Decisions = {
  /** By row. */
  dismissals: Record<string, Dismissal>;
  answers: Answer[];
  /** The user's own wording for proposals of one dream, by proposal. */
  rewordings: { run: string; proposals: Record<string, Rewording> } | null;
};

export const NO_DECISIONS: Decisions = { dismissals: {}, answers: [], rewordings: null };

type Row = Pick<Finding, "id" | "kind" | "evidence" | "targets"> & Pick<SavedProposal, "choice">;

export function rowKeyOf({ id, choice }: Pick<Row, "id" | "choice">): string {
  return choice?.group ?? id;
}

/** Only what was said and quoted counts. A line number or a measurement moves without the case changing. */
export function evidenceKeyOf({ evidence, targets = [] }: Row): string {
  const quotes = evidence.map((item) => (item.source === "git" ? item.commit : "quote" in item ? item.quote : ""));
  return fingerprint([...quotes, ...targets].join("\n"));
}

/** A rejection holds until its evidence changes, and a snooze until its time. A pattern gathers evidence all the time, so its rejection holds for good. */
export function dismissalOf(row: Row, { dismissals }: Decisions, now: string): Dismissal | undefined {
  const dismissal = dismissals[rowKeyOf(row)];
  const holds = dismissal?.until
    ? dismissal.until > now
    : row.kind === "pattern" || dismissal?.evidence === evidenceKeyOf(row);
  return holds ? dismissal : undefined;
}
