import { perObject } from "@/lib/collections";
import type { Link } from "@/lib/markdown/links";
import { lineAround } from "@/lib/text/lines";
import { isCurrent } from "./conventions";
import { loadOf } from "./index-load";
import { isJournal, type Memory, noteAt, targetOf } from "./memory";
import { bodyOf, type Note, SPLIT_FROM } from "./note";
import { stemOf } from "./paths";

/** How a session learns that a note exists. */
export type Listing = "loaded" | "below-cut" | "second-level" | "unlisted";

/** The frontmatter key of a note whose text was moved out of the index, and so continues it. */
export const MOVED_FROM = "movedFrom";

function countLines(note: Note, links: Link[]): number {
  return new Set(links.map((link) => lineAround(note.text, link.start).start)).size;
}

/** At least as many as hold a link, and counted without a parse. */
const linesWithMarks: (note: Note) => number = perObject(({ text }) => text.match(/(?:[[`]|\.md).*/g)?.length ?? 0);

const linesOfProse: (note: Note) => number = perObject(
  (note) =>
    bodyOf(note)
      .split("\n")
      .filter((line) => /^\s*[^\s#]/.test(line)).length,
);

function isMostlyEntries(note: Note, entries: number): boolean {
  return entries >= 3 && entries > linesOfProse(note) * 0.6;
}

function readsAsIndex(memory: Memory, note: Note): boolean {
  if (note.frontmatter.fields.has(MOVED_FROM)) return true;
  const { conventions } = memory;
  if (conventions.otherIndexes.includes(note.path)) return true;
  if (!isCurrent(conventions, note.path)) return false;
  // A vault has notes about memory and about indexes, and its own indexes are known.
  const namedAsIndex =
    !conventions.isVault && /(?:^|[-_ ])(?:index|memory|toc|contents)(?:$|[-_ ])/i.test(stemOf(note.path));
  if (!namedAsIndex && (isJournal(memory, note) || !isMostlyEntries(note, linesWithMarks(note)))) return false;
  const pointers = note.links.filter((link) => targetOf(memory, link, note.path) !== undefined);
  // A typed note of a vault cites others in its prose, so only the links that open a line make it a list.
  const opensLine = ({ whole }: Link): boolean =>
    !/\p{L}/u.test(note.text.slice(lineAround(note.text, whole.start).start, whole.start));
  const entries = countLines(note, conventions.isVault && note.type !== null ? pointers.filter(opensLine) : pointers);
  return namedAsIndex ? entries > 0 : isMostlyEntries(note, entries);
}

const indexTestOf: (memory: Memory) => (note: Note) => boolean = perObject((memory) =>
  perObject((note: Note) => readsAsIndex(memory, note)),
);

/** The listing of every note that an index leads to, directly or through a second-level index. */
const listingsOf: (memory: Memory) => Map<string, Listing> = perObject((memory) => {
  const listings = new Map<string, Listing>();
  const { cutOffset } = loadOf(memory);
  const isCut = (link: Link): boolean => cutOffset !== null && link.start >= cutOffset;
  const { otherIndexes, hasLoadLimit } = memory.conventions;
  const others = otherIndexes.flatMap((path) => noteAt(memory, path) ?? []);
  const indexes = [memory.index, ...others];
  // Where nothing is loaded by itself, one index is as good as another.
  const inOther: Listing = hasLoadLimit ? "second-level" : "loaded";
  for (const index of indexes) {
    for (const link of index.links) {
      const path = targetOf(memory, link, index.path);
      if (path === undefined || path === memory.indexPath || listings.has(path)) continue;
      if (index === memory.index) listings.set(path, isCut(link) ? "below-cut" : "loaded");
      else if (others.includes(index)) listings.set(path, inOther);
      else listings.set(path, listings.get(index.path) === "below-cut" ? "below-cut" : "second-level");
      const note = noteAt(memory, path);
      if (note && !others.includes(note) && isIndex(memory, note)) indexes.push(note);
    }
  }
  for (const { path } of others) if (!listings.has(path)) listings.set(path, inOther);
  for (const { path, frontmatter } of memory.notes) {
    if (!listings.has(path) && listings.has(frontmatter.fields.get(SPLIT_FROM) ?? ""))
      listings.set(path, "second-level");
  }
  return listings;
});

export function isIndex(memory: Memory, note: Note): boolean {
  return indexTestOf(memory)(note);
}

export function listingOf(memory: Memory, path: string): Listing {
  return listingsOf(memory).get(path) ?? "unlisted";
}

/** Whether what a session loads leads to a note, directly or through a second-level index. */
export function isInSight(memory: Memory, path: string): boolean {
  return ["loaded", "second-level"].includes(listingOf(memory, path));
}

/** How a session comes by some words, nearest first: it loads them, the index leads to them, or it must come upon them. */
export const EXPOSURES = ["loaded", "listed", "aside"] as const;

export type Exposure = (typeof EXPOSURES)[number];

export function exposureOf(memory: Memory, path: string, line: number): Exposure {
  if (path !== memory.indexPath) return isInSight(memory, path) ? "listed" : "aside";
  const { cutLine } = loadOf(memory);
  return cutLine === null || line < cutLine ? "loaded" : "aside";
}

/** The main index, a vault's others, and every second-level index that they lead to. */
export const indexesOf: (memory: Memory) => Note[] = perObject((memory) => [
  memory.index,
  ...memory.notes.filter((note) => listingOf(memory, note.path) !== "unlisted" && isIndex(memory, note)),
]);
