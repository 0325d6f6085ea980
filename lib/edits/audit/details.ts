import { perText, unique } from "@/lib/collections";
import { findDates, IN_A_LEAP_YEAR } from "@/lib/language/absolute-dates";
import { monthNamesOf } from "@/lib/language/calendar";
import { LANGUAGES } from "@/lib/language/languages";
import { fold } from "@/lib/text/fold";
import { keptWords } from "@/lib/text/kept-results";
import { applySplices, type Span } from "@/lib/text/lines";
import { factsIn, literalsAmong, literalWordsIn } from "@/lib/text/literals";
import { matchesOf } from "@/lib/text/matches";

// A detail is a hash, number, name, path or address, or a whole date or version: "2026" alone tells the reader nothing.

const ISO_DAY = /(?<!\d)20\d\d-\d\d-\d\d(?!\d)/;
const OTHER_DAY = /(?<![\w./-])(?:20\d\d[/.]\d\d?[/.]\d\d?|\d\d?[./]\d\d?[./]20\d\d)(?!\d)/;
const VERSION = /(?<![\w.])v?\d{1,9}(?:\.\d{1,9}){1,8}(?:\.x\b|-(?:alpha|beta|rc|pre|dev)[.\d]{0,9}\b)?/;
const WHOLE = new RegExp([ISO_DAY, OTHER_DAY, VERSION].map(({ source }) => source).join("|"), "gi");
/** The same where it is no part of a longer name or address. */
const WHOLE_ALONE = new RegExp(`^([^\\w\\n]{0,9})(?:${WHOLE.source})(?![\\w/]|[.-]\\w)`, "gim");

/** A day of a month, with the word on either side of it. Reading dates is slow, so it is done only near a month's name. */
const DAY_NUMBER =
  /\b(?=\d)(?<=(?:(\p{L}{3,10})\.? )?)\d\d?(?![\d:])(?:st|nd|rd|th|er|º|\.)?(?=(?: ?([月월])| (?:de |of )?(\p{L}{3,10}))?)/gu;
const MONTHS = new Set(LANGUAGES.flatMap((language) => [...monthNamesOf(language).keys()]));
const isMonth: (word: string) => boolean = perText((word) => MONTHS.has(fold(word)), 100_000);
const DATE_REACH = 32;
const CACHED_DETAILS = 100_000;

function findSpeltDates(text: string): Span[] {
  const dates: Span[] = [];
  for (const { index, 1: before, 2: sign, 3: after } of matchesOf(text, DAY_NUMBER)) {
    if (index < (dates.at(-1)?.end ?? 0) || !(sign || (before && isMonth(before)) || (after && isMonth(after))))
      continue;
    const from = Math.max(dates.at(-1)?.end ?? 0, index - DATE_REACH);
    const date = findDates(text.slice(from, index + DATE_REACH), IN_A_LEAP_YEAR, text).find(
      ({ start, end }) => from + start <= index && index < from + end,
    );
    if (date) dates.push({ start: from + date.start, end: from + date.end });
  }
  return dates;
}

export const detailsIn: (text: string) => string[] = keptWords("details", (text) => {
  const facts = factsIn(text);
  const dates = findSpeltDates(facts);
  const gaps = dates.map((date) => ({ ...date, text: " " }));
  const words = literalWordsIn(applySplices(facts, gaps));
  return unique([
    ...dates.map(({ start, end }) => facts.slice(start, end).replace(/\.$/, "")),
    ...(words.match(WHOLE) ?? []),
    ...literalsAmong(words.replace(WHOLE_ALONE, "$1")).flat(),
  ]);
});

/** A detail as it is compared: one day has many spellings, and a version may do without its "v". */
const keyOfWhole: (detail: string) => string = perText((detail) => {
  const [date] = /20\d\d/.test(detail) && !ISO_DAY.test(detail) ? findDates(detail, IN_A_LEAP_YEAR) : [];
  return date?.start === 0 && date.end === detail.length ? date.day : detail.replace(/^v(?=\d+\.\d)/i, "");
}, CACHED_DETAILS);

export function keyOf(detail: string): string {
  return /^v?\d+[./年년]| |[月월]/i.test(detail) ? keyOfWhole(detail) : detail;
}

/** What every text has, as it is spelt, that holds a key. An address may have a mask in place of its password. */
export function signOf(key: string): string {
  return /^20\d\d(?=-\d\d-\d\d$)|^[^[]*/.exec(key)?.[0] ?? "";
}

/** The keys that some details keep in the store. A release candidate still names its version. */
export function keysOf(details: string[]): Set<string> {
  const keys = new Set<string>();
  for (const detail of details) {
    const key = keyOf(detail);
    keys.add(key);
    const [version] = /^\d+(?:\.\d+)+(?=-)/.exec(key) ?? [];
    if (version) keys.add(version);
  }
  return keys;
}

function isPartOf(whole: string, part: string): boolean {
  const at = whole === part ? -1 : whole.indexOf(part);
  if (at < 0) return false;
  const around = whole.charAt(at - 1) + whole.charAt(at + part.length);
  return !(/^\d+$/.test(part) ? /\d/ : /\w/).test(around);
}

/** A lost address needs no second entry for the number inside it. */
export function withoutParts(details: string[]): string[] {
  const larger = details.filter((detail) => /[A-Za-z/:.]/.test(detail));
  return details.filter((detail) => !larger.some((other) => isPartOf(other, detail)));
}
