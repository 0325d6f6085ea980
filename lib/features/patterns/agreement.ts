import { mayDisagree, stanceOf } from "@/lib/checks/claims/pairs/compare";
import { perObject } from "@/lib/collections";
import { isOption, opposedOptions } from "@/lib/language/alternatives";
import { environmentsIn, findCues, hasCue } from "@/lib/language/cues";
import { relateDifferently } from "@/lib/language/relations";
import { clausesOf, coreOf } from "@/lib/language/rule-text";
import { plainValue, readValues } from "@/lib/language/values";
import { containment, looseWords, shared, subjectWords, weightOf } from "@/lib/language/words";
import { type Statement, says } from "@/lib/memory/statements";
import { type RuleWording, ruleWordsIn } from "./stated-rules";

// Whether two sentences give the same rule, or opposite ones. Sharing a subject is neither.

const NAME = /(?<![\w-])--[a-z][a-z-]+|\b[a-z]{2,}(?:(?:[._][a-z]{2,})+|(?:-[a-z]{2,}){2,})/g;
const CODE_NAME = /(?<![\w`])`[^`\s]{1,80}`|(?<!\S)\/[a-z][\w-]{1,80}(?![\w/-])/g;

const looseOf: (wording: RuleWording) => Set<string> = perObject(({ statement }) => looseWords(statement.text));

function without(words: Set<string>, others: Set<string>): Set<string> {
  return new Set([...words].filter((word) => !others.has(word)));
}

function bans({ statement }: RuleWording, words: Set<string>): boolean {
  return says("dislikes", statement) || shared(stanceOf(statement).denied, words).length > 0;
}

/** "Never commit without running the tests" is "run the tests before you commit". */
function isTurnedAround({ statement: ban }: RuleWording, order: RuleWording): boolean {
  if (!says("negations", ban) || says("negations", order.statement)) return false;
  const [proviso] = findCues("provisos", ban.text);
  return shared(ruleWordsIn(ban.text.slice(proviso?.end ?? ban.text.length), ban.text), firstStepOf(order)).length > 0;
}

function takesSameSide(a: RuleWording, b: RuleWording): boolean {
  if (isTurnedAround(a, b) || isTurnedAround(b, a)) return true;
  const common = new Set(shared(a.words, b.words));
  const asksForWhatIsDenied = (one: RuleWording, other: RuleWording): boolean => {
    const { asked, denied } = stanceOf(one.statement);
    return shared(without(asked, denied), stanceOf(other.statement).denied).length > 0;
  };
  return bans(a, common) === bans(b, common) && !(asksForWhatIsDenied(a, b) && asksForWhatIsDenied(b, a));
}

/** A name such as `console.log` or `--no-verify` is so particular that two bans on it are one. */
function banOneName(a: RuleWording, b: RuleWording): boolean {
  const names: string[] = b.statement.text.toLowerCase().match(NAME) ?? [];
  const name = a.statement.text
    .toLowerCase()
    .match(NAME)
    ?.find((each) => names.includes(each));
  const words = subjectWords(name ?? "");
  return name !== undefined && bans(a, words) && bans(b, words) && containment(b.telling, words) >= 0.4;
}

/** Whether a saying has the rule's numbers, its environments, and its side of any choice. */
function holdsFactsOf({ statement: statedRule }: RuleWording, { statement: rule }: RuleWording): boolean {
  const numbers: string[] = statedRule.text.match(/\d+/g) ?? [];
  const placesOf = ({ text }: Statement): string => [...environmentsIn(text)].sort().join();
  return (
    placesOf(statedRule) === placesOf(rule) &&
    (rule.text.match(/\d+/g) ?? []).every((number) => numbers.includes(number)) &&
    opposedOptions(stanceOf(statedRule).asked, stanceOf(rule).asked).length === 0
  );
}

function spelledWordsIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** The commands and names in code of one sentence that another does not spell out, each by its longest word. */
function namesMissedBy({ text }: RuleWording, other: RuleWording): string[] {
  const said = spelledWordsIn(other.text);
  return (text.match(CODE_NAME) ?? [])
    .flatMap((name) =>
      spelledWordsIn(name)
        .sort((a, b) => b.length - a.length)
        .slice(0, 1),
    )
    .filter((word) => !said.includes(word) && !said.includes(`${word}s`));
}

/** A name has no other wording, though its stem may be that of an everyday word: `/build` is not "building". */
function agreeOnNames(statedRule: RuleWording, rule: RuleWording): boolean {
  const passesForAWord = (name: string): boolean => shared(subjectWords(name), rule.words).length > 0;
  return namesMissedBy(rule, statedRule).length === 0 && !namesMissedBy(statedRule, rule).some(passesForAWord);
}

/** The words of what a rule wants done first. */
const firstStepOf: (wording: RuleWording) => Set<string> = perObject(({ statement: { text } }) => {
  const [before] = findCues("precedes", text);
  return ruleWordsIn(text.slice(0, before?.start ?? 0), text);
});

function isOrdered({ statement }: RuleWording): boolean {
  return says("provisos", statement) || says("precedes", statement) || says("sequels", statement);
}

/** Whether `other` names what `one` puts second, and is not known to put it second too. Any word may say "after". */
function leavesOrderOpen({ statement: { text } }: RuleWording, other: RuleWording): boolean {
  const [before] = findCues("precedes", text);
  const [later = ""] = before ? clausesOf(text.slice(before.end)) : [];
  return !isOrdered(other) && shared(ruleWordsIn(later, text), other.words).length > 0;
}

/** A rule of everyday words, such as "test before you commit", lies wholly in their order. */
function keepsOrderOf(statedRule: RuleWording, rule: RuleWording): boolean {
  const [ours, theirs] = [firstStepOf(statedRule), firstStepOf(rule)];
  if (ours.size > 0 && theirs.size > 0) return shared(ours, theirs).length > 0;
  if (leavesOrderOpen(statedRule, rule) || leavesOrderOpen(rule, statedRule)) return false;
  return rule.telling.size > 0 || isOrdered(statedRule) === isOrdered(rule);
}

/** Whether `statedRule` gives this rule, perhaps among other things. */
export function states(statedRule: RuleWording, rule: RuleWording): boolean {
  const { text } = statedRule.statement;
  const lacking = without(rule.words, looseOf(statedRule));
  // "Indent with tabs" and "indent with spaces" differ in one word each, and that word is the rule.
  const isSwap = lacking.size > 0 && without(statedRule.telling, looseOf(rule)).size === lacking.size;
  // "Timestamps must be UTC" leaves a word of the rule unsaid, and adds none.
  const isTerser = lacking.size === 1 && rule.words.size >= 3 && containment(statedRule.words, looseOf(rule)) === 1;
  const holdsIt = (lacking.size <= rule.words.size / 4 || isTerser) && !isSwap;
  if (!holdsIt && !banOneName(statedRule, rule)) return false;
  const isAboutIt = [text, ...clausesOf(text)].some((clause) => {
    const words = new Set(shared(subjectWords(clause), statedRule.words));
    return containment(rule.words, words) >= 0.5 && containment(words, looseOf(rule)) >= 0.5;
  });
  return (
    isAboutIt &&
    takesSameSide(statedRule, rule) &&
    keepsOrderOf(statedRule, rule) &&
    !relateDifferently(text, rule.statement.text) &&
    holdsFactsOf(statedRule, rule) &&
    agreeOnNames(statedRule, rule)
  );
}

/** A rule without its reason, taken apart. `frame` is its words in their order, but for its options and amounts. */
type Parts = {
  frame: string;
  namesAnAct: boolean;
  isBan: boolean;
  isFirm: boolean;
  options: Set<string>;
  amounts: string;
  numbers: string;
};

const partsOf: (wording: RuleWording) => Parts = perObject(({ statement }) => {
  const core = coreOf(statement.text);
  const words = [...ruleWordsIn(core, statement.text)];
  const [opening = ""] = clausesOf(core);
  const amounts = readValues(core).filter(({ unit, counts }) => unit ?? counts);
  const isRest = (word: string): boolean => !isOption(word) && !amounts.some(({ text }) => text.includes(word));
  const conditions = [core.toLowerCase().match(NAME), hasCue("provisos", core), says("exceptions", statement)];
  return {
    frame: JSON.stringify([words.filter(isRest), ...conditions]),
    // Of "no server" and "always use the server directive", one word may be all that is left.
    namesAnAct: weightOf(words) >= 2 || words.some(isOption),
    isBan: hasCue("negations", opening, core) || hasCue("dislikes", core),
    // A bare order may go on from a line that forbids it, or stand under "Don't".
    isFirm: hasCue("ruleWords", opening, core) || hasCue("obliges", opening, core),
    options: new Set(words.filter(isOption)),
    amounts: amounts.map(plainValue).join(),
    numbers: String(core.match(/\d+/g)),
  };
});

/** Only rules of one frame can oppose each other. */
export function frameOf(rule: RuleWording): string {
  return partsOf(rule).frame;
}

/**
 * Whether two rules are one sentence with one thing changed: its sense, an option or an amount. Two projects may well differ
 * in a port or a version, which is no amount.
 */
export function opposes(a: RuleWording, b: RuleWording): boolean {
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  if (ours.frame !== theirs.frame || !ours.namesAnAct) return false;
  const hasSameOptions = [...ours.options].join() === [...theirs.options].join();
  if (ours.isBan !== theirs.isBan)
    return (ours.isBan ? theirs : ours).isFirm && hasSameOptions && ours.numbers === theirs.numbers;
  const hasOtherAmount = ours.amounts !== theirs.amounts && ours.amounts !== "" && theirs.amounts !== "";
  return !ours.isBan && (hasSameOptions ? hasOtherAmount : opposedOptions(ours.options, theirs.options).length > 0);
}

/** Reason enough not to offer a rule for every project. It is too loose to call the two a conflict. */
export function speaksAgainst(other: RuleWording, rule: RuleWording): boolean {
  const hasItsWords = partsOf(rule).namesAnAct && containment(rule.words, other.words) === 1;
  return opposes(other, rule) || (hasItsWords && !states(other, rule) && mayDisagree(other.statement, rule.statement));
}
