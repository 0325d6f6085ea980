import type { HistoryDetail, HistoryEntry } from "@/lib/api/views";
import type { Store } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { parseMemory } from "@/lib/memory/memory";
import { isMarkdown } from "@/lib/memory/paths";
import { diffOf } from "@/lib/proposals/file-diff";
import { findBrokenLinks, findLosses, findLostSentences } from "@/lib/proposals/losses";
import { maskSecrets } from "@/lib/text/secrets";
import { loadSnapshot, type Snapshot, stateIn } from "../storage/snapshots";
import { issuedAt } from "../storage/stored-json";
import { decodeText } from "../stores/read";
import type { Workspace } from "../workspace";
import { authorsOf } from "./authors";
import { BACKUPS, type Backup, listBackups, standingWrites } from "./backups";
import { describeRecovery } from "./journal";

// History as it is shown.

function unreadable(workspace: Workspace, storeId: string, id: string): HistoryEntry[] {
  try {
    BACKUPS.read(workspace, storeId, id);
    return [];
  } catch (error) {
    const time = new Date(issuedAt(id)).toISOString();
    return [{ id, time, cause: "unreadable", titles: [describeFailure(error).message], changed: [], isUndone: false }];
  }
}

/** Newest first. */
export function historyOf(workspace: Workspace, store: Store): HistoryEntry[] {
  const backups = listBackups(workspace, store.id);
  const byId = new Map(backups.map((backup) => [backup.id, backup]));
  const standing = standingWrites(backups);
  const authors = authorsOf(workspace, store, backups);
  const titlesOf = (backup: Backup | undefined): string[] => {
    if (backup?.cause === "restore") return backup.only ? [] : titlesOf(byId.get(backup.restores));
    if (backup?.cause === "recovery") return [describeRecovery(backup)];
    return backup?.cause === "apply" ? backup.proposals.map(({ title }) => title) : [];
  };
  return BACKUPS.ids(workspace, store.id).flatMap((id): HistoryEntry[] => {
    const backup = byId.get(id);
    if (!backup) return unreadable(workspace, store.id, id);
    const { time, cause, changed } = backup;
    const entry = { id, time, cause, titles: titlesOf(backup), changed, isUndone: !standing.has(id) };
    if (cause === "apply" && backup.isScheduled) return [{ ...entry, isScheduled: true }];
    if (cause !== "outside") return [entry];
    const sessions = authors[id] ?? [];
    const by = sessions.length > 0 ? "claude" : backup.followsBuiltInDream ? "built-in-dream" : "unknown";
    return changed.length > 0 ? [{ ...entry, by, sessions }] : [];
  });
}

/** Null where there was no such file, and empty where it is not text. */
export function textIn(workspace: Workspace, snapshot: Snapshot, path: string): string | null {
  const state = stateIn(workspace, snapshot, path);
  return state && (decodeText(state.bytes) ?? "");
}

/** The diffs of one change, and what it left nowhere in the store. */
export function detailOf(workspace: Workspace, backup: Backup): HistoryDetail {
  const [before, after] = [loadSnapshot(workspace, backup.before), loadSnapshot(workspace, backup.after)];
  const changes = backup.changed.map((file) => ({
    file,
    before: textIn(workspace, before, file),
    after: textIn(workspace, after, file),
  }));
  const textOf = (path: string): string | null => {
    // A damaged copy of a file that this change left alone is no reason to hide its diff.
    try {
      return isMarkdown(path) ? textIn(workspace, before, path) : null;
    } catch {
      return null;
    }
  };
  const memory = parseMemory(
    backup.store.memoryDir,
    [...before.values()].map(({ path, mtimeMs }) => ({ path, mtimeMs, text: textOf(path) })),
  );
  const outcome = {
    files: new Map(changes.filter(({ file }) => isMarkdown(file)).map(({ file, after: text }) => [file, { text }])),
  };
  return {
    diffs: changes.map(diffOf),
    losses: findLosses(memory, outcome),
    lostSentences: findLostSentences(memory, outcome),
    brokenLinks: findBrokenLinks(memory, outcome).map(({ file, target }) => ({ file, target: maskSecrets(target) })),
  };
}
