import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync } from "atomically";
import type { Store } from "@/lib/contract";
import { describeFailure, failure } from "@/lib/failure";
import { isInsideStore, isProtected } from "@/lib/memory/paths";
import { isWithin, realPath } from "../disk";
import { hashOf, syncBlob } from "../storage/blobs";
import { withLock } from "../storage/lock";
import { storeDataDir } from "../storage/records";
import { type FileState, saveSnapshot } from "../storage/snapshots";
import { newId } from "../storage/stored-json";
import type { Reading } from "../stores/read";
import { timeOf, type Workspace } from "../workspace";
import { BACKUPS, type Cause } from "./backups";

// The only module that writes to a memory folder.

/** What each path is to become. Null removes it. */
export type Writes = Map<string, FileState | null>;

export function stateOf(path: string, text: string, { mtimeMs, mode }: Pick<FileState, "mtimeMs" | "mode">): FileState {
  const bytes = Buffer.from(text);
  return { path, hash: hashOf(bytes), mtimeMs, mode, bytes };
}

export function withWriteLock<Result>(workspace: Workspace, store: Store, work: () => Result): Promise<Result> {
  const refuse = (): Promise<never> =>
    Promise.reject(
      failure(
        "busy",
        `Another apply or restore is writing to ${store.name}. Nothing was changed. Try again in a moment.`,
      ),
    );
  return withLock(join(storeDataDir(workspace, store.id), "write.lock"), refuse, work);
}

/** Writes one file, unless it is no longer what we read: Claude Code honours no lock. */
function swap(memoryDir: string, path: string, from: FileState | null, to: FileState | null): void {
  const target = join(memoryDir, path);
  if (!isInsideStore(path) || isProtected(path) || realPath(target) !== target || !isWithin(memoryDir, target)) {
    throw new Error(`${path} is protected, or leads out of the store`);
  }
  const onDisk = existsSync(target) ? hashOf(readFileSync(target)) : undefined;
  if (onDisk !== from?.hash) throw failure("preview-outdated", `${path} changed just as it was about to be written`);
  if (!to) {
    rmSync(target);
    return;
  }
  mkdirSync(dirname(target), { recursive: true });
  if (to.hash !== from?.hash || to.mode !== from.mode) writeFileSync(target, to.bytes, { mode: to.mode });
  utimesSync(target, new Date(), to.mtimeMs / 1000);
}

/** Notes, then the index, then deletions: stopped at any point, the store has lost no text. */
function inSafeOrder(writes: Writes, indexPath: string): [string, FileState | null][] {
  const turnOf = ([path, state]: [string, FileState | null]): number =>
    state === null ? 2 : Number(path === indexPath);
  return [...writes].sort((a, b) => turnOf(a) - turnOf(b));
}

/** Backs the store up, then writes; a write that fails takes the earlier ones back. Returns the backup's id. */
export function commit(
  workspace: Workspace,
  store: Store,
  { memory, states }: Reading,
  writes: Writes,
  cause: Cause,
): string {
  const ordered = inSafeOrder(writes, memory.indexPath);
  const result = new Map<string, FileState | null>([...states, ...writes]);
  const before = saveSnapshot(workspace, states.values());
  const after = saveSnapshot(
    workspace,
    [...result.values()].filter((state) => state !== null),
  );
  for (const [path, state] of writes)
    for (const side of [states.get(path), state]) if (side) syncBlob(workspace, side.hash);
  const id = newId();
  BACKUPS.write(workspace, store.id, id, {
    id,
    time: timeOf(workspace),
    store,
    before,
    after,
    changed: ordered.map(([path]) => path),
    ...cause,
  });

  const done: typeof ordered = [];
  try {
    for (const [path, state] of ordered) {
      swap(store.memoryDir, path, states.get(path) ?? null, state);
      done.unshift([path, state]);
    }
    return id;
  } catch (error) {
    const { code, message } = describeFailure(error);
    try {
      for (const [path, state] of done) swap(store.memoryDir, path, state, states.get(path) ?? null);
    } catch {
      throw failure(
        "write-failed",
        `${message}. Some files were already written. Restore backup ${id} to take them back.`,
      );
    }
    rmSync(BACKUPS.pathOf(workspace, store.id, id));
    throw failure(code === "unexpected" ? "write-failed" : code, `${message}. The store is as it was.`);
  }
}
