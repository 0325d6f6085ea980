import type { Store } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { statOf } from "../disk";
import { syncBlob } from "../storage/blobs";
import { changedPaths, loadSnapshot, type Snapshot, saveSnapshot } from "../storage/snapshots";
import { issuedAt } from "../storage/stored-json";
import { type Reading, readStore } from "../stores/read";
import { timeOf, type Workspace } from "../workspace";
import { BACKUPS, type Backup, latestBackup, nextBackupId } from "./backups";
import { withWriteLock } from "./write-lock";

/** The built-in dream touches its lock when it starts, and writes within this long. */
const BUILT_IN_DREAM_MS = 30 * 60_000;

function lastSeen(workspace: Workspace, last: Backup | undefined): Snapshot | null {
  try {
    return last ? loadSnapshot(workspace, last.after) : null;
  } catch (error) {
    if (describeFailure(error).code !== "damaged") throw error;
    return null;
  }
}

/**
 * Enters in History whatever has changed since the store was last seen. The first look is entered with no change, as
 * what later ones are held against. Only for the holder of the write lock.
 */
export function noteOutsideChanges(workspace: Workspace, store: Store, { memory, states }: Reading): void {
  if (store.kind === "instructions") return;
  const last = latestBackup(workspace, store.id);
  const seen = lastSeen(workspace, last);
  // A file that cannot be read just now has not been removed.
  const changed = seen ? changedPaths(seen, states).filter((path) => states.has(path) || !memory.files.has(path)) : [];
  if (seen ? changed.length === 0 : states.size === 0) return;

  const after = saveSnapshot(workspace, states.values());
  for (const path of changed) {
    const state = states.get(path);
    if (state) syncBlob(workspace, state.hash);
  }
  const times = changed.map((path) => states.get(path)?.mtimeMs ?? Date.now());
  const lockedAt = statOf(`${store.memoryDir}/.consolidate-lock`)?.mtimeMs ?? 0;
  const followsBuiltInDream =
    lockedAt > (last ? issuedAt(last.id) - BUILT_IN_DREAM_MS : Infinity) &&
    times.some((time) => time >= lockedAt - 2000 && time - lockedAt < BUILT_IN_DREAM_MS);
  const id = nextBackupId(workspace, store.id);
  BACKUPS.write(workspace, store.id, id, {
    id,
    time: timeOf(workspace),
    store,
    cause: "outside",
    before: seen && last ? last.after : after,
    after,
    changed,
    followsBuiltInDream,
  });
}

/** Looks at a store, and gives what it saw. */
export function observe(workspace: Workspace, store: Store): Promise<Reading> {
  return withWriteLock(workspace, store.id, () => {
    const reading = readStore(store);
    noteOutsideChanges(workspace, store, reading);
    return reading;
  });
}
