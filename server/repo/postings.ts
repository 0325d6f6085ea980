import type { Definition } from "@/lib/repo/definitions/definition";
import { keysOf } from "@/lib/repo/find-definitions";
import { countLeading } from "@/lib/text/lines";

/**
 * Which files or changes hold which words, as sorted numbers that each join a word's hash to an id. No word is kept, so
 * a secret in the code or its history cannot reach the cache.
 */
export type Postings = Float64Array;

/** An id takes 21 bits and a hash 32, which together fill the whole numbers that a double holds. */
export const MOST_IDS: number = 2 ** 21;

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

export function hashOf(word: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), FNV_PRIME);
  return hash | 0;
}

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
const HYPHEN = 45;
const BACKSLASH = 92;

/** For each slot, the hash that fell into it last. Most words are repeats, and this is quicker to ask than a set. */
const latest = new Int32Array(2 ** 12);

function addNew(hashes: number[], hash: number): void {
  const slot = hash >>> 20;
  if (latest[slot] !== hash || hash === 0) hashes.push(hash);
  latest[slot] = hash;
}

/** The hashes of a text's words, and of its compounds such as `dry-run`. No string is made, as this reads all the code. */
export function hashWords(text: string): number[] {
  const hashes: number[] = [];
  latest.fill(0);
  // With two bytes of room, no look ahead leaves the array.
  const bytes = Buffer.from(`${text}  `);
  let compound = FNV_OFFSET;
  for (let at = 0, end = bytes.length - 2; at < end; at++) {
    let code = bytes[at] as number;
    if (IS_WORD_BYTE[code] === 0) continue;
    const start = at;
    let word = FNV_OFFSET;
    for (; IS_WORD_BYTE[code] === 1; code = bytes[++at] as number) {
      word = Math.imul(word ^ code, FNV_PRIME);
      compound = Math.imul(compound ^ code, FNV_PRIME);
    }
    addNew(hashes, word);
    // After a backslash, the first letter may be an escape: "\bretry_limit".
    if (start > 0 && bytes[start - 1] === BACKSLASH) addNew(hashes, hashOf(bytes.toString("latin1", start + 1, at)));
    const goesOn = IS_WORD_BYTE[bytes[at + 1] as number] === 1 && code === HYPHEN;
    if (!goesOn && compound !== word) addNew(hashes, compound);
    compound = goesOn ? Math.imul(compound ^ HYPHEN, FNV_PRIME) : FNV_OFFSET;
  }
  return hashes;
}

export function hashDefinitions(definitions: Definition[]): number[] {
  const hashes: number[] = [];
  for (const definition of definitions) for (const key of keysOf(definition)) hashes.push(hashOf(key));
  return hashes;
}

/** Not yet sorted, and a hash may repeat. */
export function postingsOf(id: number, hashes: number[]): Float64Array {
  const postings = new Float64Array(hashes.length);
  for (let at = 0; at < hashes.length; at++) postings[at] = ((hashes[at] ?? 0) >>> 0) * MOST_IDS + id;
  return postings;
}

function sorted(parts: Float64Array[]): Postings {
  const all = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  // Positive doubles are in the order of their bits, and whole numbers sort faster.
  new BigUint64Array(all.buffer).sort();
  let length = 0;
  for (at = 0; at < all.length; at++) if (length === 0 || all[at] !== all[length - 1]) all[length++] = all[at] ?? 0;
  return all.subarray(0, length);
}

/** Merges the postings of new ids into the known ones, which are not sorted again. */
export function withPostings(known: Postings, parts: Float64Array[]): Postings {
  const fresh = sorted(parts);
  if (known.length === 0 || fresh.length === 0) return known.length === 0 ? fresh : known;
  const all = new Float64Array(known.length + fresh.length);
  let copied = 0;
  fresh.forEach((posting, at) => {
    const end = countLeading(known, (other) => other < posting);
    all.set(known.subarray(copied, end), copied + at);
    all[end + at] = posting;
    copied = end;
  });
  all.set(known.subarray(copied), copied + fresh.length);
  return all;
}

/** `places` has each id's new one, in the same order, and -1 for one to drop. */
export function renumbered(postings: Postings, places: number[]): Postings {
  const kept = new Float64Array(postings.length);
  let length = 0;
  for (const posting of postings) {
    const id = posting % MOST_IDS;
    const place = places[id] ?? -1;
    if (place >= 0) kept[length++] = posting - id + place;
  }
  return kept.subarray(0, length);
}

/** What `items` has at each id that holds a word. */
export function holdersOf<Item>(postings: Postings, word: string, items: ArrayLike<Item | null>): Item[] {
  const first = (hashOf(word) >>> 0) * MOST_IDS;
  const holders: Item[] = [];
  for (let at = countLeading(postings, (posting) => posting < first); at < postings.length; at++) {
    const id = (postings[at] ?? 0) - first;
    if (id >= MOST_IDS) break;
    const item = items[id] ?? null;
    if (item !== null) holders.push(item);
  }
  return holders;
}
