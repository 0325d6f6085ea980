import type { Dismiss } from "@/lib/api/requests";
import type { Review, ReviewProposal } from "@/lib/api/views";
import type { Finding } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { DAY_MS } from "@/lib/language/calendar";
import { dismissalOf, evidenceKeyOf, rowKeyOf } from "@/lib/proposals/decisions";
import { recommendedOf, type SavedProposal } from "@/lib/proposals/edit";
import { isStale } from "@/lib/proposals/plan";
import { rowsOf } from "@/lib/proposals/rank";
import { maskSecrets } from "@/lib/text/secrets";
import { proposalsOf, readDecisions, updateDecisions } from "../dream/decisions";
import { baseTextOf, type SavedDream, snapshotOf } from "../dream/saved";
import { listBackups, standingWrites } from "../history/backups";
import { changedPaths, loadSnapshot } from "../storage/snapshots";
import { readStore } from "../stores/read";
import { asSetUpNow } from "../stores/setup";
import { timeOf, type Workspace } from "../workspace";

const SNOOZE_DAYS = 7;

/** The first item of each row. */
function headsOf({ proposals, deferred, findings }: SavedDream): Finding[] {
  return [...recommendedOf([...proposals, ...deferred]), ...findings];
}

export function dismiss(workspace: Workspace, dream: SavedDream, { row, decision, reason }: Dismiss): void {
  const head = headsOf(dream).find((each) => rowKeyOf(each) === row);
  if (!head) throw failure("not-found", "This dream has no such row. Nothing was changed.");
  const time = timeOf(workspace);
  const until = decision === "snooze" ? new Date(Date.parse(time) + SNOOZE_DAYS * DAY_MS).toISOString() : null;
  updateDecisions(workspace, dream.store.id, ({ dismissals: { [row]: _, ...others } }) => ({
    dismissals:
      decision === "revive"
        ? others
        : { ...others, [row]: { evidence: evidenceKeyOf(head), time, reason: maskSecrets(reason), until } },
  }));
}

/** A saved dream, with how each of its proposals stands today. */
export function reviewOf(workspace: Workspace, dream: SavedDream): Review {
  const { memory, states } = readStore(asSetUpNow(workspace, dream.store));
  const backups = listBackups(workspace, dream.store.id);
  const standing = standingWrites(backups);
  const applies = backups.flatMap((backup) =>
    backup.cause === "apply" && backup.run === dream.run && standing.has(backup.id) ? [backup] : [],
  );
  const applied = new Set(applies.flatMap(({ proposals }) => proposals.map(({ id }) => id)));
  const hasGoneStale = isStale(memory, baseTextOf(workspace, dream));
  const show = (saved: SavedProposal): ReviewProposal => {
    const { edits, ...proposal } = saved;
    const canReword =
      saved.action !== "move-down" && saved.kind !== "secret" && edits.some(({ op }) => op !== "retire");
    return {
      ...proposal,
      canReword,
      state: applied.has(saved.id) ? "applied" : hasGoneStale(saved) ? "stale" : "open",
    };
  };

  const { proposals, deferred } = proposalsOf(workspace, dream);
  const decisions = readDecisions(workspace, dream.store.id);
  const dismissed = headsOf(dream).flatMap((row) => {
    const dismissal = dismissalOf(row, decisions, timeOf(workspace));
    return dismissal ? [[rowKeyOf(row), dismissal] as const] : [];
  });
  const [last] = applies;
  const expected = last ? loadSnapshot(workspace, last.after) : snapshotOf(workspace, dream);
  return {
    run: dream.run,
    time: dream.time,
    proposals: proposals.map(show),
    deferred: deferred.map(show),
    findings: dream.findings,
    dismissals: Object.fromEntries(dismissed),
    notChecked: dream.notChecked,
    model: dream.model,
    isOutdated: changedPaths(expected, states).length > 0,
    lastApply: last ? { backup: last.id, changes: last.proposals.length, files: last.changed.length } : null,
  };
}

export function countOpen({ proposals, deferred, findings, dismissals }: Review): number {
  const isLive = (row: Finding): boolean => row.grade !== "hint" && !dismissals[rowKeyOf(row)];
  const isOpen = (row: ReviewProposal[]): boolean =>
    row.some(({ state }) => state === "open") && !row.some(({ state }) => state === "applied");
  return rowsOf([...proposals, ...deferred].filter(isLive)).filter(isOpen).length + findings.filter(isLive).length;
}
