import { gistOf } from "@/lib/checks/claims/pairs/compare";
import { groupBy, perObject } from "@/lib/collections";
import { dayOf } from "@/lib/language/calendar";
import { subjectWords } from "@/lib/language/words";
import { isCurrent } from "@/lib/memory/conventions";
import { indexesOf } from "@/lib/memory/listing";
import { isEditable, isJournal, type LinkIn, type Memory, targetOf } from "@/lib/memory/memory";
import { type Note, summaryOf, writtenLinksOf } from "@/lib/memory/note";
import { passagesOf, textOf, wholeNote } from "@/lib/memory/passages";
import { isProtectedAt, protectedSpansOf, protectionOf } from "@/lib/memory/protection";
import { addressOf } from "@/lib/text/addresses";
import { clip } from "@/lib/text/format";
import { lineAround, type Span, splitLines } from "@/lib/text/lines";
import { maskedSlice } from "@/lib/text/quote";
import { maskSecrets } from "@/lib/text/secrets";
import { estimateTokens } from "@/lib/text/tokens";
import { data } from "./markup";
import { inRuns } from "./runs";

/** A longer note comes in pages. */
const LONGEST_SUBJECT = 24_000;
const LINE_OR_PAGE = new RegExp(`[^]{1,${LONGEST_SUBJECT}}`, "g");
const MOST_INDEX_LINES = 3;
const LONGEST_PROTECTED = 6000;
const LARGEST_CATALOGUE = 7800;
/** A line whose note is gone, which the rules see to. */
const BARE_ENTRY = /^[-*+] +\[[^\]]*\]\([^):]*\)/;

/** What a model is asked to judge: a note, or what an index says beside its entries. */
export type Subject = {
  note: Note;
  text: string;
  gist: Set<string>;
  pages: string[];
  /** Its first page and its index lines, as a prompt holds them. */
  shown: string;
};

const listersOf: (memory: Memory) => Map<string | undefined, LinkIn[]> = perObject((memory) =>
  groupBy(
    indexesOf(memory).flatMap((note) => writtenLinksOf(note).map((link) => ({ note, link }))),
    ({ note, link }) => targetOf(memory, link, note.path),
  ),
);

/** Each link by which an index leads to a note, with the line that it stands in. */
export function indexLinesOf(memory: Memory, { path }: Note): (LinkIn & { line: Span })[] {
  return (listersOf(memory).get(path) ?? []).map((from) => ({
    ...from,
    line: lineAround(from.note.text, from.link.start),
  }));
}

function subjectOf(memory: Memory, note: Note, whole: string, gist: Set<string>): Subject {
  // The client's own fields say nothing that `written` does not.
  const text = maskSecrets(whole).replace(/^[ \t]*(?:originSessionId|modified|node_type):.*\r?\n/gm, "");
  const lines = splitLines(text).flatMap((line) => line.match(LINE_OR_PAGE) ?? []);
  const pages = inRuns(lines, ({ length }) => length, LONGEST_SUBJECT).map((some) => some.join(""));
  const protection = protectionOf(memory, note);
  const attributes = {
    id: note.path,
    written: dayOf(note.writtenMs),
    locked: (note.isPinned || !isEditable(memory, note.path) || protection === "whole") && "true",
    protected: protection ?? undefined,
    part: whole !== note.text && "its prose, without the lines that list notes",
    page: pages.length > 1 && `1 of ${pages.length}; open the others with read_note`,
  };
  const entries = indexLinesOf(memory, note)
    .slice(0, MOST_INDEX_LINES)
    .map(({ note: index, line }) =>
      data(
        "index-line",
        { protected: isProtectedAt(memory, index, line) && "whole" },
        clip(maskSecrets(index.text.slice(line.start, line.end)), 600),
      ),
    );
  const closed = (protection === "lines" ? protectedSpansOf(memory, note) : []).map((span) =>
    maskedSlice(note.text, span),
  );
  const marked = closed.length > 0 ? [data("protected-lines", {}, clip(closed.join(""), LONGEST_PROTECTED))] : [];
  return {
    note,
    text,
    gist,
    pages,
    shown: [data("note", attributes, pages[0] ?? ""), ...marked, ...entries].join("\n"),
  };
}

export function laterPagesOf({ note, pages }: Subject): string[] {
  return pages.slice(1).map((text, at) => data("note", { id: note.path, page: `${at + 2} of ${pages.length}` }, text));
}

/** For a log or a template too, which is not judged and may be read. */
export function subjectAt(memory: Memory, note: Note): Subject {
  return subjectsOf(memory).get(note.path) ?? subjectOf(memory, note, note.text, new Set());
}

export const subjectsOf: (memory: Memory) => Map<string, Subject> = perObject((memory) => {
  const indexes = indexesOf(memory);
  const notes = memory.notes
    .filter(
      (note) =>
        !indexes.includes(note) &&
        !memory.conventions.isReserved(note.path) &&
        isCurrent(memory.conventions, note.path) &&
        note.text.trim() !== "",
    )
    .map((note) =>
      subjectOf(memory, note, note.text, new Set([...gistOf(wholeNote(note)), ...subjectWords(wholeNote(note).title)])),
    );
  const prose = indexes.flatMap((index) => {
    const items = passagesOf(memory).filter(
      (item) => item.note === index && !item.lists && !BARE_ENTRY.test(textOf(item)),
    );
    const text = items
      .map(
        (item, at) =>
          `${item.title && item.title !== items[at - 1]?.title ? `## ${item.title}\n` : ""}${textOf(item).trimEnd()}`,
      )
      .join("\n");
    return text ? [subjectOf(memory, index, text, subjectWords(text.slice(0, LONGEST_SUBJECT)))] : [];
  });
  return new Map([...notes, ...prose].map((subject) => [subject.note.path, subject]));
});

/** A line for each note, so that a model knows what else there is. A very large store gets shorter lines. */
export const catalogueOf: (memory: Memory) => string = perObject((memory) => {
  const listed = (length: number): string =>
    [...subjectsOf(memory).values()]
      .filter(({ note }) => note !== memory.index && !isJournal(memory, note))
      .map(({ note }) => `${addressOf(note.path)}${length > 0 ? `: ${clip(summaryOf(note), length)}` : ""}`)
      .join("\n");
  const lines = [140, 60].map(listed).find((text) => estimateTokens(text) <= LARGEST_CATALOGUE) ?? listed(0);
  return data("catalogue", {}, lines);
});
