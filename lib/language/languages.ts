import { CJK, fold } from "@/lib/text/fold";
import { escapeForPattern } from "@/lib/text/format";
import { de } from "./de";
import { en } from "./en";
import { es } from "./es";
import { fr } from "./fr";
import { ja } from "./ja";
import { ko } from "./ko";
import type { Language } from "./language";
import { pt } from "./pt";
import { zh } from "./zh";

/** Where a text fits several equally, the earlier wins: Japanese holds Chinese characters too. */
export const LANGUAGES: Language[] = [en, es, pt, fr, de, ja, ko, zh];

const IS_LETTER = new RegExp(`[^\\P{L}${CJK}]`, "u");
/** Claude writes these labels in English, whatever the language of the note. */
const LABELS = /\*\*(?:Why|How to apply):?\*\*|`[^`\n]*`/g;
const SAMPLE_LENGTH = 1500;
const CLEAR_LEAD = 3;
const CACHED_TEXTS = 2000;

export function entriesOf(list: string): string[] {
  return list
    .split(",")
    .map((entry) => entry.trim().replace(/\s+/g, " "))
    .filter(Boolean);
}

export function phrasesOf(list: string): string[] {
  return entriesOf(fold(list));
}

/** A pattern's source that matches whole words, except in scripts that put no spaces between them. */
export function anyOf(phrases: string[]): string {
  const alternatives = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => {
      const open = IS_LETTER.test(phrase.charAt(0)) ? "(?<![a-z\\d_-])" : "";
      return open + escapeForPattern(phrase) + (IS_LETTER.test(phrase.slice(-1)) ? "(?![a-z\\d_])" : "");
    });
  return `(?:${alternatives.join("|") || "(?!)"})`;
}

const ALPHABETIC = LANGUAGES.filter(({ script }) => script === "").map((language) => ({
  language,
  stopWords: new Set(phrasesOf(language.stopWords)),
}));
const SCRIPTS = LANGUAGES.filter(({ script }) => script !== "").map((language) => ({
  language,
  sign: new RegExp(`[${language.script}]`, "u"),
}));

/** `scores` counts the stop words of each alphabetic language. */
type Detection = { languages: Language[]; scores: Map<Language, number> };

const detected = new Map<string, Detection>();

function detect(text: string): Detection {
  const known = detected.get(text);
  if (known) return known;
  const sample = text.slice(0, SAMPLE_LENGTH).replace(LABELS, " ");
  const words = fold(sample).match(/[a-z]+/g) ?? [];
  const scores = ALPHABETIC.map(({ stopWords }) => words.filter((word) => stopWords.has(word)).length);
  const score = Math.max(...scores);
  const tied = ALPHABETIC.filter((_, at) => scores[at] === score).map(({ language }) => language);
  const byScript = SCRIPTS.filter(({ sign }) => sign.test(sample))
    .slice(0, 1)
    .map(({ language }) => language);
  const result = {
    languages: [...byScript, ...(tied[0] === en ? [en] : tied)],
    scores: new Map(ALPHABETIC.map(({ language }, at) => [language, scores[at] ?? 0])),
  };
  if (detected.size > CACHED_TEXTS) detected.clear();
  detected.set(text, result);
  return result;
}

/**
 * The languages that a text may be in, the likeliest first. Spanish "no" rejects a value and English "no" does not,
 * so cues must not leak between languages. `context` is a longer text, which decides where this one is too short.
 */
export function languagesOf(text: string, context: string = text): Language[] {
  const [own, around] = [detect(text), detect(context)];
  const scoreOf = ({ languages }: Detection): number =>
    Math.max(...languages.map((language) => own.scores.get(language) ?? 0));
  // Neighbouring languages share many stop words, so a sentence must differ clearly from its surroundings.
  return own.languages[0]?.script || scoreOf(own) - scoreOf(around) >= CLEAR_LEAD ? own.languages : around.languages;
}

/** In Japanese and Korean a negation follows what it denies. */
export function negationFollows(text: string): boolean {
  return /[\p{Script=Hiragana}\p{Script=Hangul}]/u.test(text);
}
