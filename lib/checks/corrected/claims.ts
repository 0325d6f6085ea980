import { perObject } from "@/lib/collections";
import { indexesOf } from "@/lib/memory/listing";
import { isEditable, type Memory, noteAt, targetOf } from "@/lib/memory/memory";
import { type Note, summaryOf } from "@/lib/memory/note";
import { readOutline } from "@/lib/memory/outline";
import { stemOf } from "@/lib/memory/paths";
import { lineAround, overlaps, type Span } from "@/lib/text/lines";
import { type Sentence, splitSentences } from "@/lib/text/sentences";
import { isSameValue, readValues, type Value } from "./values";

/** A stretch of a file that speaks of one thing: a whole note, or one item of an index. */
export type Passage = Span & {
  note: Note;
  /** What it is about, beyond its own sentences: names, description, heading. */
  topic: string;
  /** For an index item, the note that it lists. */
  lists: Note | undefined;
};

/** One place where a passage states a value. Offsets refer to the file. */
export type Occurrence = { passage: Passage; sentence: Sentence; value: Value };

const BOOKKEEPING = /^\s*(?:modified|originSessionId|name|type|node_type):/;

function topicOf(note: Note): string {
  return `${stemOf(note.path)} ${note.name ?? ""} ${summaryOf(note)}`.replace(/[-_]/g, " ");
}

function itemsOf(memory: Memory, index: Note): Passage[] {
  const { head, sections } = readOutline(index.text);
  let offset = head.length;
  return sections.flatMap((section) => {
    offset += section.heading.length;
    return section.items.map((item): Passage => {
      const span = { start: offset, end: offset + item.text.length };
      offset = span.end + item.gap.length;
      const link = index.links.find(
        (candidate) => overlaps(candidate, span) && targetOf(memory, candidate, index.path),
      );
      const lists = link && noteAt(memory, targetOf(memory, link, index.path) ?? "");
      return { ...span, note: index, lists, topic: `${section.title} ${lists ? topicOf(lists) : ""}` };
    });
  });
}

export const passagesOf: (memory: Memory) => Passage[] = perObject((memory) => {
  const indexes = indexesOf(memory);
  const notes = memory.notes.filter((note) => !indexes.includes(note));
  return [
    ...notes.map(
      (note): Passage => ({ note, start: 0, end: note.text.length, topic: topicOf(note), lists: undefined }),
    ),
    ...indexes.flatMap((index) => itemsOf(memory, index)),
  ].filter(({ note }) => isEditable(memory, note.path));
});

const searchTextOf: (passage: Passage) => string = perObject(({ note, start, end }) =>
  note.text.slice(start, end).toLowerCase().replaceAll(",", ""),
);

/** Where a passage states a value, outside link targets and the client's bookkeeping. */
export function findOccurrences(passage: Passage, wanted: Pick<Value, "text">): Occurrence[] {
  const { note, start, end } = passage;
  if (!searchTextOf(passage).includes(wanted.text.toLowerCase().replaceAll(",", ""))) return [];
  const shift = <Item extends Span>(item: Item, by: number): Item => ({
    ...item,
    start: item.start + by,
    end: item.end + by,
  });
  return splitSentences(note.text.slice(start, end)).flatMap((local) => {
    const sentence = shift(local, start);
    const line = lineAround(note.text, sentence.start);
    if (sentence.start < note.frontmatter.bodyStart && BOOKKEEPING.test(note.text.slice(line.start, line.end)))
      return [];
    return readValues(sentence.text)
      .filter((value) => isSameValue(value, wanted) && !/^\d+[.)]$/.test(sentence.text))
      .map((value) => ({ passage, sentence, value: shift(value, sentence.start) }))
      .filter(
        ({ value }) =>
          !note.links.some((link) => link.form !== "mention" && !link.target.includes("://") && overlaps(link, value)),
      );
  });
}
