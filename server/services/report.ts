import type { DreamReport } from "@/lib/api/views";
import { once } from "@/lib/collections";
import type { Finding } from "@/lib/contract/shapes";
import { diffOf } from "@/lib/edits/file-diff";
import { type ReportedWithDiffs, writeReport } from "@/lib/features/report/markdown";
import { numbersOf } from "@/lib/features/report/numbers";
import { summarise } from "@/lib/features/report/summary";
import { quotesOf } from "@/lib/review/decisions";
import { printable } from "@/lib/text/printable";
import { changesAlone } from "../dream/preview";
import { reviewOf } from "../dream/review";
import { listBackups } from "../history/backups";
import { proposalsOf } from "../saved/decisions";
import { DREAMS, dreamIfWhole, type SavedDream } from "../saved/dreams";
import type { Workspace } from "../storage/workspace";
import { readStore } from "../stores/read";
import { asSetUpNow } from "../stores/setup";

function runBefore(workspace: Workspace, dream: SavedDream): string | undefined {
  return DREAMS.ids(workspace, dream.store.id).find((id) => id < dream.run);
}

/** How many exact copies the schedule retired on its way to this dream. */
function countRetired(workspace: Workspace, dream: SavedDream): number {
  const since = runBefore(workspace, dream) ?? "";
  return listBackups(workspace, dream.store.id)
    .filter(({ id }) => id > since && id < dream.run)
    .flatMap((backup) => (backup.cause === "apply" && backup.isScheduled ? backup.proposals : [])).length;
}

/** Whether a dream found just what the one before it found, in the very same files. */
function isRepeat(workspace: Workspace, dream: SavedDream): boolean {
  const run = runBefore(workspace, dream);
  const earlier = run === undefined ? null : dreamIfWhole(workspace, dream.store.id, run);
  const keysOf = (rows: Finding[]): string[] => rows.map((row) => `${row.id} ${quotesOf(row).join("\n")}`).sort();
  const gistOf = ({ snapshot, proposals, deferred, findings }: SavedDream): string =>
    JSON.stringify([snapshot, ...[proposals, deferred, findings].map(keysOf)]);
  return earlier !== null && gistOf(earlier) === gistOf(dream);
}

function reported(workspace: Workspace, dream: SavedDream): ReportedWithDiffs {
  const memory = once(() => readStore(asSetUpNow(workspace, dream.store)).memory);
  const { proposals, deferred } = proposalsOf(workspace, dream);
  const byId = new Map([...proposals, ...deferred].map((proposal) => [proposal.id, proposal]));
  return {
    store: dream.store,
    index: dream.index,
    retired: countRetired(workspace, dream),
    review: reviewOf(workspace, dream),
    diffsOf: (id) => {
      const proposal = byId.get(id);
      return proposal ? changesAlone(workspace, dream, memory(), proposal).map(diffOf) : [];
    },
  };
}

/** For dreams that have just run, where a repeat is no news. */
export function summaryOf(
  workspace: Workspace,
  dreams: SavedDream[],
  reportFile?: string,
  asides?: string[],
): string[] {
  return summarise(
    dreams.map((dream) => ({
      ...reported(workspace, dream),
      isRepeat: isRepeat(workspace, dream),
      numbers: numbersOf(dream),
    })),
    reportFile,
    asides,
  );
}

export function reportOf(workspace: Workspace, dreams: SavedDream[]): DreamReport {
  const all = dreams.map((dream) => reported(workspace, dream));
  return { summary: summarise(all).map(printable), markdown: writeReport(all) };
}
