import { once, perObject } from "@/lib/collections";
import { fold } from "@/lib/text/fold";
import { applySplices, mergeSpans, type Span } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";
import type { Language } from "./language";
import { anyOf, LANGUAGES, languagesOf, phrasesOf } from "./languages";

export type Cue = keyof Language;

export const STOP_WORDS: Set<string> = new Set(LANGUAGES.flatMap(({ stopWords }) => phrasesOf(stopWords)));

const patternsOf: (language: Language) => Partial<Record<Cue, RegExp>> = perObject(() => ({}));

function patternOf(language: Language, cue: Cue): RegExp {
  const patterns = patternsOf(language);
  patterns[cue] ??= new RegExp(anyOf(phrasesOf(language[cue])), "g");
  return patterns[cue];
}

function findIn(languages: Language[], cue: Cue, text: string): Span[] {
  const folded = fold(text);
  const spans: Span[] = [];
  for (const language of languages)
    for (const match of matchesOf(folded, patternOf(language, cue)))
      spans.push({ start: match.index, end: match.index + match[0].length });
  return languages.length > 1 ? spans.sort((a, b) => a.start - b.start) : spans;
}

/** Where the first cue starts, or -1. */
function firstIn(languages: Language[], cue: Cue, text: string): number {
  const folded = fold(text);
  let first = -1;
  for (let at = 0; at < languages.length; at++) {
    const start = folded.search(patternOf(languages[at] as Language, cue));
    if (start >= 0 && (first < 0 || start < first)) first = start;
  }
  return first;
}

/** Where a text holds a cue. `context` is a longer text by which to tell the language. */
export function findCues(cue: Cue, text: string, context: string = text): Span[] {
  return findIn(languagesOf(text, context), cue, text);
}

export function hasCue(cue: Cue, text: string, context: string = text): boolean {
  return firstIn(languagesOf(text, context), cue, text) >= 0;
}

export function opensWith(cue: Cue, text: string, context: string = text): boolean {
  const start = firstIn(languagesOf(text, context), cue, text);
  return start >= 0 && !/[\p{L}\d]/u.test(text.slice(0, start));
}

/** For a heading or a name, which is too short to tell its language by. */
export function findCuesInAnyLanguage(cue: Cue, text: string): Span[] {
  return findIn(LANGUAGES, cue, text);
}

export function hasCueInAnyLanguage(cue: Cue, text: string): boolean {
  return firstIn(LANGUAGES, cue, text) >= 0;
}

/** A quick first test, in one pass, for any of some cues in any language. */
export function testForCues(cues: Cue[]): (text: string) => boolean {
  const pattern = once(
    () => new RegExp(anyOf(LANGUAGES.flatMap((language) => cues.flatMap((cue) => phrasesOf(language[cue]))))),
  );
  return (text) => pattern().test(fold(text));
}

/** The text with these cues blanked out. Offsets hold. */
export function withoutCues(cues: Cue[], text: string, context: string = text): string {
  const spans = mergeSpans(cues.flatMap((cue) => findCues(cue, text, context)));
  return applySplices(
    text,
    spans.map((span) => ({ ...span, text: " ".repeat(span.end - span.start) })),
  );
}

type Vocabulary = { pattern: RegExp; meanings: Map<string, string> };

function vocabularyOf(cue: Cue): Vocabulary {
  const entries = LANGUAGES.flatMap((language) => phrasesOf(language[cue])).map((entry) => entry.split("|"));
  const meanings = new Map(entries.flatMap((names) => names.map((name): [string, string] => [name, names[0] ?? name])));
  return { pattern: new RegExp(anyOf([...meanings.keys()]), "g"), meanings };
}

const UNITS = vocabularyOf("units");
const RULE_SYNONYMS = vocabularyOf("ruleSynonyms");
const ENVIRONMENTS = vocabularyOf("environments");

export const SYNONYMS: Map<string, string> = vocabularyOf("synonyms").meanings;

export const UNIT_NAMES: Map<string, string> = UNITS.meanings;

const LEADING_UNIT = new RegExp(`^${UNITS.pattern.source}`);

/** The unit that a folded text opens with, as it is spelt there. Empty if there is none. */
export function leadingUnitSpelling(folded: string): string {
  return LEADING_UNIT.exec(folded)?.[0] ?? "";
}

/** The same, by its English name. */
export function leadingUnit(folded: string): string | undefined {
  return folded === "" ? undefined : UNITS.meanings.get(leadingUnitSpelling(folded));
}

/** The environments that a text names, by their English names. */
export function environmentsIn(text: string): Set<string> {
  const names = fold(text).replace(/[-_]/g, " ").match(ENVIRONMENTS.pattern) ?? [];
  return new Set(names.map((name) => ENVIRONMENTS.meanings.get(name) ?? name));
}

/** A rule with each of its `ruleSynonyms` put in one way. It is for comparing, and never shown. */
export function inCommonWords(text: string): string {
  const splices = matchesOf(fold(text), RULE_SYNONYMS.pattern).map(({ index, 0: name }) => ({
    start: index,
    end: index + name.length,
    text: RULE_SYNONYMS.meanings.get(name) ?? name,
  }));
  return applySplices(text, splices).replace(/(?<=\bprefers? .{1,80}) over /i, " instead of ");
}

/** The word that follows each place where a text holds a cue. */
export function wordsAfter(cue: Cue, text: string, context: string = text): string[] {
  return findCues(cue, text, context).map(({ end }) => /\S+/.exec(text.slice(end))?.[0] ?? "");
}
