import { once } from "@/lib/collections";
import { breachOf } from "@/lib/edits/guard";
import { withLineBack } from "@/lib/edits/line-back";
import { isCurrent } from "@/lib/memory/conventions";
import { entryFor, insertEntries } from "@/lib/memory/entry";
import { indexesOf, isInSight, listingOf } from "@/lib/memory/listing";
import { backlinksOf, isEditable, type Memory, withTexts } from "@/lib/memory/memory";
import { isHousekeeping, isMarkdown } from "@/lib/memory/paths";
import { loadSnapshot } from "../storage/snapshots";
import type { Workspace } from "../storage/workspace";
import { decodeText, type StoreReading } from "../stores/read";
import { type Backup, eachBackup, isOfNotes } from "./backups";
import { memoryAt } from "./saved-text";
import { stateOf, type Writes } from "./write";

// What a restore does to the way from the index to each note.

export function memoryWith(memory: Memory, writes: Writes): Memory {
  const notes = [...writes].filter(([path]) => isMarkdown(path));
  return withTexts(memory, new Map(notes.map(([path, state]) => [path, state && (decodeText(state.bytes) ?? "")])));
}

/** The notes that sessions could find, or that were away, and to which nothing that sessions load leads afterwards. */
export function putOutOfReach(now: Memory, after: Memory): string[] {
  const { conventions, indexPath } = after;
  if (!conventions.hasLoadLimit && !now.files.has(indexPath) && !after.files.has(indexPath)) return [];
  const needsLine = (path: string): boolean =>
    isCurrent(conventions, path) && !conventions.isReserved(path) && !isHousekeeping(path);
  return after.notes
    .map(({ path }) => path)
    .filter((path) => !isInSight(after, path) && (now.files.has(path) ? isInSight(now, path) : needsLine(path)));
}

/** Returns a look-up of the last store, up to a backup, in which a note was listed. Its line may have gone before it did. */
function lastListing(
  workspace: Workspace,
  backup: Backup,
  reading: StoreReading,
): (path: string) => Memory | undefined {
  const indexes = indexesOf(reading.memory).map(({ path }) => path);
  const versions = [...eachBackup(workspace, backup.store.id)]
    .filter((each) => isOfNotes(each) && each.id <= backup.id)
    .filter(({ id, changed }) => id === backup.id || changed.some((path) => indexes.includes(path)))
    .map(({ before }) => once(() => memoryAt(workspace, reading, loadSnapshot(workspace, before))));
  return (path) => {
    try {
      // Further back than the note itself, its name was another note's.
      const found = versions.find((at) => !at().files.has(path) || listingOf(at(), path) !== "unlisted")?.();
      return found?.files.has(path) ? found : undefined;
    } catch {
      // History names a damaged snapshot, and the restore names the note that stays unlisted.
      return undefined;
    }
  };
}

/**
 * Adds to a restore's writes a line for each note that it would strand. A note that was unlisted before the change is
 * left so, as that is what the restore is for, unless `wantsBack` and the note itself is coming back. The files of
 * `fixed` are not edited.
 */
export function relist(
  workspace: Workspace,
  backup: Backup,
  reading: StoreReading,
  writes: Writes,
  { wantsBack, fixed }: { wantsBack: boolean; fixed: string[] },
): void {
  const { memory: now, states } = reading;
  let after = memoryWith(now, writes);
  const then = once(() => memoryAt(workspace, reading, loadSnapshot(workspace, backup.before)));
  const history = once(() => lastListing(workspace, backup, reading));
  const isListed = (memory: Memory, path: string): boolean => listingOf(memory, path) !== "unlisted";
  const sourceOf = (path: string): Memory | undefined => {
    const wasUnlisted = (): boolean => then().files.has(path) && !isListed(then(), path);
    if (now.files.has(path)) return isListed(now, path) && !wasUnlisted() ? now : undefined;
    return wantsBack || !wasUnlisted() ? history()(path) : undefined;
  };
  const write = (index: string, text: string | null): void => {
    const state = writes.has(index) ? writes.get(index) : states.get(index);
    if (!text || !state || fixed.includes(index) || !isEditable(now, index) || breachOf(after, index, text, true))
      return;
    if (text === now.files.get(index)?.text) writes.delete(index);
    else writes.set(index, stateOf(index, text, state));
    after = withTexts(after, new Map([[index, text]]));
  };
  const due = after.notes.flatMap((note) => {
    const source = isListed(after, note.path) && now.files.has(note.path) ? undefined : sourceOf(note.path);
    return source ? [{ note, source, isIndex: indexesOf(source).some(({ path }) => path === note.path) }] : [];
  });
  // The line that leads to a second-level index brings all of its notes back in reach.
  for (const { note, source } of due.sort((a, b) => Number(b.isIndex) - Number(a.isIndex))) {
    const isStranded = !isListed(after, note.path);
    if (!isStranded && now.files.has(note.path)) continue;
    const homes: string[] = [];
    for (const { note: old, link } of backlinksOf(source).get(note.path) ?? []) {
      const index = indexesOf(source).includes(old) && indexesOf(after).find(({ path }) => path === old.path);
      if (!index || index.text === old.text) continue;
      homes.push(index.path);
      write(index.path, withLineBack(after, index, { memory: source, index: old, link }, isStranded));
    }
    for (const path of [...homes, now.indexPath]) {
      const index = indexesOf(after).find((each) => each.path === path);
      if (index && !isListed(after, note.path))
        write(path, insertEntries(after, index, [{ file: note.path, line: entryFor(after, note, index) }]));
    }
  }
}

/** The files of a change that an index cannot go back without: the notes that it would lead to, or no longer lead to. */
export function tiedToIndexes(
  workspace: Workspace,
  backup: Backup,
  { memory: now }: StoreReading,
  writes: Writes,
): string[] {
  const before = loadSnapshot(workspace, backup.before);
  const after = memoryWith(now, writes);
  const rest = backup.changed.filter((path) => isMarkdown(path) && !writes.has(path));
  const made = rest.filter((path) => !before.has(path) && now.files.has(path));
  const gone = rest.filter((path) => before.has(path) && !now.files.has(path));
  const wouldList = (memory: Memory): ((path: string) => boolean) => {
    const whole = withTexts(memory, new Map(gone.map((path) => [path, ""])));
    return (path) => listingOf(whole, path) !== "unlisted";
  };
  const [listsNow, listsAfter] = [wouldList(now), wouldList(after)];
  return [
    ...made.filter((path) => listsNow(path) && !listsAfter(path)),
    ...gone.filter((path) => !listsNow(path) && listsAfter(path)),
  ].sort();
}
