import { groupBy, perObject } from "@/lib/collections";
import { findDates } from "@/lib/language/absolute-dates";
import { dayOf } from "@/lib/language/calendar";
import { type Cue, hasCue } from "@/lib/language/cues";
import { inPieces, type Sentence, splitSentences } from "@/lib/language/sentences";
import { plainValue, readValues, type Value } from "@/lib/language/values";
import { subjectWords } from "@/lib/language/words";
import { type Block, parseMarkdown } from "@/lib/markdown/parse";
import { kept, keptAs } from "@/lib/text/kept-results";
import { overlapping, type Span, splitLines } from "@/lib/text/lines";
import type { Memory } from "./memory";
import { secretsOf, writtenLinksOf } from "./note";
import { type Passage, passagesOf } from "./passages";

/** One sentence of a passage, without its bullet or label. Offsets refer to the file. */
export type Statement = Span & {
  text: string;
  passage: Passage;
  part: "description" | "body" | "why" | "how" | "code" | "heading" | "hook";
};

/** One place where a passage states a value. Offsets refer to the file. */
export type Occurrence = { statement: Statement; value: Value };

/** Put before a sentence that is kept for the record. */
export const NO_LONGER_TRUE = "(no longer true) ";

/** The marks of a quote stand on each of its lines. */
const LEAD_IN = /^[\s>]*(?:\*{0,2}(Why|How to apply)(?::\*{0,2}|\*{2}:)\s*)?/;
const DESCRIPTION = /^description:[ \t]*(\S(?:.*\S)?)/dm;
const WRAPPED_LINE = 60;

function statementsOf(sentences: Sentence[], passage: Passage, part: Statement["part"]): Statement[] {
  return sentences.map(({ start, end, text }) => ({ start, end, text, passage, part }));
}

export const descriptionOf: (passage: Passage) => Statement[] = perObject((passage) => {
  const { text, frontmatter } = passage.note;
  const [start, end] = (passage.isWholeNote &&
    DESCRIPTION.exec(text.slice(0, frontmatter.bodyStart))?.indices?.[1]) || [0, 0];
  const quotes = /^(["']).*\1$/.test(text.slice(start, end)) ? 1 : 0;
  const words = text.slice(start + quotes, end - quotes);
  return words.length > 2 ? statementsOf(inPieces(words, start + quotes), passage, "description") : [];
});

function hookOf(passage: Passage): Statement[] | null {
  const { note, start, end, lists } = passage;
  const link = lists && overlapping(note.links, passage).find(({ form }) => form !== "mention");
  if (!link || /[\p{L}\d]/u.test(note.text.slice(start, link.whole.start).replace(/^\s*\d+[.)]/, ""))) return null;
  const rest = note.text.slice(link.whole.end, end);
  const from = link.whole.end + (/^[\s*|:：—–-]*/.exec(rest)?.[0].length ?? 0);
  const text = note.text.slice(from, end).replace(/[\s|]{1,200}$/, "");
  return statementsOf(inPieces(text, from), passage, "hook");
}

function inOneLine(lines: string): string {
  return lines.replace(/\r?\n(?!$)/g, (end) => " ".repeat(end.length));
}

/** The lines of a block, with the pieces of a hard-wrapped paragraph joined. The first starts at `column`. */
function unwrap(text: string, { kind }: Block, column: number): string[] {
  const lines = splitLines(text);
  if (kind !== "paragraph" || lines.length === 1) return lines;
  const runs: string[] = [];
  lines.forEach((line, at) => {
    const above = (lines[at - 1]?.replace("\r\n", "\n").length ?? 0) + (at === 1 ? column : 0);
    const continues = above > WRAPPED_LINE && /^\s*(?![-*+] |\*\*[^*]+:|[#>[])\S/.test(line);
    runs.push(continues ? runs.pop() + line : line);
  });
  return runs.map(inOneLine);
}

function* readStatements(passage: Passage): Generator<Statement> {
  const hook = hookOf(passage);
  if (hook) return yield* hook;
  yield* descriptionOf(passage);
  const whole = passage.note.text;
  let paragraph: Statement["part"] = "body";
  let offset = passage.start;
  for (const block of overlapping(parseMarkdown(whole).blocks, passage)) {
    const { kind } = block;
    if (kind === "comment" || kind === "rule") continue;
    if (paragraph !== "body" && /\n\s*\n/.test(whole.slice(offset, block.start))) paragraph = "body";
    offset = Math.max(block.start, passage.start);
    const column = offset - whole.lastIndexOf("\n", offset) - 1;
    for (const line of unwrap(whole.slice(offset, Math.min(block.end, passage.end)), block, column)) {
      const [leadIn = "", label] = kind === "code" ? [] : (LEAD_IN.exec(line) ?? []);
      if (label) paragraph = label === "Why" ? "why" : "how";
      const part = kind === "code" || kind === "heading" ? kind : paragraph;
      const from = offset + leadIn.length;
      const sentences = kind === "code" ? inPieces(line.trimEnd(), 0) : splitSentences(line.slice(leadIn.length));
      for (const { start, end, text } of sentences) {
        if (/[\p{L}\d]/u.test(text) && !text.startsWith("<!--"))
          yield { start: from + start, end: from + end, text, passage, part };
      }
      offset += line.length;
    }
  }
}

/** `lead` is set if it was recalled, and stands for its twin once the reading gets there. */
type Progress = { read: Statement[]; rest: Iterator<Statement>; lead?: Statement };

const progressOf: (passage: Passage) => Progress = perObject((passage) => ({
  read: [],
  rest: readStatements(passage),
}));

/** Reads no further than it must. Most checks ask only for an opening, and a store is mostly what follows. */
export function findStatement(passage: Passage, isWanted: (statement: Statement) => boolean): Statement | undefined {
  const { read, rest, lead } = progressOf(passage);
  for (let at = 0; ; at++) {
    const next: Statement | undefined = read[at] ?? rest.next().value;
    if (!next) return undefined;
    const statement = next.start === lead?.start ? lead : next;
    read[at] = statement;
    if (isWanted(statement)) return statement;
  }
}

export const statementsIn: (passage: Passage) => Statement[] = perObject((passage) => {
  findStatement(passage, () => false);
  return progressOf(passage).read;
});

/**
 * Picks the statements of a passage that pass a test, which may look at nothing but their note's text. Few do, and a
 * passage that had none in the last dream is not taken apart again.
 */
export function screening(name: string, passes: (statement: Statement) => boolean): (passage: Passage) => Statement[] {
  return perObject((passage) => {
    const { note, start, isWholeNote, lists } = passage;
    const startsIn = kept(isWholeNote ? name : `${name} ${lists ? "entry" : "item"} ${start}`, () =>
      statementsIn(passage)
        .filter(passes)
        .map((statement) => statement.start),
    );
    const starts = new Set(startsIn(note.text));
    return starts.size > 0 ? statementsIn(passage).filter((statement) => starts.has(statement.start)) : [];
  });
}

export const allStatements: (memory: Memory) => Statement[] = perObject((memory) =>
  passagesOf(memory).flatMap(statementsIn),
);

/** The first sentence of the body, which is where a note says its one fact. Its place is kept, which spares the parse. */
export const leadOf: (passage: Passage) => Statement | undefined = perObject((passage) => {
  const find = (): Statement | undefined => findStatement(passage, ({ part }) => part === "body" || part === "hook");
  if (!passage.isWholeNote) return find();
  return keptAs(
    "lead",
    find,
    (lead): Span | null => (lead ? { start: lead.start, end: lead.end } : null),
    ({ start, end }, text) => {
      const progress = progressOf(passage);
      const recalled: Statement = { start, end, text: inOneLine(text.slice(start, end)), passage, part: "body" };
      progress.lead = progress.read.find((each) => each.start === start) ?? recalled;
      return progress.lead;
    },
  )(passage.note.text);
});

/** The description and the lead. */
export const headlinesOf: (passage: Passage) => Statement[] = perObject((passage) =>
  descriptionOf(passage).concat(leadOf(passage) ?? []),
);

export const contextOf: (passage: Passage) => string = perObject(({ note, start, end, isWholeNote }) =>
  note.text.slice(isWholeNote ? note.frontmatter.bodyStart : start, end).slice(0, 1500),
);

let lastAsked: { statement: Statement; answers: Partial<Record<Cue, boolean>> } | undefined;

/** The answers for one statement are remembered, as the rules ask again for each of its values. */
export function says(cue: Cue, statement: Statement): boolean {
  if (lastAsked?.statement !== statement) lastAsked = { statement, answers: {} };
  const { answers } = lastAsked;
  answers[cue] ??= hasCue(cue, statement.text, contextOf(statement.passage));
  return answers[cue];
}

export const wordsOf: (statement: Statement) => Set<string> = perObject(({ text }) =>
  subjectWords(text.replace(/\[\[[^[\]]*\]\]|\]\([^)\]]*\)/g, " ")),
);

/** Whether it tells of how things were, or has been struck out. */
export function isPast(statement: Statement): boolean {
  return statement.text.includes("~~") || statement.text.includes(NO_LONGER_TRUE.trim()) || says("past", statement);
}

/** Wider than `isPast`: it also takes in any dated event, and any mention of a removal. */
export const isHistory: (statement: Statement) => boolean = perObject((statement) => {
  const { text, passage } = statement;
  const written = dayOf(passage.note.writtenMs);
  const prose = { ...statement, text: text.replace(/`[^`]*`|(?<![^\s`])\S*[/_]\S*/g, " ") };
  const isDated =
    findDates(prose.text, written, contextOf(passage)).some(({ day }) => day <= written) ||
    /(?<![\w.:-])20[012]\d(?![\w.-]\w)/.test(prose.text);
  return isPast(statement) || says("gone", prose) || (isDated && !says("starting", statement));
});

/** The values of a statement, at their offsets in the file, outside link targets and secrets. */
export const valuesOf: (statement: Statement) => Value[] = perObject(({ text, start, passage }) =>
  readValues(text)
    .map((value) => ({ ...value, start: value.start + start, end: value.end + start }))
    .filter((value) => overlapping(secretsOf(passage.note), value).length === 0)
    .filter((value) => overlapping(writtenLinksOf(passage.note), value).every(({ target }) => target.includes("://"))),
);

const searchTextOf: (passage: Passage) => string = perObject(({ note, start, end }) =>
  note.text.slice(start, end).toLowerCase().replaceAll(",", ""),
);

const occurrencesIn: (passage: Passage) => Map<string, Occurrence[]> = perObject((passage) =>
  groupBy(
    statementsIn(passage).flatMap((statement) => valuesOf(statement).map((value) => ({ statement, value }))),
    ({ value }) => plainValue(value),
  ),
);

const soughtAs: (value: Pick<Value, "text">) => string = perObject(({ text }) =>
  text.toLowerCase().replaceAll(",", "").replace(/s$/, ""),
);

export function findOccurrences(passage: Passage, wanted: Pick<Value, "text">): Occurrence[] {
  if (!searchTextOf(passage).includes(soughtAs(wanted))) return [];
  return occurrencesIn(passage).get(plainValue(wanted)) ?? [];
}

/** A passage's title and main claim, as one text. */
export function headlineTextOf(passage: Passage): string {
  return [passage.title, ...headlinesOf(passage).map(({ text }) => text)].join(" ");
}
