import type { Store } from "@/lib/contract";
import { dismissalOf } from "@/lib/proposals/decisions";
import { retirementsOfCopies } from "@/lib/routine/copies";
import { readDecisions } from "../dream/decisions";
import { foresee } from "../dream/preview";
import { saveEdit } from "../dream/save-edit";
import { latestDream } from "../dream/saved";
import { applyDream } from "../history/apply";
import { listBackups } from "../history/backups";
import { readStore } from "../stores/read";
import { timeOf, type Workspace } from "../workspace";

/** The notes of the rows that the user has rejected or snoozed. A copy may show as a duplicate or as an orphan. */
function keptOnPurpose(workspace: Workspace, store: Store): Set<string> {
  const { proposals = [], deferred = [], findings = [] } = latestDream(workspace, store.id) ?? {};
  const decisions = readDecisions(workspace, store.id);
  return new Set(
    [...proposals, ...deferred, ...findings]
      .filter((row) => dismissalOf(row, decisions, timeOf(workspace)))
      .flatMap(({ notes }) => notes),
  );
}

/** The one change that is made unattended. Gives the notes that it retired. */
export async function retireCopies(workspace: Workspace, store: Store): Promise<string[]> {
  const reading = readStore(store);
  const kept = keptOnPurpose(workspace, store);
  // A copy that was retired once and is here again has been brought back on purpose.
  const doneBefore = new Set(
    listBackups(workspace, store.id).flatMap((backup) =>
      backup.cause === "apply" ? backup.proposals.map(({ id }) => id) : [],
    ),
  );
  const proposals = retirementsOfCopies(reading.memory).filter(
    ({ id, notes }) => !doneBefore.has(id) && !notes.some((note) => kept.has(note)),
  );
  if (proposals.length === 0) return [];
  const edit = saveEdit(workspace, store, reading, { proposals, isScheduled: true });
  const ids = proposals.map(({ id }) => id);
  // With the digest, nothing is written if a note has changed since it was compared.
  const { applied } = await applyDream(workspace, edit, ids, foresee(workspace, edit, ids).digest);
  return proposals.filter(({ id }) => applied.includes(id)).flatMap(({ notes }) => notes);
}
