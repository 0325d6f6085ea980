import { groupBy, perLatestText, perText } from "@/lib/collections";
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
const CACHED_TEXTS = 20_000;

export function entriesOf(list: string): string[] {
  return list
    .split(",")
    .map((entry) => entry.trim().replace(/\s+/g, " "))
    .filter(Boolean);
}

export function phrasesOf(list: string): string[] {
  return entriesOf(fold(list));
}

/** Alternatives, each followed by its `endOf`. They share their first letters, or each would be tried at every character. */
export function alternativesOf(phrases: string[], endOf: (phrase: string) => string): string {
  return [...groupBy(phrases, ([first = ""]) => first)]
    .map(([first, some]) => {
      const rests = some.map((phrase) => escapeForPattern(phrase.slice(first.length)) + endOf(phrase));
      return `${escapeForPattern(first)}(?:${rests.join("|")})`;
    })
    .join("|");
}

/** A pattern's source that matches whole words, except in scripts that put no spaces between them. */
export function anyOf(phrases: string[]): string {
  const longestFirst = phrases.toSorted((a, b) => b.length - a.length);
  // One look behind for all phrases: one for each would be tried in turn at every character.
  const alternatives = [...groupBy(longestFirst, (phrase) => IS_LETTER.test(phrase.charAt(0)))].map(
    ([isWord, some]) => {
      const ended = alternativesOf(some, (phrase) => (IS_LETTER.test(phrase.slice(-1)) ? "(?![a-z\\d_])" : ""));
      return `${isWord ? "(?<![a-z\\d_-])" : ""}(?:${ended})`;
    },
  );
  return `(?:${alternatives.join("|") || "(?!)"})`;
}

const ALPHABETIC = LANGUAGES.filter(({ script }) => script === "");
/** Each language by its place in `ALPHABETIC`. */
const USERS_OF_STOP_WORD = new Map<string, number[]>();
for (const [place, language] of ALPHABETIC.entries())
  for (const word of new Set(phrasesOf(language.stopWords)))
    USERS_OF_STOP_WORD.set(word, [...(USERS_OF_STOP_WORD.get(word) ?? []), place]);
const SCRIPTS = LANGUAGES.filter(({ script }) => script !== "").map((language) => ({
  language,
  sign: new RegExp(`[${language.script}]`, "u"),
}));

/** `scores` counts the stop words of each alphabetic language. `isUniform`: no part of the text can lead in another. */
type Detection = { languages: Language[]; scores: number[]; isUniform: boolean };

const detectIn: (opening: string) => Detection = perText((opening) => {
  const sample = opening.replace(LABELS, " ");
  const scores = ALPHABETIC.map(() => 0);
  let stopWords = 0;
  for (const word of fold(sample).match(/[a-z]+/g) ?? []) {
    const users = USERS_OF_STOP_WORD.get(word);
    if (!users) continue;
    stopWords++;
    for (const place of users) scores[place] = (scores[place] ?? 0) + 1;
  }
  const best = Math.max(...scores);
  const tied = ALPHABETIC.filter((_, place) => scores[place] === best);
  const byScript = /[\u0080-\uFFFF]/.test(sample) && SCRIPTS.find(({ sign }) => sign.test(sample));
  const languages = [...(byScript ? [byScript.language] : []), ...(tied[0] === en ? [en] : tied)];
  return { languages, scores, isUniform: !byScript && opening.length < SAMPLE_LENGTH && stopWords - best < CLEAR_LEAD };
}, CACHED_TEXTS);

function detect(text: string): Detection {
  return detectIn(text.slice(0, SAMPLE_LENGTH));
}

const detectOwn: (text: string) => Detection = perLatestText(detect);
const detectAround: (context: string) => Detection = perLatestText(detect);

/**
 * The languages that a text may be in, the likeliest first. Spanish "no" rejects a value and English "no" does not,
 * so cues must not leak between languages. `context` is a longer text, which decides where this one is too short.
 */
export function languagesOf(text: string, context: string = text): Language[] {
  if (context === text) return detectOwn(text).languages;
  const around = detectAround(context);
  if (around.isUniform && context.includes(text)) return around.languages;
  const own = detectOwn(text);
  if (own.languages.length === 1 && around.languages.length === 1 && own.languages[0] === around.languages[0])
    return own.languages;
  const scoreOf = ({ languages }: Detection): number =>
    Math.max(...languages.map((language) => own.scores[ALPHABETIC.indexOf(language)] ?? 0));
  // Neighbouring languages share many stop words, so a sentence must differ clearly from its surroundings.
  return own.languages[0]?.script || scoreOf(own) - scoreOf(around) >= CLEAR_LEAD ? own.languages : around.languages;
}

/** Only English has cues enough for the lack of one to mean anything. */
export function isEnglish(text: string): boolean {
  return languagesOf(text).every((language) => language === en);
}

/** In Japanese and Korean a negation follows what it denies. */
export function negationFollows(text: string): boolean {
  return /[\p{Script=Hiragana}\p{Script=Hangul}]/u.test(text);
}
