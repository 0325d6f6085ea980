import { loadSnapshot } from "../storage/snapshots";
import type { Workspace } from "../workspace";
import type { Backup } from "./backups";
import { movesOf } from "./moves";

/** A note that comes back alone gets its index line too, which may be one of several that the change touched. */
function isOnlyRelisted(workspace: Workspace, change: Backup, restore: Backup, file: string): boolean {
  const only = restore.cause === "restore" && restore.only;
  if (!only || only.includes(file)) return false;
  try {
    const hashIn = (snapshot: string): string | undefined => loadSnapshot(workspace, snapshot).get(file)?.hash;
    return (
      hashIn(restore.after) !== hashIn(change.before) &&
      !movesOf(workspace, change).some(({ from, to }) => from === file && only.includes(to))
    );
  } catch {
    // A damaged copy must not hide History. The file can then still be restored.
    return true;
  }
}

/** The files of a change that went back in a restore of one file, or in one that met a conflict. */
export function takenBackBy(workspace: Workspace, change: Backup, standingRestores: Backup[]): string[] {
  return change.changed.filter((file) =>
    standingRestores.some(
      (restore) => restore.changed.includes(file) && !isOnlyRelisted(workspace, change, restore, file),
    ),
  );
}
