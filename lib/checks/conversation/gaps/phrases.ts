import { groupBy, perObject, perText, unique } from "@/lib/collections";
import type { Conversations } from "@/lib/conversation/conversations";
import { askedIn, type UserSentence } from "@/lib/conversation/user-sentences";
import { dayOf } from "@/lib/language/calendar";
import { indexByWord, shared, weightOf } from "@/lib/language/words";
import { escapeForPattern } from "@/lib/text/format";
import { freshMessagesOf, isTelling, type Repeat, sessionsOf, TWO_WORDS } from "./repeats";

const FEWEST_SESSIONS = 3;
/** The same words for a day or two are the work in hand. */
const FEWEST_DAYS = 3;
const MOST_WORDS = 8;
/** How many words may stand between the two of a phrase. */
const MOST_BETWEEN = 1;
/** How many other words a clause may have, and still be about its phrase. */
const MOST_BESIDE = 2;
const LEAST_ASKED = 0.5;
const REACH_OF_MENTION = 16;
const MOST_WEIGHED = 100;

export const asksOf: (conversations: Conversations) => UserSentence[] = perObject((conversations) =>
  [...freshMessagesOf(conversations)].flatMap(askedIn).filter(({ words }) => weightOf(words) <= MOST_WORDS),
);

function byPhrase(asks: UserSentence[]): UserSentence[][] {
  const holders = indexByWord(asks, ({ words }) => words);
  const recurs = (word: string): boolean => (holders.get(word)?.length ?? 0) >= FEWEST_SESSIONS;
  const phrasesIn = ({ words }: UserSentence): Set<string> => {
    const [all, phrases] = [[...words], new Set<string>()];
    for (const [at, word] of all.entries())
      for (const other of recurs(word) ? all.slice(at + 1, at + 2 + MOST_BETWEEN) : [])
        if (recurs(other)) phrases.add(word < other ? `${word} ${other}` : `${other} ${word}`);
    return phrases;
  };
  return [...indexByWord(asks, phrasesIn).values()].filter(({ length }) => length >= FEWEST_SESSIONS);
}

function isFocused({ words }: UserSentence, core: Set<string>): boolean {
  return weightOf(words) - weightOf(core) <= MOST_BESIDE;
}

/** The sessions in which a clause asks for little else. A subject of the project's comes up in clauses about much else. */
function focusOf({ core, utterances }: Repeat): number {
  return sessionsOf(utterances.filter((utterance) => isFocused(utterance, core)));
}

function asRepeat(utterances: UserSentence[]): Repeat {
  return {
    utterances,
    core: utterances.map(({ words }) => words).reduce((core, words) => new Set(shared(core, words))),
  };
}

/** A long clause that has a phrase's words the other way round has met them by chance. */
function withoutStrays({ core, utterances }: Repeat): Repeat {
  const firstOf = ({ words }: UserSentence): string | undefined => shared(words, core)[0];
  const byFirst = groupBy(utterances, firstOf);
  const isStray = (utterance: UserSentence): boolean =>
    !isFocused(utterance, core) && 2 * (byFirst.get(firstOf(utterance))?.length ?? 0) < utterances.length;
  return { core, utterances: utterances.filter((utterance) => !isStray(utterance)) };
}

function recursWidely(repeat: Repeat): boolean {
  const { core, utterances } = repeat;
  return (
    weightOf(core) >= TWO_WORDS &&
    isTelling(core) &&
    focusOf(repeat) >= Math.max(FEWEST_SESSIONS, 0.4 * sessionsOf(utterances)) &&
    unique(utterances.map(({ turn }) => dayOf(turn.time))).length >= FEWEST_DAYS
  );
}

/** Matches a text in which two of these words stand close together. */
export function mentionOf(core: Set<string>): RegExp {
  const word = `(${[...core].map(escapeForPattern).join("|")})`;
  return new RegExp(`${word}[^.\\n]{0,${REACH_OF_MENTION}}(?!\\1)${word}`, "i");
}

/** The places of the messages that have a word, even inside another. */
const holdersIn: (conversations: Conversations) => (word: string) => number[] = perObject(({ messages }) => {
  const texts = messages.map(({ text }) => text.toLowerCase());
  return perText((word) => {
    const places: number[] = [];
    for (let at = 0; at < texts.length; at++) if (texts[at]?.includes(word)) places.push(at);
    return places;
  });
});

/** A subject of the project's is talked about as well as asked for: in questions, reports and pastes. */
export function isMostlyAsked({ core, utterances }: Repeat, conversations: Conversations): boolean {
  const [mention, { messages }] = [mentionOf(core), conversations];
  const held = new Uint8Array(messages.length);
  let mentionsLeft = unique(utterances.map(({ turn }) => turn)).length / LEAST_ASKED;
  for (const word of core)
    for (const at of holdersIn(conversations)(word)) {
      held[at] = (held[at] as number) + 1;
      if (held[at] === 2 && mention.test(messages[at]?.text ?? "") && --mentionsLeft < 0) return false;
    }
  return true;
}

/** What the user asks for again and again in the same few words, with no sign that it is a rule. The most frequent is first. */
export const findPhrases: (conversations: Conversations) => Repeat[] = perObject((conversations) => {
  const taken = new Set<UserSentence>();
  return byPhrase(asksOf(conversations))
    .map(asRepeat)
    .filter(recursWidely)
    .map((repeat) => ({ repeat, focus: focusOf(repeat) }))
    .sort((a, b) => b.focus - a.focus)
    .slice(0, MOST_WEIGHED)
    .flatMap(({ repeat }) => {
      const { true: told = [], false: left = [] } = Object.fromEntries(
        groupBy(repeat.utterances, (each) => taken.has(each)),
      );
      if (told.length >= left.length || !recursWidely(asRepeat(left)) || !isMostlyAsked(repeat, conversations))
        return [];
      for (const utterance of left) taken.add(utterance);
      return [withoutStrays(asRepeat(left))];
    });
});
