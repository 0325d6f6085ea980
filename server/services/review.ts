import type { Review, ReviewProposal } from "@/lib/api/views";
import type { SavedProposal } from "@/lib/proposals/edit";
import { isStale } from "@/lib/proposals/plan";
import { rowsOf } from "@/lib/proposals/rank";
import { baseTextOf, type SavedDream, snapshotOf } from "../dream/saved";
import { listBackups, standingWrites } from "../history/backups";
import { changedPaths, loadSnapshot } from "../storage/snapshots";
import { readStore } from "../stores/read";
import type { Workspace } from "../workspace";

/** A saved dream, with how each of its proposals stands today. */
export function reviewOf(workspace: Workspace, dream: SavedDream): Review {
  const { memory, states } = readStore(dream.store);
  const backups = listBackups(workspace, dream.store.id);
  const standing = standingWrites(backups);
  const applies = backups.flatMap((backup) =>
    backup.cause === "apply" && backup.run === dream.run && standing.has(backup.id) ? [backup] : [],
  );
  const applied = new Set(applies.flatMap(({ proposals }) => proposals.map(({ id }) => id)));
  const hasGoneStale = isStale(memory, baseTextOf(workspace, dream));
  const show = (saved: SavedProposal): ReviewProposal => {
    const { edits: _, ...proposal } = saved;
    return { ...proposal, state: applied.has(saved.id) ? "applied" : hasGoneStale(saved) ? "stale" : "open" };
  };

  const [last] = applies;
  const expected = last ? loadSnapshot(workspace, last.after) : snapshotOf(workspace, dream);
  return {
    run: dream.run,
    time: dream.time,
    proposals: dream.proposals.map(show),
    deferred: dream.deferred.map(show),
    findings: dream.findings,
    notChecked: dream.notChecked,
    isOutdated: changedPaths(expected, states).length > 0,
    lastApply: last ? { backup: last.id, changes: last.proposals.length, files: last.changed.length } : null,
  };
}

export function countOpen({ proposals, deferred, findings }: Review): number {
  const isOpen = (row: ReviewProposal[]): boolean =>
    row.some(({ state }) => state === "open") && !row.some(({ state }) => state === "applied");
  return (
    rowsOf([...proposals, ...deferred]).filter(isOpen).length + findings.filter(({ grade }) => grade !== "hint").length
  );
}
