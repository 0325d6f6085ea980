import type { Turn } from "@/lib/contract";
import { findCues, hasCue, opensWith, STOP_WORDS } from "@/lib/language/cues";
import { markFences } from "@/lib/memory/code";
import { fold } from "@/lib/text/fold";
import { type Span, splitLines } from "@/lib/text/lines";
import { type Sentence, splitSentences } from "@/lib/text/sentences";
import { topicWords } from "@/lib/text/words";
import { isSameValue, readValues, type Value } from "./values";

/** The user put one value in the place of another. */
export type Correction = {
  turn: Turn;
  sentence: Sentence;
  old: Value;
  fresh: Value;
  /** The words that say what the value is of. Empty for a bare "no, 5432 not 5433". */
  subject: string;
};

/** A longer message is a document or a paste, whose sentences are not the user's answer to anything. */
const LONGEST_MESSAGE = 4000;
const PASTED_LINE =
  /^\s*(?:>|\$ |\[?\d{4}-\d\d-\d\d[T ]\d|\[?\d\d:\d\d:\d\d|\[?(?:ERROR|WARN|INFO|DEBUG|FATAL|FAIL)|\w*(?:error|exception|warning)\b[^:\n]{0,20}:|at \S+ \(|\/\/|[{}])/i;
const QUOTED = /"[^"\n]{0,300} [^"\n]{0,300}"|“[^”\n]{0,300}”|«[^»\n]{0,300}»|「[^」\n]{0,300}」/g;
const CLAUSE_BREAK = /[,;:，；、](?!\d)|\s[-—–]\s/g;

/** The sentences that a user asserts: no questions, guesses, exceptions, pasted lines or other people's words. */
export function assertions(turn: Turn): Sentence[] {
  if (turn.text.length > LONGEST_MESSAGE || hasCue("oneOff", turn.text)) return [];
  const lines = splitLines(turn.text);
  const fenced = markFences(lines);
  const blank = (text: string): string => " ".repeat(text.length - 1).concat("\n");
  const own = lines.map((line, at) => (fenced[at] || PASTED_LINE.test(line) ? blank(line) : line)).join("");
  return splitSentences(own.replace(QUOTED, (quoted) => " ".repeat(quoted.length))).filter(
    ({ text }) =>
      !/[?？]["')]*$/.test(text) &&
      !opensWith("questionOpeners", text, turn.text) &&
      !hasCue("hypothetical", text, turn.text),
  );
}

/** The value that a cue rejects: the first that is more than a word, within a few words and the same clause. */
function rejectedBy(cue: Span, values: Value[], text: string, direction: "next" | "previous"): Value | undefined {
  const ordered =
    direction === "next"
      ? values.filter(({ start }) => start >= cue.end)
      : values.filter(({ end }) => end <= cue.start).reverse();
  const near = ordered.slice(0, 4).filter((value) => {
    const between = text.slice(Math.min(cue.end, value.end), Math.max(cue.start, value.start));
    return between.length <= 24 && between.search(CLAUSE_BREAK) < 0;
  });
  const content = near.filter((value) => !STOP_WORDS.has(fold(value.text))).slice(0, 2);
  return content.find(({ shape }) => shape !== "word") ?? content[0];
}

function replacementFor(old: Value, cue: Span, values: Value[], prefersLater: boolean): Value | undefined {
  const rivals = values.filter(
    (value) => value.shape === old.shape && !isSameValue(value, old) && !STOP_WORDS.has(fold(value.text)),
  );
  const earlier = rivals.findLast(({ end }) => end <= Math.min(cue.start, old.start));
  const later = rivals.find(({ start }) => start >= Math.max(cue.end, old.end));
  // Among plain words, only the one right beside the cue is evidently the other half of the pair.
  if (old.shape === "word") return earlier && cue.start - earlier.end <= 2 ? earlier : undefined;
  return prefersLater ? (later ?? earlier) : (earlier ?? later);
}

/** The clauses that hold the two values, less the values; or the clause before, if these name nothing. */
function subjectOf(text: string, pair: Value[], cue: Span, context: string): string {
  let rest = text;
  for (const { start, end } of [...pair, cue, ...findCues("changed", text, context)]) {
    rest = rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end);
  }
  const breaks = [0, ...[...text.matchAll(CLAUSE_BREAK)].map(({ index }) => index), text.length];
  const first = Math.min(...pair.map(({ start }) => start));
  const last = Math.max(...pair.map(({ end }) => end));
  const clauseStart = breaks.findLast((at) => at <= first) ?? 0;
  const clauseEnd = breaks.find((at) => at >= last) ?? text.length;
  const candidates = [rest.slice(clauseStart, last), rest.slice(clauseStart, clauseEnd), rest.slice(0, clauseEnd)];
  return candidates.find((words) => topicWords(words).size > 0) ?? "";
}

function correctionsIn(turn: Turn, sentence: Sentence): Correction[] {
  const { text } = sentence;
  const values = readValues(text);
  const arrows = [...text.matchAll(/->|→/g)].map(({ index, 0: arrow }) => ({
    start: index,
    end: index + arrow.length,
  }));
  const isChange = hasCue("changed", text, turn.text);
  const cues = [
    ...findCues("rejectsNext", text, turn.text).map((cue) => ({
      cue,
      direction: "next" as const,
      prefersLater: false,
    })),
    ...(isChange ? findCues("from", text, turn.text) : []).map((cue) => ({
      cue,
      direction: "next" as const,
      prefersLater: true,
    })),
    ...[...findCues("rejectsPrevious", text, turn.text), ...(isChange ? arrows : [])].map((cue) => ({
      cue,
      direction: "previous" as const,
      prefersLater: true,
    })),
  ];
  return cues.flatMap(({ cue, direction, prefersLater }) => {
    const old = rejectedBy(cue, values, text, direction);
    const fresh = old && replacementFor(old, cue, values, prefersLater);
    if (!old || !fresh || (old.unit && fresh.unit && old.unit !== fresh.unit)) return [];
    return [{ turn, sentence, old, fresh, subject: subjectOf(text, [old, fresh], cue, turn.text) }];
  });
}

export function findCorrections(said: Turn[]): Correction[] {
  return said.flatMap((turn) => assertions(turn).flatMap((sentence) => correctionsIn(turn, sentence)));
}
