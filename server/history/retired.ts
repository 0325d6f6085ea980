import type { RetiredNote } from "@/lib/api/views";
import { perObject } from "@/lib/collections";
import type { Store } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { readFrontmatter } from "@/lib/memory/frontmatter";
import { parseNote, titleOf } from "@/lib/memory/note";
import { isMarkdown, isProtected } from "@/lib/memory/paths";
import { fold } from "@/lib/text/fold";
import { clip } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { loadSnapshot, type SnapshotEntry } from "../storage/snapshots";
import { readStore } from "../stores/read";
import type { Workspace } from "../workspace";
import { type Backup, listBackups } from "./backups";
import { textIn } from "./history";

/** Kept with the record, as a backup never changes and its two snapshots are long. */
const removals: (backup: Backup) => { found?: SnapshotEntry[] } = perObject(() => ({}));

function removedBy(workspace: Workspace, backup: Backup): SnapshotEntry[] {
  const known = removals(backup);
  if (known.found) return known.found;
  try {
    const [before, after] = [loadSnapshot(workspace, backup.before), loadSnapshot(workspace, backup.after)];
    known.found = backup.changed.flatMap((path) => (after.has(path) ? [] : (before.get(path) ?? [])));
    return known.found;
  } catch {
    // History names the damage.
    return [];
  }
}

function describe(workspace: Workspace, backup: Backup, entry: SnapshotEntry): RetiredNote {
  const { path } = entry;
  let text: string;
  try {
    text = maskSecrets(textIn(workspace, new Map([[path, entry]]), path) ?? "");
  } catch (error) {
    text = describeFailure(error).message;
  }
  return {
    path,
    title: clip(titleOf(parseNote({ path, text, mtimeMs: 0 })), 120),
    text,
    bodyStart: readFrontmatter(text).bodyStart,
    backup: backup.id,
    time: backup.time,
    isOutside: backup.cause === "outside",
    mergedInto: (backup.cause === "apply" && backup.moves.find(({ from }) => from === path)?.to) || null,
  };
}

/** Every note that the store once had and lacks now, whoever removed it, last removed first. A renamed one is not gone. */
export function listRetired(workspace: Workspace, store: Store, query: string): RetiredNote[] {
  const { memory, states } = readStore(store);
  const present = new Set([...states.values()].map(({ hash }) => hash));
  const isGone = (path: string): boolean => isMarkdown(path) && !isProtected(path) && !memory.files.has(path);
  const retired = new Map<string, RetiredNote>();
  const backups = listBackups(workspace, store.id);
  for (const backup of backups) {
    if (backup.store.kind === "instructions" || !backup.changed.some((path) => isGone(path) && !retired.has(path)))
      continue;
    // A note made of moved text is not gone when a restore has put that text back.
    const undone =
      backup.cause === "restore" && !backup.exact ? backups.find(({ id }) => id === backup.restores) : undefined;
    const returned = undone?.cause === "apply" ? undone.moves.map(({ to }) => to) : [];
    for (const entry of removedBy(workspace, backup))
      if (isGone(entry.path) && !retired.has(entry.path) && !present.has(entry.hash) && !returned.includes(entry.path))
        retired.set(entry.path, describe(workspace, backup, entry));
  }
  const words = fold(query).split(/\s+/);
  return [...retired.values()].filter(({ path, text }) =>
    words.every((word) => fold(`${path} ${text}`).includes(word)),
  );
}
