import { perObject } from "@/lib/collections";
import { environmentsIn, findCues, withoutCues, wordsAfter } from "@/lib/language/cues";
import { negationFollows } from "@/lib/language/languages";
import { CLAUSE_BREAK } from "@/lib/language/sentences";
import { areRivals, isPrecise, isSameValue, type Value } from "@/lib/language/values";
import { looseWords, shared, subjectWords } from "@/lib/language/words";
import type { Passage } from "@/lib/memory/passages";
import { textOf } from "@/lib/memory/passages";
import { fileNameOf, folderOf } from "@/lib/memory/paths";
import { contextOf, headlinesOf, headlineTextOf, type Statement, valuesOf, wordsOf } from "@/lib/memory/statements";

export const allWordsOf: (passage: Passage) => Set<string> = perObject((passage) =>
  looseWords(`${passage.title} ${textOf(passage)}`),
);

/** Whether a passage never uses a word. A character pair may straddle two words, so its absence proves nothing. */
export function lacksWord(passage: Passage, word: string): boolean {
  return /^[a-z]/.test(word) && !allWordsOf(passage).has(word);
}

/** The words of a passage's main claim. */
export const gistOf: (passage: Passage) => Set<string> = perObject((passage) =>
  subjectWords(
    headlinesOf(passage)
      .map(({ text }) => text)
      .join(" "),
  ),
);

const NEAREST = 6;
/** A word that more items than this hold says little of which are related. Only the latest of them are looked at. */
const MOST_HOLDERS = 300;

/** Each item with the few earlier ones that share most of its words, found without comparing all with all. */
export function relatedPairs<Item>(items: Item[], keyWordsOf: (item: Item) => Set<string>): [Item, Item][] {
  const holders = new Map<string, number[]>();
  return items.flatMap((item, at) => {
    const words = keyWordsOf(item);
    const common = new Map<number, number>();
    for (const word of words) {
      for (const other of holders.get(word)?.slice(-MOST_HOLDERS) ?? [])
        common.set(other, (common.get(other) ?? 0) + 1);
      holders.get(word)?.push(at) ?? holders.set(word, [at]);
    }
    const closeness = ([other, amount]: [number, number]): number =>
      amount / Math.min(words.size, keyWordsOf(items[other] as Item).size);
    return [...common]
      .filter((entry) => entry[1] >= 2 && closeness(entry) >= 0.4)
      .sort((a, b) => b[1] - a[1])
      .slice(0, NEAREST)
      .map(([other]): [Item, Item] => [items[other] as Item, item]);
  });
}

/** Two passages of one shape about two things: staging and production, v27 and v45, iOS and Android. */
export function areSiblings(a: Passage, b: Passage): boolean {
  const placesOf = (passage: Passage): string => [...environmentsIn(headlineTextOf(passage))].sort().join();
  const numberOf = ({ title }: Passage): string => title.match(/\d+/g)?.join() ?? "";
  const isOwn = (passage: Passage, other: Passage): boolean =>
    [...subjectWords(passage.title)].some(
      (word) => headlinesOf(passage).every(({ text }) => subjectWords(text).has(word)) && !allWordsOf(other).has(word),
    );
  const differ = (of: (passage: Passage) => string): boolean => of(a) !== "" && of(b) !== "" && of(a) !== of(b);
  // "The limit for paid accounts" narrows "the limit", if the note is named for that scope.
  const narrows = (passage: Passage, other: Passage): boolean =>
    headlinesOf(passage).some(({ text }) =>
      wordsAfter("scopes", text, contextOf(passage)).some((scope) =>
        shared(subjectWords(scope), subjectWords(passage.title)).some((word) => !allWordsOf(other).has(word)),
      ),
    );
  return (
    areOnePerFolder(a.note.path, b.note.path) ||
    differ(placesOf) ||
    differ(numberOf) ||
    narrows(a, b) ||
    narrows(b, a) ||
    (a.isWholeNote && b.isWholeNote && isOwn(a, b) && isOwn(b, a))
  );
}

type Stance = { asked: Set<string>; denied: Set<string> };

/** The words that a statement affirms, and those that stand under a negation. */
export const stanceOf: (statement: Statement) => Stance = perObject(({ text, passage }) => {
  const follows = negationFollows(text);
  const halves = text.split(CLAUSE_BREAK).map((clause) => {
    const [cue] = findCues("negations", clause, contextOf(passage));
    const at = cue ? (follows ? 0 : cue.start) : clause.length;
    return [clause.slice(0, at), withoutCues(["negations"], clause, contextOf(passage)).slice(at)];
  });
  return {
    asked: subjectWords(halves.map(([asked]) => asked).join(" ")),
    denied: subjectWords(halves.map(([, denied]) => denied).join(" ")),
  };
});

/** Pairs of values that answer one question, and of which each statement lacks the other's. */
function rivalValues(a: Statement, b: Statement): [Value, Value][] {
  const lacking = (own: Statement, other: Statement): Value[] =>
    valuesOf(own).filter(
      (value) =>
        isPrecise(value) && value.shape !== "date" && !valuesOf(other).some((each) => isSameValue(each, value)),
    );
  const theirs = lacking(b, a);
  return lacking(a, b).flatMap((one) =>
    theirs.filter((other) => areRivals(one, other)).map((other): [Value, Value] => [one, other]),
  );
}

/** The words that `a` only denies and `b` only affirms. */
function contestedWords(a: Statement, b: Statement): string[] {
  const [ours, theirs] = [stanceOf(a), stanceOf(b)];
  return shared(ours.denied, theirs.asked).filter((word) => !theirs.denied.has(word) && !ours.asked.has(word));
}

/** Reason enough not to merge two statements. It is too loose to accuse either. */
export function mayDisagree(a: Statement, b: Statement): boolean {
  // The first word under a negation is the act that it forbids.
  const forbids = (one: Statement, other: Statement): boolean =>
    contestedWords(one, other).includes([...stanceOf(one).denied][0] ?? "");
  return shared(wordsOf(a), wordsOf(b)).length > 0 && (rivalValues(a, b).length > 0 || forbids(a, b) || forbids(b, a));
}

/** `projects/a/state.md` and `projects/b/state.md` each speak of their own folder. */
function areOnePerFolder(a: string, b: string): boolean {
  const parent = folderOf(folderOf(a));
  return a !== b && parent !== "" && parent === folderOf(folderOf(b)) && fileNameOf(a) === fileNameOf(b);
}
