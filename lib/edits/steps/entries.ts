import { unique } from "@/lib/collections";
import { findLinks } from "@/lib/markdown/links";
import { entriesListing, entryFor, openEntries } from "@/lib/memory/entry";
import { indexesOf, listingOf } from "@/lib/memory/listing";
import { isEditable, noteAt, targetOf, writtenBacklinksOf } from "@/lib/memory/memory";
import { withoutExtension } from "@/lib/memory/paths";
import { applySplices, lineEndOf, terminated } from "@/lib/text/lines";
import { findDeadEntries } from "./dead-entries";
import type { WorkingCopy } from "./working-copy";

const NEAR_THE_TOP = 2000;

/** Takes the lines that list these notes out of an index, and returns them. */
function takeEntries(workingCopy: WorkingCopy, path: string, files: string[]): string[] {
  const text = workingCopy.textOf(path);
  if (text === null || !isEditable(workingCopy.memory, path)) return [];
  const entries = entriesListing(workingCopy.memory, { path, text }, files).filter(({ isAlone }) => isAlone);
  if (entries.length > 0)
    workingCopy.write(
      path,
      applySplices(
        text,
        entries.map((entry) => ({ ...entry, text: "" })),
      ),
    );
  return entries.map(({ start, end }) => terminated(text.slice(start, end), lineEndOf(text)));
}

export function unlist(workingCopy: WorkingCopy, files: string[]): string[] {
  const listed = files.filter((file) => listingOf(workingCopy.memory, file) !== "unlisted");
  return listed.length === 0
    ? []
    : indexesOf(workingCopy.memory).flatMap(({ path }) => takeEntries(workingCopy, path, listed));
}

export function retire(workingCopy: WorkingCopy, files: string[]): void {
  unlist(workingCopy, files);
  const { memory } = workingCopy;
  const isListed = files.some((file) => listingOf(memory, file) !== "unlisted");
  for (const { path } of isListed ? indexesOf(memory).filter(({ path }) => isEditable(memory, path)) : []) {
    const text = workingCopy.textOf(path) ?? "";
    const dead = findDeadEntries(memory, path, text, files).map((span) => ({ ...span, text: "" }));
    if (dead.length > 0) workingCopy.write(path, applySplices(text, dead));
  }
  const links = files.flatMap((file) => writtenBacklinksOf(memory).get(file) ?? []);
  // A vault's links must all resolve. Elsewhere a link to a missing note stands for one that is yet to be written.
  const linkers = unique(links.map(({ note }) => note)).filter(
    (note) => memory.conventions.isVault || indexesOf(memory).includes(note),
  );
  for (const { path } of linkers) {
    // A link in the middle of a sentence leaves its words behind.
    const text = workingCopy.textOf(path) ?? "";
    const dead = findLinks(text).filter(
      (link) => link.form !== "mention" && files.includes(targetOf(workingCopy.memory, link, path) ?? ""),
    );
    if (dead.length > 0 && isEditable(workingCopy.memory, path))
      workingCopy.write(
        path,
        applySplices(
          text,
          dead.map(({ whole, label }) => ({ ...whole, text: withoutExtension(label) })),
        ),
      );
  }
  for (const file of files) workingCopy.write(file, null);
}

/** Puts a note's line above the first entry of the index, or under its title if the entries start too far down. */
export function promote(workingCopy: WorkingCopy, { file, line }: { file: string; line?: string }): void {
  const { memory } = workingCopy;
  const note = noteAt(memory, file) ?? noteAt(workingCopy.current(), file);
  if (!note || workingCopy.textOf(file) === null) return;
  if (line && workingCopy.textOf(memory.indexPath)?.includes(line)) return;
  const { isVault } = memory.conventions;
  if (isVault && !memory.files.has(memory.indexPath)) return;
  // A vault's other indexes keep their line.
  const take = (): string[] =>
    isVault ? takeEntries(workingCopy, memory.indexPath, [file]) : unlist(workingCopy, [file]);
  const own = line ? undefined : take().find((entry) => /^[-*+] /.test(entry) && entry.includes(`(${file}`));
  const text = workingCopy.textOf(memory.indexPath) ?? "";
  const top = /^\uFEFF?(?:---\r?\n[\s\S]*?\n---\r?\n)?(?:\s*# .*\r?\n(?:\r?\n)?)?/.exec(text)?.[0].length ?? 0;
  const reach = top + NEAR_THE_TOP;
  const first = openEntries(memory, { path: memory.indexPath, text }, reach).find(({ start }) => text[start] !== "|");
  const at = first && first.start < reach ? first.start : top;
  workingCopy.write(
    memory.indexPath,
    text.slice(0, at) + (own ?? (line ?? entryFor(memory, note)) + lineEndOf(text)) + text.slice(at),
  );
}

export function group(workingCopy: WorkingCopy, heading: string, files: string[]): void {
  const { indexPath } = workingCopy.memory;
  if (
    workingCopy.textOf(indexPath)?.includes(`## ${heading}`) !== false ||
    /^\|/m.test(workingCopy.textOf(indexPath) ?? "")
  )
    return;
  const lines = takeEntries(workingCopy, indexPath, files);
  const text = workingCopy.textOf(indexPath) ?? "";
  const lineEnd = lineEndOf(text);
  if (lines.length > 0)
    workingCopy.write(indexPath, `${terminated(text, lineEnd)}${lineEnd}## ${heading}${lineEnd}${lines.join("")}`);
}
