import { perObject } from "@/lib/collections";
import { lineAround } from "@/lib/text/lines";
import { loadIndex } from "./index-load";
import type { Link } from "./links";
import { type Memory, noteAt, targetOf } from "./memory";
import { bodyOf, type Note, SPLIT_FROM } from "./note";
import { stemOf } from "./paths";

/** How a session learns that a note exists. */
export type Listing = "loaded" | "below-cut" | "second-level" | "unlisted";

/** The frontmatter key of a note whose text was moved out of the index, and so continues it. */
export const MOVED_FROM = "movedFrom";

function isIndexLike(memory: Memory, note: Note): boolean {
  if (note.frontmatter.fields.has(MOVED_FROM)) return true;
  const pointers = note.links.filter((link) => targetOf(memory, link, note.path) !== undefined);
  const entries = new Set(pointers.map((link) => lineAround(note.text, link.start).start)).size;
  const lines = bodyOf(note)
    .split("\n")
    .filter((line) => /^\s*[^\s#]/.test(line)).length;
  const namedAsIndex = /(?:^|[-_ ])(?:index|memory|toc|contents)(?:$|[-_ ])/i.test(stemOf(note.path));
  return namedAsIndex ? entries > 0 : entries >= 3 && entries > lines * 0.6;
}

/** The listing of every note that the index leads to, directly or through a second-level index. */
const listingsOf: (memory: Memory) => Map<string, Listing> = perObject((memory) => {
  const listings = new Map<string, Listing>();
  const { cutOffset } = loadIndex(memory.index.text, memory.indexPath);
  const isCut = (link: Link): boolean => cutOffset !== null && link.start >= cutOffset;
  const indexes = [memory.index];
  for (const index of indexes) {
    for (const link of index.links) {
      const path = targetOf(memory, link, index.path);
      if (path === undefined || path === memory.indexPath || listings.has(path)) continue;
      if (index === memory.index) listings.set(path, isCut(link) ? "below-cut" : "loaded");
      else listings.set(path, listings.get(index.path) === "below-cut" ? "below-cut" : "second-level");
      const note = noteAt(memory, path);
      if (note && isIndexLike(memory, note)) indexes.push(note);
    }
  }
  for (const { path, frontmatter } of memory.notes) {
    if (!listings.has(path) && listings.has(frontmatter.fields.get(SPLIT_FROM) ?? ""))
      listings.set(path, "second-level");
  }
  return listings;
});

export function listingOf(memory: Memory, path: string): Listing {
  return listingsOf(memory).get(path) ?? "unlisted";
}

/** The index, and every second-level index that it leads to. */
export const indexesOf: (memory: Memory) => Note[] = perObject((memory) => [
  memory.index,
  ...memory.notes.filter((note) => listingOf(memory, note.path) !== "unlisted" && isIndexLike(memory, note)),
]);
