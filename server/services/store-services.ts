import type { StoreServices } from "@/lib/api/services";
import type { StoreSummary } from "@/lib/api/views";
import type { Store } from "@/lib/contract";
import { loadIndex } from "@/lib/memory/index-load";
import type { Memory } from "@/lib/memory/memory";
import { diffOf } from "@/lib/proposals/file-diff";
import { checkStore } from "../dream/check";
import { foresee, toPreview } from "../dream/preview";
import { DREAMS, latestDream, noSuchDream, type SavedDream, snapshotOf } from "../dream/saved";
import { applyDream } from "../history/apply";
import { BACKUPS, type Backup, diffsOf, historyOf, noSuchBackup } from "../history/backups";
import { restoreBackup } from "../history/restore";
import { readStore } from "../stores/read";
import { type Scope, scopeOf } from "../transcripts/ownership";
import { listSessions, readSession } from "../transcripts/sessions";
import { searchTurns } from "../transcripts/turns";
import { abbreviateHome } from "../workspace";
import type { Background } from "./background";
import { listNotes, type Verdicts, viewNote } from "./notes";
import { countOpen, reviewOf } from "./review";

const SEARCH_RESULTS = 100;

const structureFaults = new WeakMap<Memory, number>();

export function createStoreServices(background: Background, store: Store, isDemo: boolean): StoreServices {
  const { workspace } = background;
  const scope = (): Scope => scopeOf(workspace, [store]);
  const dreamOf = (run: string): SavedDream => {
    const dream = DREAMS.read(workspace, store.id, run);
    if (!dream) throw noSuchDream(run);
    return dream;
  };
  const backupOf = (id: string): Backup => {
    const backup = BACKUPS.read(workspace, store.id, id);
    if (!backup) throw noSuchBackup(id);
    return backup;
  };

  /** A verdict holds only for the text that was judged. */
  const verdicts = (): Verdicts => {
    const dream = latestDream(workspace, store.id);
    const { states } = readStore(store);
    const isUnchanged = (file: string): boolean =>
      dream !== null && snapshotOf(workspace, dream).get(file)?.hash === states.get(file)?.hash;
    return new Map(dream?.notes.filter(({ file }) => isUnchanged(file)).map(({ file, verdict }) => [file, verdict]));
  };

  const summary = (): StoreSummary => {
    const { memory } = readStore(store);
    const dream = latestDream(workspace, store.id);
    if (!dream && !structureFaults.has(memory)) {
      structureFaults.set(memory, checkStore(workspace, store).findings.filter(({ grade }) => grade !== "hint").length);
    }
    return {
      store,
      isDemo,
      location: isDemo
        ? "A throwaway sample project"
        : abbreviateHome(store.projectDir ?? store.memoryDir, workspace.homeDir),
      index: loadIndex(memory.index.text, memory.indexPath).size,
      indexPath: memory.indexPath,
      noteCount: memory.notes.length,
      openFindings: dream ? countOpen(reviewOf(workspace, dream)) : (structureFaults.get(memory) ?? 0),
      lastDream: dream && { run: dream.run, time: dream.time },
      job: background.jobOf(store),
    };
  };

  return {
    summary,
    startDream: () => background.startDream(store),
    cancelDream: () => background.cancelDream(store),
    review: (run) => reviewOf(workspace, dreamOf(run)),
    preview: (run, ids) => toPreview(foresee(workspace, dreamOf(run), ids)),
    diffs: (run, ids) => {
      const prospect = foresee(workspace, dreamOf(run), ids);
      return { ...toPreview(prospect), diffs: prospect.changes.map(diffOf) };
    },
    apply: (run, ids, digest) => applyDream(workspace, dreamOf(run), ids, digest),
    notes: () => listNotes(readStore(store).memory, verdicts()),
    note: (path) => viewNote(readStore(store).memory, path, verdicts()),
    sessions: () => listSessions(scope()),
    session: (id, position) => readSession(scope(), id, position),
    search: (query) => searchTurns(scope(), query, { limit: SEARCH_RESULTS }),
    history: () => historyOf(workspace, store.id),
    backupDiffs: (id) => diffsOf(workspace, backupOf(id)),
    restore: (id, exact) => restoreBackup(workspace, backupOf(id), exact),
  };
}
