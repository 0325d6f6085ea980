import { fold } from "@/lib/text/fold";
import type { Span } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";
import { weekdayNamesOf } from "./calendar";
import { leadingUnit, STOP_WORDS } from "./cues";
import { LANGUAGES } from "./languages";
import { stem } from "./words";

/** Only a value of the same shape can replace another. */
export type Shape = "number" | "time" | "date" | "weekday" | "code" | "word";

export type Value = Span & {
  text: string;
  shape: Shape;
  /** For a number: a known unit that follows it, by its English name. */
  unit: string | undefined;
  /** For a number: the stem of the word that it counts, as in "8 attempts". */
  counts: string | undefined;
};

const TOKEN =
  /\d+(?=\/[a-z])|[a-z\d#@](?:[a-z\d_./@+-]{0,200}[a-z\d])?(?::\d\d\b(?<=\b\d\d?:\d\d))?(?:,\d{3}\b(?<=\b\d{1,3},\d{3}))?/g;
const NUMBER = /^(v(?=\d))?(\d[\d.,]*)(-?[a-z]{1,9})?$/;

const WEEKDAYS = new Set(
  LANGUAGES.flatMap((language) => [...weekdayNamesOf(language).keys()]).flatMap((day) => [day, `${day}s`]),
);

function shapeOf(token: string): Shape {
  if (WEEKDAYS.has(token)) return "weekday";
  if (/^[a-z]+$/.test(token)) return "word";
  if (/^\d\d?:\d\d$/.test(token)) return "time";
  return /^\d{4}-\d\d-\d\d$/.test(token) ? "date" : "code";
}

/** The words, numbers and identifiers of a text. "30s" gives the number 30 with its unit. */
export function readValues(text: string): Value[] {
  const folded = fold(text);
  const valueAt = (start: number, end: number, shape: Shape, unit?: string, counts?: string): Value => ({
    start,
    end,
    text: text.slice(start, end),
    shape,
    unit,
    counts,
  });
  return matchesOf(folded, TOKEN).map(({ index, 0: token }) => {
    const number = NUMBER.exec(token);
    const suffix = number?.[3];
    if (!number || (suffix && !suffix.startsWith("-") && leadingUnit(suffix) === undefined))
      return valueAt(index, index + token.length, shapeOf(token));
    const end = index + token.length - (suffix?.length ?? 0);
    const following = folded.slice(end, end + 40).replace(/^[*`]{0,3}[ -]?/, "");
    const counted = /^[a-z]{3,}/.exec(following)?.[0];
    const counts = counted && !STOP_WORDS.has(counted) ? stem(counted) : undefined;
    return valueAt(index + (number[1]?.length ?? 0), end, "number", leadingUnit(following), counts);
  });
}

/** What two spellings of one value have in common. */
export function plainValue({ text }: Pick<Value, "text">): string {
  return fold(text).replace(/,(?=\d{3})|(?<=day)s$/g, "");
}

export function isSameValue(a: Pick<Value, "text">, b: Pick<Value, "text">): boolean {
  return a.text === b.text || plainValue(a) === plainValue(b);
}

/** A value that seldom stands twice in one note by chance. */
export function isDistinctive(value: Value): boolean {
  return value.shape !== "number" || value.text.length >= 4;
}

/** What is left of a name without its words: host names look alike, and so do channels and paths. */
function skeletonOf({ text }: Value): string {
  return [/^[#@]/, /\//, /[a-z]\.[a-z]/i, /^[^#@/.]*\d/].map((sign) => Number(sign.test(text))).join("");
}

/** Notations that each answer a question of their own: a hex id, a hash, an address, a range. */
const NOTATIONS = [
  /^0x[\da-f]+$/i,
  /^(?=.*[a-f])(?=.*\d)[\da-f]{7,40}$/i,
  /^\d{1,3}(?:\.\d{1,3}){3}$/,
  /^v?\d[\d.]*-v?\d[\d.]*$/i,
];

/** Whether two values could be rival answers to one question. */
export function areRivals(a: Value, b: Value): boolean {
  if (a.shape !== b.shape || a.shape === "word" || isSameValue(a, b)) return false;
  if (NOTATIONS.some((notation) => notation.test(a.text) !== notation.test(b.text))) return false;
  if (a.shape === "code") return skeletonOf(a) === skeletonOf(b);
  if (a.unit || b.unit) return a.unit === b.unit;
  return !a.counts || !b.counts || a.counts === b.counts || isDistinctive(a);
}

/** A number, a time, or a name that no ordinary word could be, such as eu-west-1, #ops or db.example. */
export function isPrecise({ shape, text }: Value): boolean {
  return shape !== "word" && (shape !== "code" || /\d|^[#@]|\w[._]\w{2}/.test(text));
}
