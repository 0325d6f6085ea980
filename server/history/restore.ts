import type { RestoreResult } from "@/lib/contract";
import { isProtected } from "@/lib/memory/paths";
import { revertChange } from "@/lib/proposals/revert";
import { readBlob } from "../storage/blobs";
import { type FileState, loadSnapshot, type Snapshot } from "../storage/snapshots";
import { decodeText, type Reading, readStore } from "../stores/read";
import type { Workspace } from "../workspace";
import type { Backup } from "./backups";
import { commit, stateOf, type Writes, withWriteLock } from "./write";

type Outcome = FileState | null | "as-is" | "conflict";

function stateIn(workspace: Workspace, snapshot: Snapshot, path: string): FileState | null {
  const entry = snapshot.get(path);
  return entry ? { ...entry, bytes: readBlob(workspace, entry) } : null;
}

/** Takes back one file's change, and keeps what has been written to it since. */
function undo(before: FileState | null, after: FileState | null, current: FileState | null): Outcome {
  if (current?.hash === after?.hash) return before;
  if (current?.hash === before?.hash) return "as-is";
  const [beforeText, afterText, currentText] = [before, after, current].map(
    (state) => state && decodeText(state.bytes),
  );
  if (!current || typeof beforeText !== "string" || typeof afterText !== "string" || typeof currentText !== "string")
    return "conflict";
  const text = revertChange(beforeText, afterText, currentText);
  if (text === null) return "conflict";
  return text === currentText ? "as-is" : stateOf(current.path, text, current);
}

function undoWrite(workspace: Workspace, backup: Backup, { states }: Reading): Map<string, Outcome> {
  const [before, after] = [loadSnapshot(workspace, backup.before), loadSnapshot(workspace, backup.after)];
  const outcomes = new Map(
    backup.changed.map((path) => [
      path,
      undo(stateIn(workspace, before, path), stateIn(workspace, after, path), states.get(path) ?? null),
    ]),
  );
  // While a file cannot take its text back, the notes that hold that text must stay.
  for (const { from, to } of backup.cause === "apply" ? backup.moves : [])
    if (outcomes.get(from) === "conflict") outcomes.set(to, "conflict");
  return outcomes;
}

function matchBackup(workspace: Workspace, backup: Backup, { states }: Reading): Map<string, Outcome> {
  const before = loadSnapshot(workspace, backup.before);
  const differs = (path: string): boolean => {
    const [then, now] = [before.get(path), states.get(path)];
    return (
      !then || !now || then.hash !== now.hash || then.mode !== now.mode || Math.abs(then.mtimeMs - now.mtimeMs) >= 1
    );
  };
  const paths = [...new Set([...before.keys(), ...states.keys()])].filter(
    (path) => !isProtected(path) && differs(path),
  );
  return new Map(paths.map((path) => [path, before.get(path)?.link ? "conflict" : stateIn(workspace, before, path)]));
}

/** Takes back what one write changed, or with `exact` makes the folder equal to its backup. Itself backed up. */
export function restoreBackup(workspace: Workspace, backup: Backup, exact: boolean): Promise<RestoreResult> {
  return withWriteLock(workspace, backup.store, () => {
    const reading = readStore(backup.store);
    const writes: Writes = new Map();
    const conflicts: string[] = [];
    for (const [path, outcome] of (exact ? matchBackup : undoWrite)(workspace, backup, reading)) {
      const file = reading.memory.files.get(path);
      // A link, or a file that we could not read and so cannot back up.
      const isUntouchable = file !== undefined && (file.isLinked || !reading.states.has(path));
      if (outcome === "conflict" || (outcome !== "as-is" && isUntouchable)) conflicts.push(path);
      else if (outcome !== "as-is") writes.set(path, outcome);
    }
    conflicts.sort();
    const id =
      writes.size > 0
        ? commit(workspace, backup.store, reading, writes, { cause: "restore", restores: backup.id, exact, conflicts })
        : null;
    return { backup: id, changed: [...writes.keys()].sort(), conflicts };
  });
}
