import { CJK, fold } from "@/lib/text/fold";
import type { Span } from "@/lib/text/lines";
import { de } from "./de";
import { en } from "./en";
import { es } from "./es";
import { fr } from "./fr";
import { ja } from "./ja";
import { ko } from "./ko";
import type { Language } from "./language";
import { pt } from "./pt";
import { zh } from "./zh";

const LANGUAGES: Language[] = [en, es, pt, fr, de, zh, ja, ko];

export type Cue = keyof Language;

const LETTER = `[^\\P{L}${CJK}]`;
const IS_LETTER = new RegExp(LETTER, "u");

function phrasesOf(list: string): string[] {
  return fold(list)
    .split(",")
    .map((phrase) => phrase.trim().replace(/\s+/g, " "))
    .filter(Boolean);
}

/** Matches whole words, except in scripts that put no spaces between them. */
function patternOf(phrases: string[]): RegExp {
  const alternatives = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => {
      const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
      const open = IS_LETTER.test(phrase.charAt(0)) ? "(?<![a-z\\d_-])" : "";
      return open + literal + (IS_LETTER.test(phrase.slice(-1)) ? "(?![a-z\\d_])" : "");
    });
  return new RegExp(alternatives.join("|") || "(?!)", "g");
}

type Compiled = { stopWords: Set<string>; isSpaced: boolean; patterns: Map<Cue, RegExp> };

const COMPILED: Compiled[] = LANGUAGES.map((language) => ({
  stopWords: new Set(phrasesOf(language.stopWords)),
  isSpaced: IS_LETTER.test(language.stopWords),
  patterns: new Map(Object.entries(language).map(([cue, list]) => [cue as Cue, patternOf(phrasesOf(list))])),
}));

export const STOP_WORDS: Set<string> = new Set(COMPILED.flatMap(({ stopWords }) => [...stopWords]));

/**
 * The languages that a text may be in, told by their stop words. Spanish "no" rejects a value and English "no" does
 * not, so cues must not leak between languages that share an alphabet.
 */
function languagesOf(folded: string): Compiled[] {
  const words = folded.match(/[a-z]+/g) ?? [];
  const scores = COMPILED.map(({ stopWords }) => words.filter((word) => stopWords.has(word)).length);
  const best = Math.max(...scores);
  const isEnglish = scores[0] === best;
  return COMPILED.filter(({ isSpaced }, at) => !isSpaced || (isEnglish ? at === 0 : scores[at] === best));
}

/** Where a text holds a cue. `context` is a longer text by which to tell the language. */
export function findCues(cue: Cue, text: string, context: string = text): Span[] {
  const folded = fold(text);
  return languagesOf(context === text ? folded : fold(context))
    .flatMap(({ patterns }) => [...folded.matchAll(patterns.get(cue) as RegExp)])
    .map(({ index, 0: phrase }) => ({ start: index, end: index + phrase.length }))
    .sort((a, b) => a.start - b.start);
}

export function hasCue(cue: Cue, text: string, context: string = text): boolean {
  return findCues(cue, text, context).length > 0;
}

export function opensWith(cue: Cue, text: string, context: string = text): boolean {
  const start = findCues(cue, text, context)[0]?.start;
  return start !== undefined && !/[\p{L}\d]/u.test(text.slice(0, start));
}

/** For a heading or a name, which is too short to tell its language by. */
export function hasCueInAnyLanguage(cue: Cue, text: string): boolean {
  const folded = fold(text);
  return COMPILED.some(({ patterns }) => folded.search(patterns.get(cue) as RegExp) >= 0);
}

type Vocabulary = { pattern: RegExp; meanings: Map<string, string> };

function vocabularyOf(cue: Cue): Vocabulary {
  const entries = LANGUAGES.flatMap((language) => phrasesOf(language[cue])).map((entry) => entry.split("|"));
  const meanings = new Map(entries.flatMap((names) => names.map((name): [string, string] => [name, names[0] ?? name])));
  return { pattern: patternOf([...meanings.keys()]), meanings };
}

const UNITS = vocabularyOf("units");
const ENVIRONMENTS = vocabularyOf("environments");

/** The unit that a text opens with, by its English name. */
export function leadingUnit(text: string): string | undefined {
  const [match] = fold(text.slice(0, 24)).matchAll(UNITS.pattern);
  return match?.index === 0 ? UNITS.meanings.get(match[0]) : undefined;
}

/** The environments that a text names, by their English names. */
export function environmentsIn(text: string): Set<string> {
  const names = fold(text).replace(/[-_]/g, " ").match(ENVIRONMENTS.pattern) ?? [];
  return new Set(names.map((name) => ENVIRONMENTS.meanings.get(name) ?? name));
}
