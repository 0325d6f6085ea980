import { type Cue, hasCue, opensWith, testForCues } from "@/lib/language/cues";
import { CLAUSE_BREAK, type Sentence, splitSentences } from "@/lib/language/sentences";
import { typeOf } from "@/lib/language/typed-values";
import { readValues } from "@/lib/language/values";
import { subjectWords } from "@/lib/language/words";
import { blanked, mergeSpans, type Span } from "@/lib/text/lines";
import { asksIn } from "./asks";
import { findAnnouncements, findCorrections } from "./corrections";
import { pastedIn } from "./pasted";
import { asksToRemember, isStanding, type Said, soundsLikeInstruction, soundsRepeated } from "./tone";

// All that the rules need to know of one message. It depends on the text alone and holds no word of it, so the transcript
// index keeps it, and no message is read twice.

/**
 * What a sentence does. One that "announces" gives a new value without the old. One that "stands" is put as a rule, and one
 * that "repeats" as something said before. One that "instructs" presses a demand, and one that "frames" has a word of `FRAMING`.
 */
export type SentenceMark =
  "corrects" | "announces" | "revokes" | "remembers" | "stands" | "repeats" | "instructs" | "frames";

/** Words that say how a thing is meant, and not what it is about. */
export const FRAMING: Cue[] = ["repeating", "remember", "insisting", "henceforth"];

export type Reading = {
  /** The sentences that the user put forward as their own. */
  sentences?: [start: number, end: number, ...marks: SentenceMark[]][];
  /** The clauses that ask for something. */
  asks?: [start: number, end: number][];
  /** It takes back the message before it. */
  retracts?: true;
};

/** A longer message is a document, whose sentences are not the user's answer to anything. */
const LONGEST_MESSAGE = 4000;
const QUOTED =
  /"[^"\n]{0,300}(?: [^" \n]{1,60}){2}[^"\n]{0,300}"|“[^”\n]{12,300}”|«[^»\n]{12,300}»|「[^」\n]{12,300}」/g;
const LASTING: SentenceMark[] = ["corrects", "revokes", "remembers"];
const SWAPS: Cue[] = ["rejectsNext", "rejectsPrevious", "changed", "now"];

export function withoutQuoted(text: string): string {
  return text.replace(QUOTED, (quoted) => " ".repeat(quoted.length));
}

/** "It is 5432, can you retry?" asserts its first half. */
function withoutClosingQuestion(sentence: Sentence): Sentence {
  const lastBreak = sentence.text.endsWith("?") && [...sentence.text.matchAll(CLAUSE_BREAK)].at(-1)?.index;
  if (!lastBreak || !opensWith("questionOpeners", sentence.text.slice(lastBreak), sentence.text)) return sentence;
  return { ...sentence, end: sentence.start + lastBreak, text: sentence.text.slice(0, lastBreak) };
}

/** An outburst of one word belongs with the sentence after it. */
function withOutbursts(sentences: Sentence[]): Span[] {
  const isOutburst = ({ text }: Sentence): boolean => /^\p{L}+[!.]+$/u.test(text) && subjectWords(text).size === 1;
  return mergeSpans(
    sentences.map((each) => ({ start: each.start, end: each.end + (isOutburst(each) ? 1 : -1), last: each.end })),
    (_, next) => ({ last: next.last }),
  ).map(({ start, last }) => ({ start, end: last }));
}

function marksOf(said: Said, next: Said | undefined): SentenceMark[] {
  const has = (cue: Cue): boolean => hasCue(cue, said.text, said.turn.text);
  const maySwap = SWAPS.some(has);
  const corrects = maySwap && findCorrections(said, next).length > 0;
  const frames = FRAMING.some(has);
  const isRepeated = soundsRepeated(said);
  const marks: (SentenceMark | false)[] = [
    corrects && "corrects",
    maySwap && !corrects && findAnnouncements(said).length > 0 && "announces",
    has("revoked") && "revokes",
    frames && asksToRemember(said) && "remembers",
    isStanding(said) && "stands",
    isRepeated && "repeats",
    (frames || isRepeated) && soundsLikeInstruction(said) && "instructs",
    frames && "frames",
  ];
  return marks.filter((mark) => mark !== false);
}

/** Leaves out questions, guesses, exceptions, pastes and other people's words. */
export function readMessage(message: string): Reading {
  const turn = { text: message };
  const opening: Reading = hasCue("retracts", message.slice(0, LONGEST_MESSAGE)) ? { retracts: true } : {};
  if (message.length > LONGEST_MESSAGE || hasCue("oneOff", message)) return opening;
  const spoken = withoutQuoted(blanked(message, pastedIn(message)));
  const all = splitSentences(spoken);
  const isMeant = ({ text }: Sentence): boolean => !hasCue("hypothetical", text, message);
  const stated = all
    .map(withoutClosingQuestion)
    .filter(({ text }) => !/[?？]["')]*$/.test(text) && !opensWith("questionOpeners", text, message))
    .filter(isMeant);
  const said = withOutbursts(stated).map((span): Said => ({ ...span, text: spoken.slice(span.start, span.end), turn }));
  return {
    ...opening,
    sentences: said.map((each, at) => [each.start, each.end, ...marksOf(each, said[at + 1])]),
    asks: all
      .filter(isMeant)
      .flatMap((each) => asksIn(each, message).map(({ start, end }): [number, number] => [start, end])),
  };
}

/** Whether a message still matters when it is no longer among the latest. */
export function isLasting({ sentences = [], retracts }: Reading): boolean {
  return retracts === true || sentences.some(([, , ...marks]) => marks.some((mark) => LASTING.includes(mark)));
}

const hasLastingCue = testForCues(["revoked", "remember", "retracts"]);
const hasSwapCue = testForCues(SWAPS);

/** False means that a message is not lasting. This is much quicker than reading it. */
export function mayLast(whole: string): boolean {
  const message = whole.slice(0, LONGEST_MESSAGE);
  if (hasLastingCue(message)) return true;
  return hasSwapCue(message) && readValues(message).filter((value) => typeOf(value, message) !== null).length >= 2;
}

export type Unread = { id: number; text: string; isLatest: boolean };

/** Null for an older message that cannot be lasting. */
export function readIfWanted({ text, isLatest }: Unread): Reading | null {
  return isLatest || mayLast(text) ? readMessage(text) : null;
}
