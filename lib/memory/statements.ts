import { perObject } from "@/lib/collections";
import { findDates } from "@/lib/language/absolute-dates";
import { dayOf } from "@/lib/language/calendar";
import { type Cue, hasCue } from "@/lib/language/cues";
import { overlaps, type Span, splitLines } from "@/lib/text/lines";
import { splitSentences } from "@/lib/text/sentences";
import { isSameValue, readValues, type Value } from "@/lib/text/values";
import { subjectWords } from "@/lib/text/words";
import { markFences } from "./code";
import type { Memory } from "./memory";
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

const LEAD_IN = /^\s*(?:>\s*)?(?:(?:[-*+]|\d{1,3}[.)]|#{1,6})\s+)?(?:\*{0,2}(Why|How to apply)(?::\*{0,2}|\*{2}:)\s*)?/;
const DESCRIPTION = /^description:[ \t]*(["']?)(.*?)\1[ \t]*\r?$/dm;
const WRAPPED_LINE = 60;

function descriptionOf(passage: Passage): Statement[] {
  const { text, frontmatter } = passage.note;
  const [start, end] = (passage.isWholeNote &&
    DESCRIPTION.exec(text.slice(0, frontmatter.bodyStart))?.indices?.[2]) || [0, 0];
  return end - start > 2 ? [{ start, end, text: text.slice(start, end), passage, part: "description" }] : [];
}

function hookOf(passage: Passage): Statement[] | null {
  const { note, start, end, lists } = passage;
  const link = lists && note.links.find((candidate) => candidate.form !== "mention" && overlaps(candidate, passage));
  if (!link || /[\p{L}\d]/u.test(note.text.slice(start, link.whole.start).replace(/^\s*\d+[.)]/, ""))) return null;
  const rest = note.text.slice(link.whole.end, end);
  const from = link.whole.end + (/^[\s*|:：—–-]*/.exec(rest)?.[0].length ?? 0);
  const text = note.text.slice(from, end).replace(/[\s|]{1,200}$/, "");
  return text ? [{ start: from, end: from + text.length, text, passage, part: "hook" }] : [];
}

/** Lines, with the pieces of a hard-wrapped paragraph joined. */
function unwrap(text: string): { line: string; isCode: boolean }[] {
  const lines = splitLines(text);
  const fenced = markFences(lines);
  const joined: { line: string; isCode: boolean }[] = [];
  lines.forEach((line, at) => {
    const last = joined.at(-1);
    const continues =
      last && !last.isCode && !fenced[at] && (lines[at - 1]?.length ?? 0) > WRAPPED_LINE && !/^\s*[#|]/.test(last.line);
    if (continues && /^\s*(?![-*+] |\d+[.)] |\*\*[^*]+:|[#|>[])\S/.test(line))
      last.line = last.line.replace(/\r?\n$/, (end) => " ".repeat(end.length)) + line;
    else joined.push({ line, isCode: fenced[at] === true });
  });
  return joined;
}

export const statementsIn: (passage: Passage) => Statement[] = perObject((passage) => {
  const hook = hookOf(passage);
  if (hook) return hook;
  const statements = descriptionOf(passage);
  let offset = passage.isWholeNote ? passage.note.frontmatter.bodyStart : passage.start;
  let paragraph: Statement["part"] = "body";
  for (const { line, isCode } of unwrap(passage.note.text.slice(offset, passage.end))) {
    const [leadIn = "", label] = isCode ? [] : (LEAD_IN.exec(line) ?? []);
    if (label || line.trim() === "") paragraph = label === "Why" ? "why" : label ? "how" : "body";
    const part = isCode ? "code" : leadIn.includes("#") ? "heading" : paragraph;
    const from = offset + leadIn.length;
    const sentences = isCode
      ? [{ start: 0, end: line.trimEnd().length, text: line.trimEnd() }]
      : splitSentences(line.slice(leadIn.length));
    for (const { start, end, text } of sentences) {
      if (/[\p{L}\d]/u.test(text) && !/^\s*(?:```|~~~|<!--)/.test(text))
        statements.push({ start: from + start, end: from + end, text, passage, part });
    }
    offset += line.length;
  }
  return statements;
});

export const allStatements: (memory: Memory) => Statement[] = perObject((memory) =>
  passagesOf(memory).flatMap(statementsIn),
);

/** The first sentence of the body, which is where a note says its one fact. */
export function leadOf(passage: Passage): Statement | undefined {
  return statementsIn(passage).find(({ part }) => part === "body" || part === "hook");
}

/** The description and the lead. */
export function headlinesOf(passage: Passage): Statement[] {
  return statementsIn(passage).filter((statement) => statement.part === "description" || statement === leadOf(passage));
}

export const contextOf: (passage: Passage) => string = perObject(({ note, start, end, isWholeNote }) =>
  note.text.slice(isWholeNote ? note.frontmatter.bodyStart : start, end).slice(0, 1500),
);

export function says(cue: Cue, { text, passage }: Statement): boolean {
  return hasCue(cue, text, contextOf(passage));
}

export const wordsOf: (statement: Statement) => Set<string> = perObject(({ text }) =>
  subjectWords(text.replace(/\[\[[^\]]*\]\]|\]\([^)]*\)/g, " ")),
);

/** Whether it tells of how things were, or has been struck out. */
export function isPast(statement: Statement): boolean {
  return statement.text.includes("~~") || statement.text.includes(NO_LONGER_TRUE.trim()) || says("past", statement);
}

/** Wider than `isPast`: it also takes in any dated event, and any mention of a removal. */
export const isHistory: (statement: Statement) => boolean = perObject((statement) => {
  const { text, passage } = statement;
  const written = dayOf(passage.note.writtenMs);
  const prose = { ...statement, text: text.replace(/`[^`]*`|\S*[/_]\S*/g, " ") };
  const isDated =
    findDates(prose.text, written, contextOf(passage)).some(({ day }) => day <= written) ||
    /(?<![\w.:-])20[012]\d(?![\w.-]\w)/.test(prose.text);
  return isPast(statement) || says("gone", prose) || (isDated && !says("starting", statement));
});

/** The values of a statement, at their offsets in the file, outside link targets. */
export const valuesOf: (statement: Statement) => Value[] = perObject(({ text, start, passage }) =>
  readValues(text)
    .map((value) => ({ ...value, start: value.start + start, end: value.end + start }))
    .filter(
      (value) =>
        !passage.note.links.some(
          (link) => link.form !== "mention" && !link.target.includes("://") && overlaps(link, value),
        ),
    ),
);

const searchTextOf: (passage: Passage) => string = perObject(({ note, start, end }) =>
  note.text.slice(start, end).toLowerCase().replaceAll(",", ""),
);

export function findOccurrences(passage: Passage, wanted: Pick<Value, "text">): Occurrence[] {
  if (!searchTextOf(passage).includes(wanted.text.toLowerCase().replaceAll(",", "").replace(/s$/, ""))) return [];
  return statementsIn(passage).flatMap((statement) =>
    valuesOf(statement)
      .filter((value) => isSameValue(value, wanted))
      .map((value) => ({ statement, value })),
  );
}

/** A passage's title and main claim, as one text. */
export function headlineTextOf(passage: Passage): string {
  return [passage.title, ...headlinesOf(passage).map(({ text }) => text)].join(" ");
}
