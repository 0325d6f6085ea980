import { perObject } from "@/lib/collections";
import type { Finding } from "@/lib/contract/shapes";
import type { SavedProposal } from "@/lib/edits/edit";
import { cutsWords, removesNotes } from "@/lib/edits/edit";
import { createStaleTest } from "@/lib/edits/plan";
import type { Review, ReviewProposal } from "@/lib/review/review-rows";
import { allRows, openRowsOf } from "@/lib/review/review-rows";
import { settle } from "@/lib/review/settled";
import { fingerprint } from "@/lib/text/fingerprint";
import type { Apply } from "../history/backups";
import { receiptOf } from "../history/receipts";
import { filesTakenBack } from "../history/taken-back";
import { dismissalsIn, proposalsOf, readDecisions } from "../saved/decisions";
import { baseTextOf, partFor, type SavedDream, snapshotOf } from "../saved/dreams";
import { changedPaths, loadSnapshot, type Snapshot } from "../storage/snapshots";
import { unlessDamaged } from "../storage/stored-json";
import type { Workspace } from "../storage/workspace";
import { readStore } from "../stores/read";
import { asSetUpNow } from "../stores/setup";
import { appliedIn, appliesOf } from "./applied";
import { withNoted } from "./noted";

/** Whether anything but these applies has changed the store since the dream: before, between or after them. */
function hasChangedOtherwise(workspace: Workspace, dream: SavedDream, applies: Apply[], now: Snapshot): boolean {
  const filesOf = (id: string): Snapshot => unlessDamaged(() => loadSnapshot(workspace, id)) ?? new Map();
  let expected = snapshotOf(workspace, dream);
  for (const { before, after } of applies.filter(({ store }) => store.file === dream.store.file).reverse()) {
    if (changedPaths(expected, filesOf(before)).length > 0) return true;
    expected = filesOf(after);
  }
  return changedPaths(expected, now).length > 0;
}

const versionOf: (saved: SavedProposal) => string = perObject(({ edits }) => fingerprint(JSON.stringify(edits)));

/** A saved dream, with how each of its proposals stands today. */
export function reviewOf(workspace: Workspace, dream: SavedDream): Review {
  const { memory, states } = readStore(asSetUpNow(workspace, dream.store));
  const applies = appliesOf(workspace, dream);
  const { proposals, deferred } = proposalsOf(workspace, dream);
  const applied = new Set(appliedIn(workspace, dream, memory.indexPath).map(({ id }) => id));
  const staleTestOf = perObject((part: SavedDream) => {
    const now = part === dream ? { memory, states } : readStore(asSetUpNow(workspace, part.store));
    const savedText = baseTextOf(workspace, part);
    // An unchanged file has just been read, so its saved copy need not be.
    const isUnchanged = (path: string): boolean =>
      now.states.has(path) && now.states.get(path)?.hash === snapshotOf(workspace, part).get(path)?.hash;
    return createStaleTest(
      now.memory,
      (path) => (isUnchanged(path) && now.memory.files.get(path)?.text) || savedText(path),
    );
  });
  const hasGoneStale = (saved: SavedProposal): boolean =>
    unlessDamaged(() => staleTestOf(partFor(dream, saved))(saved)) ?? true;
  const show = (saved: SavedProposal): ReviewProposal => {
    const { edits, wasDismissed: _, ...proposal } = saved;
    const canReword =
      saved.action !== "move-down" && saved.kind !== "secret" && edits.some(({ op }) => op !== "retire");
    return {
      ...proposal,
      version: versionOf(saved),
      canReword,
      cutsWords: cutsWords(saved),
      removesNotes: removesNotes(saved),
      state: applied.has(saved.id) ? "applied" : hasGoneStale(saved) ? "stale" : "open",
    };
  };

  const decisions = readDecisions(workspace, dream.store.id);
  const confirmed = deferred.flatMap((row) => {
    const answer = decisions.answers.findLast(
      ({ file, time }) => row.kind === "dormant" && file === row.notes[0] && time >= dream.time,
    );
    return answer ? [settle(row, { as: "confirmed", time: answer.time })] : [];
  });
  const [last] = applies;
  const lastWrites = applies.filter(({ id }) => id === last?.id || last?.alongside?.includes(id));
  const takenBack = lastWrites.reduce((total, write) => total + filesTakenBack(workspace, write).size, 0);
  return {
    run: dream.run,
    time: dream.time,
    proposals: proposals.map(show),
    deferred: deferred.filter(({ id }) => !confirmed.some((row) => row.id === id)).map(show),
    ...withNoted(workspace, dream.store.id, {
      findings: dream.findings,
      settled: [...(dream.settled ?? []), ...confirmed],
    }),
    dismissals: dismissalsIn(workspace, dream),
    references: dream.references,
    warnings: dream.warnings,
    notChecked: dream.notChecked,
    model: dream.model,
    comparison: dream.comparison,
    isOutdated: hasChangedOtherwise(workspace, dream, applies, states),
    lastApply: last
      ? {
          backup: last.id,
          changes: lastWrites.flatMap((write) => write.proposals).filter(({ id }) => applied.has(id)).length,
          files: lastWrites.flatMap(({ changed }) => changed).length - takenBack,
          receipt: takenBack === 0 ? receiptOf(workspace, last) : undefined,
        }
      : null,
  };
}

export function findingsLeftIn(review: Review): Finding[] {
  return allRows(openRowsOf(review)).map(({ finding }) => finding);
}

/** Hints are not counted. */
export function countOpen(review: Review): number {
  return findingsLeftIn(review).filter(({ grade }) => grade !== "hint").length;
}

/** One for each row that still waits for a decision. */
export function openFindingsOf(workspace: Workspace, dream: SavedDream): Finding[] {
  return findingsLeftIn(reviewOf(workspace, dream));
}
