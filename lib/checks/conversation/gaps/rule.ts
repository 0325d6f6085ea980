import type { Conversations } from "@/lib/conversation/conversations";
import { isSymptom } from "@/lib/conversation/tone";
import { isPutAsRepeat, isPutAsRule, type UserSentence } from "@/lib/conversation/user-sentences";
import { hasCue, opensWith } from "@/lib/language/cues";
import { isOrder, narrates, standsAlone, typedRule } from "@/lib/language/rule-text";
import { containment, shared, subjectWords, weightOf } from "@/lib/language/words";
import { asksOrInsists, echoesOf, ownWords, type Repeat, sessionsOf, shareOf, TWO_WORDS } from "./repeats";
import { differInNumber, disagree } from "./sides";

const LONGEST_RULE = 240;
const MOST_WEIGHED = 30;
/** An item of a list of answers, or one day's ticket or link. */
const OF_ONE_DAY = /^\d+[.)] |#\d|\bhttps?:\/\/\S+\/\d+\b/;

/** Whether a sentence can be read as a rule or a fact by one who has not seen the conversation. */
export function canStandAlone(utterance: UserSentence): boolean {
  const [rule, context] = [typedRule(utterance), utterance.turn.text];
  return (
    rule.length <= LONGEST_RULE &&
    weightOf(subjectWords(rule)) >= TWO_WORDS &&
    standsAlone(rule) &&
    !rule.endsWith("?") &&
    !OF_ONE_DAY.test(rule) &&
    !isSymptom(utterance) &&
    !opensWith("agrees", rule, context) &&
    !hasCue("steers", rule, context) &&
    !hasCue("remember", rule, context)
  );
}

/** Whether the user later asked for the opposite. */
export function isOverruled(rule: UserSentence, conversations: Conversations): boolean {
  return echoesOf(rule, conversations).some(
    (utterance) =>
      utterance.turn.time > rule.turn.time &&
      (disagree(rule, utterance, ownWords(rule)) || differInNumber(rule, utterance)),
  );
}

/** Whether a sentence says what to do, and does not just tell of what was done. */
function prescribes(utterance: UserSentence): boolean {
  const [rule, context] = [typedRule(utterance), utterance.turn.text];
  if (hasCue("repeating", rule, context) && !isPutAsRule(utterance)) return false;
  // "The volumes are always in litres" is a rule, and "I always forget" is none.
  if (narrates(rule, context)) return isPutAsRule(utterance) && !opensWith("voice", rule, context);
  return isPutAsRule(utterance) || asksOrInsists(utterance);
}

/**
 * Whether the user means a sentence to last: they put it as a rule, or they keep complaining of having to say it.
 * "Again" once in many requests only asks for one more.
 */
function isLasting(rule: UserSentence, { utterances }: Repeat): boolean {
  const sessions = sessionsOf(utterances);
  const marked = sessionsOf(
    utterances.filter((utterance, at) => isPutAsRule(utterance) || (at > 0 && isPutAsRepeat(utterance))),
  );
  const insisting = sessionsOf(
    utterances.filter((utterance) => isPutAsRule(utterance) || utterance.marks.includes("instructs")),
  );
  return (isPutAsRule(rule) || marked * 3 >= sessions) && (sessions >= 3 || insisting >= 2);
}

/** Whether a sentence is about what the others are, and little else. One that is put as a rule may say more. */
function isOnSubject(utterance: UserSentence, { core }: Repeat): boolean {
  const words = subjectWords(typedRule(utterance));
  const held = shared(core, words);
  const isWhole = held.length * 2 > core.size && held.length >= shared(core, ownWords(utterance)).length;
  return (
    isWhole && (isPutAsRule(utterance) ? shareOf(core, utterance) >= 1 / 4 : weightOf(held) >= 0.4 * weightOf(words))
  );
}

function clarityOf(utterance: UserSentence, { core }: Repeat): number {
  const rule = typedRule(utterance);
  const form = Number(isPutAsRule(utterance)) + Number(isOrder(rule)) / 2 - Number(hasCue("repeating", rule));
  return form + containment(subjectWords(rule), core);
}

/**
 * The utterances that could be a repeat's note as they stand, the clearest first. None if any utterance speaks against that one.
 * With `isReworded`, the utterances were not grouped by their words.
 */
export function rulesIn(repeat: Repeat, isReworded: boolean = false): UserSentence[] {
  const { utterances, core } = repeat;
  const rules = utterances
    .slice(-MOST_WEIGHED)
    .filter((utterance) => isLasting(utterance, repeat) && (isReworded || isOnSubject(utterance, repeat)))
    .filter((utterance) => prescribes(utterance) && canStandAlone(utterance))
    .sort((a, b) => clarityOf(b, repeat) - clarityOf(a, repeat));
  const [best] = rules;
  return best && utterances.some((utterance) => disagree(best, utterance, core) || differInNumber(best, utterance))
    ? []
    : rules;
}
