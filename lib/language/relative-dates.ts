import { perObject } from "@/lib/collections";
import { fold } from "@/lib/text/fold";
import { capitalised, escapeForPattern } from "@/lib/text/format";
import { overlaps, type Span } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";
import { addDays, addMonths, type Day, weekdayNamesOf, weekdayOf } from "./calendar";
import { findCues } from "./cues";
import type { Language } from "./language";
import { alternativesOf, anyOf, entriesOf, LANGUAGES, languagesOf, phrasesOf } from "./languages";

export type Precision = "day" | "week" | "month";

export type RelativeDate = Span & {
  language: Language;
  precision: Precision;
  /** "today" mostly means "at present", and "in 30 days" is often a duration. */
  form: "plain" | "present" | "duration";
  resolve: (written: Day) => Day;
};

type Reader = {
  pattern: RegExp;
  read: (groups: Record<string, string | undefined>) => Omit<RelativeDate, keyof Span | "language">;
};

const PERIODS = ["day", "week", "month"];

function meaningsOf(entries: string[], meaning: (names: string[], at: number) => string): Map<string, string> {
  return new Map(
    entries
      .map((entry) => entry.split("|"))
      .flatMap((names, at) => names.map((name): [string, string] => [name, meaning(names, at)])),
  );
}

/** ±1 is the nearest such weekday; 0 and ±7 mean that day of this, the next or the last calendar week. */
function toWeekday(written: Day, weekday: number, direction: number): Day {
  const gap = weekday - weekdayOf(written);
  if (Math.abs(direction) !== 1) return addDays(written, gap + direction);
  return addDays(written, direction * ((direction * gap + 7) % 7 || 7));
}

function offsetReader(language: Language, template: string, direction: number): Reader {
  const units = new Map(
    [...meaningsOf([...phrasesOf(language.units)], ([name = ""]) => name)].filter(
      ([name, unit]) => PERIODS.includes(unit) && name !== "d",
    ),
  );
  const numbers = meaningsOf(phrasesOf(language.numbers), (_, at) => String(at + 1));
  const weekdays = weekdayNamesOf(language);
  const slots: Record<string, string> = {
    "{n}": `(?<n>(?<![\\d.月월-])\\d{1,3}|${anyOf([...numbers.keys()])}) ?`,
    "{unit}": `(?<unit>${anyOf([...units.keys()].filter((name) => template.includes("{n}") || units.get(name) !== "day"))})`,
    "{weekday}": `(?<weekday>${anyOf([...weekdays.keys()])})`,
  };
  const source = template
    .split(/(\{\w+\})/)
    .map((part) => slots[part] ?? escapeForPattern(part).replaceAll(" ", " ?"))
    .join("");
  return {
    pattern: new RegExp(
      language.script ? source : `(?<![a-z\\d_-])${source.replaceAll(" ?", " ").replaceAll("  ", " ")}(?![a-z\\d_])`,
      "g",
    ),
    read: ({ n, unit = "", weekday }) => {
      if (weekday)
        return {
          precision: "day",
          form: "plain",
          resolve: (written) => toWeekday(written, weekdays.get(weekday) ?? 0, direction),
        };
      const steps = direction * Number(numbers.get(n ?? "") ?? n ?? 1);
      const form = direction === 0 ? "present" : n && direction > 0 ? "duration" : "plain";
      const period = units.get(unit);
      if (period === "month") return { precision: "month", form, resolve: (written) => addMonths(written, steps) };
      if (period === "week" && !n)
        return { precision: "week", form, resolve: (written) => toWeekday(written, 0, 7 * steps) };
      return { precision: "day", form, resolve: (written) => addDays(written, period === "week" ? 7 * steps : steps) };
    },
  };
}

const readersOf: (language: Language) => Reader[] = perObject((language) => {
  const pairs = (list: string): [string, number][] =>
    phrasesOf(list).map((entry) => [entry.replace(/=.*/, ""), Number(entry.replace(/.*=/, ""))]);
  const days = new Map(pairs(language.dayOffsets));
  const dayReader: Reader = {
    pattern: new RegExp(`(?<word>${anyOf([...days.keys()])})`, "g"),
    read: ({ word = "" }) => ({
      precision: "day",
      form: days.get(word) === 0 ? "present" : "plain",
      resolve: (written) => addDays(written, days.get(word) ?? 0),
    }),
  };
  return [
    dayReader,
    ...pairs(language.offsets).map(([template, direction]) => offsetReader(language, template, direction)),
  ];
});

/** Words such as "yesterday" and "in three weeks". Of two that overlap, the longer counts. */
export function findRelativeDates(text: string, context: string = text): RelativeDate[] {
  if (!mayHoldRelativeDate(text)) return [];
  const folded = fold(text);
  const found = languagesOf(text, context).flatMap((language) =>
    readersOf(language).flatMap(({ pattern, read }) =>
      matchesOf(folded, pattern).map(
        ({ index, 0: whole, groups = {} }): RelativeDate => ({
          start: index,
          end: index + whole.length,
          language,
          ...read(groups),
        }),
      ),
    ),
  );
  if (found.length === 0) return [];
  const taken: Span[] = findCues("notDates", text, context);
  return found
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .filter((date) => !taken.some((other) => overlaps(other, date)) && taken.push(date));
}

/** The words to put in a relative date's place. With no `written` day, they are kept and marked. */
export function spellOut(date: RelativeDate, text: string, written: Day | null): string {
  const [onDay = "{}", inWeek = "{}", inMonth = "{}", unknown = ""] = entriesOf(date.language.datePhrases);
  if (written === null) return `${text.slice(date.start, date.end)} (${unknown})`;
  const day = date.resolve(written);
  const before = fold(text.slice(0, date.start));
  const followsPreposition = new RegExp(`${anyOf(phrasesOf(date.language.prepositions))} $`).test(before);
  const phrase = { day: onDay, week: inWeek, month: inMonth }[date.precision];
  const words = (followsPreposition ? phrase.replace(/^[^{ ]+ /, "") : phrase).replace(
    "{}",
    date.precision === "month" ? day.slice(0, 7) : day,
  );
  return /^\p{Lu}/u.test(text.slice(date.start)) && before.trim() === "" ? capitalised(words) : words;
}

export function isMarkedUnknown(date: RelativeDate, text: string): boolean {
  return text.startsWith(` (${entriesOf(date.language.datePhrases)[3]})`, date.end);
}

/** Every relative date holds a day word, a period or a weekday. */
const SIGNS = new RegExp(
  alternativesOf(
    LANGUAGES.flatMap((language) => [
      ...phrasesOf(language.dayOffsets).map((entry) => entry.replace(/=.*/, "")),
      ...phrasesOf(language.units)
        .filter((entry) => PERIODS.includes(entry.replace(/\|.*/, "")))
        .flatMap((entry) => entry.split("|")),
      ...weekdayNamesOf(language).keys(),
    ]).filter((word) => word !== "d"),
    (word) => (/[a-z]$/.test(word) ? "\\b" : ""),
  ),
);

/** A cheap test for a whole note: false means that `findRelativeDates` would find nothing in it. */
export function mayHoldRelativeDate(text: string): boolean {
  return SIGNS.test(fold(text));
}
