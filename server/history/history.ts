import type { HistoryEntry } from "@/lib/api/views";
import type { Store } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { issuedAt } from "../storage/ids";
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
