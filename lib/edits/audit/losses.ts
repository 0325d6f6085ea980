import { once, perObject, perText, uniqueBy } from "@/lib/collections";
import { type Memory, targetOf } from "@/lib/memory/memory";
import type { MemoryFile } from "@/lib/memory/note";
import { isMarkdown } from "@/lib/memory/paths";
import { maskSecrets } from "@/lib/text/secrets";
import type { Outcome } from "../plan";
import { detailsIn, keyOf, keysOf, signOf, withoutParts } from "./details";

const detailsOf: (file: MemoryFile) => string[] = perObject((file) => detailsIn(file.text ?? ""));
const keysIn: (file: MemoryFile) => Set<string> = perObject((file) => keysOf(detailsOf(file)));

/** A search through a store's texts is a hundred times as fast as reading their details, which is done only once. */
const MOST_SEARCHES = 30;

function holds(file: MemoryFile, key: string): boolean {
  return file.text?.includes(signOf(key)) === true && keysIn(file).has(key);
}

/** Whether a file of a store holds a detail's key, but for some of them. */
const holderTestOf: (memory: Memory) => (key: string, but: Outcome["files"]) => boolean = perObject(({ files }) => {
  let searches = 0;
  const holders = once(() => {
    const byKey = new Map<string, string[]>();
    for (const file of files.values())
      for (const key of keysIn(file)) byKey.get(key)?.push(file.path) ?? byKey.set(key, [file.path]);
    return byKey;
  });
  return (key, but) =>
    ++searches <= MOST_SEARCHES
      ? [...files.values()].some((file) => !but.has(file.path) && holds(file, key))
      : (holders().get(key) ?? []).some((path) => !but.has(path));
});

/** What to list of some details that are gone. A note's path is no fact: where it is a link, the links are watched. */
export function asLosses(memory: Memory, details: string[]): string[] {
  return withoutParts(uniqueBy(details, keyOf)).filter(
    (target) => !isMarkdown(target) || !targetOf(memory, { form: "mention", target }, ""),
  );
}

/** The details of the lines that some files lose, less those that the same files still have. */
function findDropped(touched: MemoryFile[], written: string[]): string[] {
  if (written.length === 0) return touched.flatMap(detailsOf);
  const staying = new Set(written.flatMap((text) => text.split("\n")));
  const lostLines = touched.flatMap(({ text }) => {
    const lines = (text ?? "").split("\n");
    if (lines.every((line) => staying.has(line))) return [];
    // Masked whole, as a line alone may lack the label by which a secret is known.
    return maskSecrets(text ?? "")
      .split("\n")
      .filter((_, at) => !staying.has(lines[at] ?? ""));
  });
  const lines = [...staying];
  const keysOfAll = once(() => keysOf(detailsIn(written.join("\n"))));
  const keysOfLine = perText((line) => keysOf(detailsIn(line)));
  // One line mostly shows it, but a date may need more to tell its language.
  const stays = (key: string, at: number): boolean => {
    if (at >= MOST_SEARCHES) return keysOfAll().has(key);
    const sign = signOf(key);
    const near = lines.filter((line) => line.includes(sign));
    return near.some((line) => keysOfLine(line).has(key)) || (near.length > 0 && keysOfAll().has(key));
  };
  return detailsIn(lostLines.join("\n")).filter((detail, at) => !stays(keyOf(detail), at));
}

/** The hashes, numbers, dates, names, paths and addresses that a change would leave nowhere in the store. */
export function findLosses(memory: Memory, { files }: Outcome): string[] {
  const dropped = findDropped(
    [...files.keys()].flatMap((path) => memory.files.get(path) ?? []),
    [...files.values()].flatMap(({ text }) => text ?? []),
  );
  return asLosses(
    memory,
    dropped.filter((detail) => !holderTestOf(memory)(keyOf(detail), files)),
  );
}
