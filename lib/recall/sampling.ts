import { unique } from "@/lib/collections";
import { isCurrent } from "@/lib/memory/conventions";
import { indexesOf } from "@/lib/memory/listing";
import { type Memory, noteAt, targetOf } from "@/lib/memory/memory";
import { bodyOf, type Note } from "@/lib/memory/note";
import { fingerprint } from "@/lib/text/fingerprint";
import type { QuestionSet, RecallOptions, RecallQuestion } from "./recall";

export function isAnswerable({ note, quote }: Pick<RecallQuestion, "note" | "quote">, memory: Memory): boolean {
  return quote.trim() !== "" && noteAt(memory, note)?.text.includes(quote) === true;
}

/**
 * The notes to ask about, each in one set. The bottom of the index is what growth cuts off first. A note's place in the
 * random order depends on the seed and its path alone, so new notes do not reshuffle the old.
 */
export function sampleNotes(memory: Memory, { perSet, seed }: RecallOptions): { note: Note; set: QuestionSet }[] {
  const indexes = indexesOf(memory);
  const askable = memory.notes.filter(
    (note) => !indexes.includes(note) && isCurrent(memory.conventions, note.path) && bodyOf(note).trim() !== "",
  );
  const listed = unique(
    memory.index.links.map((link) => noteAt(memory, targetOf(memory, link, memory.indexPath) ?? "")),
  );
  const inOrder = listed.filter((note) => note !== undefined).filter((note) => askable.includes(note));
  const bottom = inOrder.slice(inOrder.length - Math.min(perSet, Math.ceil(inOrder.length / 2)));
  const random = askable
    .filter((note) => !bottom.includes(note))
    .map((note) => ({ note, place: fingerprint(`${seed} ${note.path}`) }))
    .sort((a, b) => (a.place < b.place ? -1 : 1))
    .slice(0, perSet);
  return [
    ...random.map(({ note }) => ({ note, set: "random" as const })),
    ...bottom.map((note) => ({ note, set: "bottom" as const })),
  ];
}
