import { once, perText, unique } from "@/lib/collections";
import { findLinks } from "@/lib/markdown/links";
import { findEntries } from "@/lib/memory/entry";
import { indexesOf } from "@/lib/memory/listing";
import { type Memory, targetOf, withTexts } from "@/lib/memory/memory";
import { isMarkdown } from "@/lib/memory/paths";
import { loadSnapshot } from "../storage/snapshots";
import type { Workspace } from "../storage/workspace";
import type { Backup } from "./backups";
import { movesOf } from "./moves";
import { bodyLinesOf, goesBack, type Notes, type OwnedLine, ownedLines, textWithout } from "./owned-lines";
import { textIfWhole } from "./saved-text";

/** A file that one change edited on behalf of several notes: an index, or a note that gave text to others. */
export type SharedFile = {
  path: string;
  before: string;
  rows: OwnedLine[];
  /** The notes that took text from it. */
  receivers: string[];
  /** The other files without which a note's lines cannot go back, when `going` do. */
  needs: (note: string, going: Set<string>) => string[];
};

type Sides = Record<"before" | "after", { textOf: (path: string) => string | null; memory: () => Memory }>;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function notesOf(path: string, receivers: string[], mayOwn: string[], sides: Sides): Notes {
  const gained = (note: string, partsOf: (text: string) => string[]): Set<string> => {
    const had = new Set(partsOf(sides.before.textOf(note) ?? ""));
    return new Set(partsOf(sides.after.textOf(note) ?? "").filter((part) => !had.has(part)));
  };
  const plainEntries = once(() => {
    const text = sides.before.textOf(path) ?? "";
    const entries = findEntries(sides.before.memory(), { path, text }).filter(({ isAlone }) => isAlone);
    return new Set(entries.map(({ start, end }) => text.slice(start, end).trim()));
  });
  return {
    linkIn: (line, side) => {
      const links = findLinks(line);
      const plain = links.filter(({ form }) => form !== "mention");
      const [note, ...others] = unique(
        (plain.length > 0 ? plain : links).map((link) => targetOf(sides[side].memory(), link, path) ?? ""),
      );
      // A line that lists several of the changed notes belongs to none.
      const isOwn = note !== path && mayOwn.includes(note ?? "") && !others.some((other) => mayOwn.includes(other));
      // A line that says more than that a note exists may outlive the note, and is put back by `relist`.
      return isOwn && (sides.after.textOf(note ?? "") !== null || plainEntries().has(line.trim())) ? note : undefined;
    },
    received: new Map(receivers.map((note) => [note, gained(note, bodyLinesOf)])),
    echoes: (line, note) => {
      const words = gained(note, wordsIn);
      return sides.before.textOf(note) === null || wordsIn(line).some((word) => words.has(word));
    },
  };
}

function share(backup: Backup, path: string, receivers: string[], isIndex: boolean, sides: Sides): SharedFile {
  const before = sides.before.textOf(path) ?? "";
  const notes = notesOf(path, receivers, isIndex ? backup.changed : receivers, sides);
  const rows = ownedLines(before, sides.after.textOf(path) ?? "", notes);
  const had = new Set(before.split("\n").map((line) => line.trim()));
  // The lines of new notes that were edited as well as moved, or that this file never held.
  const altered = receivers
    .filter((note) => sides.before.textOf(note) === null)
    .flatMap((holder) => [...(notes.received.get(holder) ?? [])].map((line) => ({ holder, line })))
    .filter(({ line }) => !had.has(line))
    .map(({ holder, line }) => ({ holder, of: notes.linkIn(line, "after") }));
  const needs: SharedFile["needs"] = (note, going) => {
    if (textWithout(rows, going) === before) return [];
    const returns = (owner: string | undefined): boolean =>
      rows.some(({ side, owners }) => side === "before" && owners.includes(owner ?? ""));
    const own = altered.filter(({ holder }) => holder === note);
    if ((receivers.includes(note) && !returns(note)) || own.some(({ of }) => !returns(of))) return backup.changed;
    return [
      ...own.flatMap(({ of }) => of ?? []),
      ...altered.flatMap(({ holder, of }) => (of === note && returns(note) ? holder : [])),
    ];
  };
  return { path, before, rows, receivers, needs };
}

export function sharedFilesOf(workspace: Workspace, backup: Backup, memory: Memory): SharedFile[] {
  const changed = backup.changed.filter(isMarkdown);
  const sideOf = (id: string): Sides["before"] => {
    const snapshot = loadSnapshot(workspace, id);
    const textOf = perText((path) => textIfWhole(workspace, snapshot, path));
    return { textOf, memory: once(() => withTexts(memory, new Map(changed.map((path) => [path, textOf(path)])))) };
  };
  const sides = { before: sideOf(backup.before), after: sideOf(backup.after) };
  const moves = movesOf(workspace, backup);
  const indexes = indexesOf(memory).map(({ path }) => path);
  return unique([...indexes, ...moves.map(({ from }) => from)])
    .filter((path) => changed.includes(path) && sides.before.textOf(path) && sides.after.textOf(path))
    .map((path) => {
      const receivers = moves.flatMap(({ from, to }) => (from === path ? [to] : []));
      return share(backup, path, receivers, indexes.includes(path), sides);
    });
}

/** Of the notes that earlier restores took back, those whose lines in this file went with them. */
export function alreadyBack({ rows }: SharedFile, restored: Iterable<string>, current: string): Set<string> {
  const present = new Set(current.split("\n").map((line) => line.trim()));
  const isBack = (note: string): boolean => {
    const own = rows.filter((row) => goesBack(row, new Set([note])) && row.text.trim() !== "");
    const old = new Set(own.flatMap(({ side, text }) => (side === "before" ? text.trim() : [])));
    return own.every(({ text }) => present.has(text.trim()) === old.has(text.trim()));
  };
  return new Set([...restored].filter(isBack));
}
