import { perObject, unique } from "@/lib/collections";
import type { Conversations, Message } from "@/lib/conversation/conversations";
import { FRAMING } from "@/lib/conversation/reading";
import {
  isPutAsRepeat,
  isPutAsRule,
  messagesOf,
  type UserSentence,
  userSentencesAbout,
  userSentencesIn,
} from "@/lib/conversation/user-sentences";
import { withoutCues } from "@/lib/language/cues";
import { LANGUAGES } from "@/lib/language/languages";
import { CLAUSE_BREAK } from "@/lib/language/sentences";
import { shared, subjectWords, weightOf } from "@/lib/language/words";
import { overlaps } from "@/lib/text/lines";

/** One thing, said in several sessions. `core` has the words that tell it from others. The oldest saying is first. */
export type Repeat = { core: Set<string>; utterances: UserSentence[] };

export const ROUTINE: Set<string> = subjectWords(LANGUAGES.map(({ routineWords }) => routineWords).join(" "));
/** Two words, or three pairs of characters. */
export const TWO_WORDS = 1.8;
const MOST_WORDS = 20;
const MOST_INSISTING = 200;
const MOST_COMPARED = 200;
const SENTENCES_OF_TEMPLATE = 3;

const unframed: (userSentence: UserSentence) => Set<string> = perObject(({ text, turn }) =>
  subjectWords(withoutCues(FRAMING, text, turn.text)),
);

export function ownWords(userSentence: UserSentence): Set<string> {
  return userSentence.marks.includes("frames") ? unframed(userSentence) : userSentence.words;
}

export function sessionsOf(utterances: UserSentence[]): number {
  return unique(utterances.map(({ turn }) => turn.session)).length;
}

export function isTelling(words: Iterable<string>): boolean {
  return [...words].some((word) => !ROUTINE.has(word));
}

/** Several sentences that come again to the letter are a template or a paste, which was written only once. */
export const freshMessagesOf: (conversations: Conversations) => Set<Message> = perObject((conversations) => {
  const seen = new Set<string>();
  const isFresh = (message: Message): boolean => {
    const sentences = unique(userSentencesIn(message).flatMap(({ text, words }) => (words.size > 1 ? text : [])));
    if (sentences.length < SENTENCES_OF_TEMPLATE) return true;
    const known = sentences.filter((text) => seen.has(text)).length;
    for (const text of sentences) seen.add(text);
    return known < SENTENCES_OF_TEMPLATE;
  };
  return new Set(messagesOf(conversations).filter(isFresh));
});

/** Those with the most sessions first. A saying counts once: of the groups that share one, the first stays. */
export function distinct(repeats: Repeat[]): Repeat[] {
  const taken = new Set<UserSentence>();
  return repeats
    .toSorted((a, b) => sessionsOf(b.utterances) - sessionsOf(a.utterances))
    .filter(({ utterances }) => {
      if (utterances.some((utterance) => taken.has(utterance))) return false;
      for (const utterance of utterances) taken.add(utterance);
      return true;
    });
}

const clauseWordsOf: (utterance: UserSentence) => Set<string>[] = perObject((utterance) => {
  const clauses = utterance.text.split(CLAUSE_BREAK);
  if (clauses.length === 1) return [ownWords(utterance)];
  return clauses.map((clause) => new Set(shared(subjectWords(clause), ownWords(utterance))));
});

/** How much these words make up of the clauses that hold them. A remark after a comma does not count. */
export function shareOf(words: Iterable<string>, utterance: UserSentence): number {
  const own = ownWords(utterance);
  const held = [...words].filter((word) => own.has(word));
  if (held.length === 0) return 0;
  const clauses = clauseWordsOf(utterance);
  if (clauses.length === 1) return weightOf(held) / weightOf(own);
  const around = clauses.filter((clause) => held.some((word) => clause.has(word)));
  return weightOf(held) / weightOf(new Set([...held, ...around.flatMap((clause) => [...clause])]));
}

/** Long sentences share two words by chance, so these must be much of both. */
function isEcho(utterance: UserSentence, of: UserSentence): boolean {
  const common = shared(ownWords(of), ownWords(utterance));
  if (weightOf(common) < TWO_WORDS || !isTelling(common)) return false;
  const shares = [shareOf(common, of), shareOf(common, utterance)];
  return Math.max(...shares) >= 1 / 2 && Math.min(...shares) >= 1 / 4;
}

export function asksOrInsists(utterance: UserSentence): boolean {
  const { asks = [] } = utterance.turn.reading;
  return utterance.marks.includes("instructs") || asks.some(([start, end]) => overlaps({ start, end }, utterance));
}

/** The latest sentences that ask for what this one does, or for its opposite. */
export function echoesOf(first: UserSentence, conversations: Conversations): UserSentence[] {
  return userSentencesAbout(conversations, ownWords(first), 2)
    .slice(-MOST_COMPARED)
    .filter((utterance) => asksOrInsists(utterance) && isEcho(utterance, first));
}

/** Each sentence that insists on something, with the others that ask for the same, or for its opposite. */
export const findRepeats: (conversations: Conversations) => Repeat[] = perObject((conversations) => {
  const fresh = freshMessagesOf(conversations);
  const repeats = [...fresh]
    .flatMap(userSentencesIn)
    .filter((each) => (isPutAsRule(each) || isPutAsRepeat(each)) && weightOf(each.words) <= MOST_WORDS)
    .slice(-MOST_INSISTING)
    .filter(asksOrInsists)
    .map((first): Repeat => {
      const near = echoesOf(first, conversations).filter(({ turn }) => fresh.has(turn));
      const echoes = near.filter(({ turn }) => turn.session !== first.turn.session);
      const isCore = (word: string): boolean =>
        echoes.filter((echo) => ownWords(echo).has(word)).length * 2 >= echoes.length;
      const core = new Set([...ownWords(first)].filter(isCore));
      return { core, utterances: near.filter((utterance) => weightOf(shared(core, ownWords(utterance))) >= TWO_WORDS) };
    })
    .filter(
      ({ utterances, core }) =>
        isTelling(core) && sessionsOf(utterances.filter((utterance) => shareOf(core, utterance) >= 1 / 3)) >= 2,
    );
  return distinct(repeats);
});
