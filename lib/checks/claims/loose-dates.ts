import { perObject } from "@/lib/collections";
import { LIMITS } from "@/lib/contract/limits";
import type { CheckInput } from "@/lib/drafts/check";
import { spliceIn } from "@/lib/drafts/statement-edits";
import { type NoteOrigin, writtenAt } from "@/lib/drafts/timing";
import type { Replace } from "@/lib/edits/edit";
import { findDates } from "@/lib/language/absolute-dates";
import { type Day, dayOf } from "@/lib/language/calendar";
import {
  findRelativeDates,
  isMarkedUnknown,
  mayHoldRelativeDate,
  type RelativeDate,
  spellOut,
} from "@/lib/language/relative-dates";
import { opensSection } from "@/lib/markdown/lines";
import { parseMarkdown } from "@/lib/markdown/parse";
import type { Passage } from "@/lib/memory/passages";
import { textOf } from "@/lib/memory/passages";
import { stemOf } from "@/lib/memory/paths";
import { contextOf, type Statement, says } from "@/lib/memory/statements";
import { fold } from "@/lib/text/fold";
import { lineAround, overlapping } from "@/lib/text/lines";

/** A relative date that a reader would misread today. `written` is null where its day cannot be told. */
export type LooseDate = { statement: Statement; date: RelativeDate; words: string; written: Day | null };

const QUOTED =
  /`[^`]*`|"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」|『[^』]*』|(?<!\w)'[^']{1,60}'(?!\w)|\*[^*\s][^*]{0,30}\*(?!\*)(?<!\*\*[^*]*\*)|(?<![^\s`"”“»」』*'])\S*[/=_]\S*/g;
/** In a long sentence, the event is seldom what "today" belongs to. */
const SHORT_SENTENCE = 160;
const DATED = /20\d\d[-_]\d\d/;
/** The rest of a word with a hyphen, or of a link's label. */
const REST_OF_NAME = /^-\p{L}|^[^[\]]{0,200}\]\(/u;
/** "Landed in a day" tells how long it took. */
const PAST_VERB = /\p{Ll}{3}ed\b/u;

function tellsOfEvent(statement: Statement): boolean {
  return (["changed", "finished", "gone", "future"] as const).some((cue) => says(cue, statement));
}

/** "Today" names a day only beside an event, and "in 3 days" only where it is no rule about durations. */
function namesADay(
  date: RelativeDate,
  statement: Statement,
  origin: NoteOrigin | null,
  { conversations }: CheckInput,
): boolean {
  const isDated = origin !== null;
  if (date.form === "present")
    return (
      (tellsOfEvent(statement) || says("deadlines", statement)) &&
      isDated &&
      statement.text.length <= SHORT_SENTENCE &&
      !says("habitual", statement) &&
      statement.part !== "how"
    );
  const words = fold(statement.text.slice(date.start, date.end));
  if (origin?.session && conversations.saidIn(origin.session).some(({ text }) => fold(text).includes(words)))
    return true;
  const isNews = statement.passage.note.type === "project" && !PAST_VERB.test(statement.text.slice(0, date.start));
  return !says("habitual", statement) && (date.form === "plain" || says("future", statement) || isNews);
}

/** Whether a date stands earlier in the statement's paragraph, or in the heading above it. */
function isUnderADate({ passage, start }: Statement): boolean {
  const from = passage.isWholeNote ? passage.note.frontmatter.bodyStart : passage.start;
  const { text } = passage.note;
  const near = { start: Math.max(from, start - LIMITS.sentenceLength), end: start };
  const above = overlapping(parseMarkdown(text).blocks, near).findLast(opensSection);
  const [heading, before] = [above ? text.slice(above.start, above.end) : passage.title, text.slice(near.start, start)];
  return DATED.test(`${heading} ${before.split(/\n\s*\n/).at(-1)}`);
}

export function isDatedByName({ note }: Passage): boolean {
  return DATED.test(stemOf(note.path));
}

const mayHoldAny: (passage: Passage) => boolean = perObject((passage) => mayHoldRelativeDate(textOf(passage)));

function proseOf({ text }: Statement): string {
  return text.replace(QUOTED, (quoted) =>
    /\P{ASCII}/u.test(quoted) && /[/=_]/.test(quoted) ? quoted : " ".repeat(quoted.length),
  );
}

/** Words that someone said stay as they were said, also where the quotation runs over several sentences. */
function isInQuotation({ passage: { note }, start }: Statement, date: RelativeDate): boolean {
  const at = start + date.start;
  return note.text.slice(lineAround(note.text, at).start, at).split('"').length % 2 === 0;
}

function relativeDatesIn(statement: Statement): RelativeDate[] {
  const { text, passage, part } = statement;
  const mayHold = part !== "code" && mayHoldAny(passage) && mayHoldRelativeDate(text);
  const isPartOfName = ({ end }: RelativeDate): boolean => REST_OF_NAME.test(text.slice(end));
  return (mayHold ? findRelativeDates(proseOf(statement), contextOf(passage)) : []).filter(
    (date) => !isPartOfName(date) && (part === "description" || !isInQuotation(statement, date)),
  );
}

export function hasRelativeDate(statement: Statement): boolean {
  return relativeDatesIn(statement).length > 0;
}

export function looseDatesIn(statement: Statement, input: CheckInput): LooseDate[] {
  const { text, passage } = statement;
  const dates = relativeDatesIn(statement);
  // A log named by its day, or a sentence with a date in it, anchors its own words.
  if (
    dates.length === 0 ||
    isDatedByName(passage) ||
    findDates(proseOf(statement), dayOf(passage.note.writtenMs), contextOf(passage)).length > 0
  )
    return [];
  // "Today" set against another day is a rule ("ships today, or else tomorrow"); a capital marks a label.
  const isContrast = dates.some(({ form }) => form === "present") && dates.length > 1 && !tellsOfEvent(statement);
  const isLabel = ({ start }: RelativeDate): boolean =>
    /^\p{Lu}/u.test(text.slice(start)) && /\p{Ll},? $/u.test(text.slice(0, start));
  if (isContrast || dates.some(isLabel)) return [];
  const origin = writtenAt(statement, input);
  // Notes are appended to, so a note's date says nothing of a paragraph that has a date of its own.
  if (isUnderADate(statement)) return [];
  // With no date to offer, a row is only worth it for news. A day in a rule is mostly any day.
  if (!origin && ["feedback", "user"].includes(passage.note.type ?? "")) return [];
  return dates
    .filter((date) => !isMarkedUnknown(date, text) && namesADay(date, statement, origin, input))
    .map((date) => ({
      statement,
      date,
      words: text.slice(date.start, date.end),
      written: origin && dayOf(origin.time),
    }));
}

export function spellingOut({ statement, date, written }: LooseDate): Replace {
  return spliceIn(statement, { ...date, text: spellOut(date, statement.text, written) });
}
