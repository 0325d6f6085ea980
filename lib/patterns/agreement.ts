import { conflictOf, stanceOf } from "@/lib/checks/pairs/compare";
import { perObject } from "@/lib/collections";
import { environmentsIn, findCues } from "@/lib/language/cues";
import { isStandingRule } from "@/lib/language/standing-rule";
import { type Statement, says } from "@/lib/memory/statements";
import { containment, looseWords, shared, similarity, subjectWords, weightOf } from "@/lib/text/words";
import { CLAUSE_BREAK } from "@/lib/transcript/assertions";
import { opposedOptions } from "./alternatives";
import type { Wording } from "./sayings";

// Whether two sentences give the same rule, or opposite ones. Sharing a subject is neither.

const NAME = /(?<![\w-])--[a-z][a-z-]+|\b[a-z]{2,}(?:(?:[._][a-z]{2,})+|(?:-[a-z]{2,}){2,})/g;

const looseOf: (wording: Wording) => Set<string> = perObject(({ statement }) => looseWords(statement.text));

/** A sentence cut at its commas and before its reason. */
export function clausesOf(text: string): string[] {
  const reason = findCues("because", text)[0]?.start ?? text.length;
  return [...text.slice(0, reason).split(CLAUSE_BREAK), text.slice(reason)].filter((clause) => clause.trim() !== "");
}

function without(words: Set<string>, others: Set<string>): Set<string> {
  return new Set([...words].filter((word) => !others.has(word)));
}

function bans({ statement }: Wording, words: Set<string>): boolean {
  return says("dislikes", statement) || shared(stanceOf(statement).denied, words).length > 0;
}

function takesSameSide(a: Wording, b: Wording): boolean {
  const common = new Set(shared(a.words, b.words));
  const asksForWhatIsDenied = (one: Wording, other: Wording): boolean => {
    const { asked, denied } = stanceOf(one.statement);
    return shared(without(asked, denied), stanceOf(other.statement).denied).length > 0;
  };
  return bans(a, common) === bans(b, common) && !(asksForWhatIsDenied(a, b) && asksForWhatIsDenied(b, a));
}

/** A name such as `console.log` or `--no-verify` is so particular that two bans on it are one. */
function banOneName(a: Wording, b: Wording): boolean {
  const names: string[] = b.statement.text.toLowerCase().match(NAME) ?? [];
  const name = a.statement.text
    .toLowerCase()
    .match(NAME)
    ?.find((each) => names.includes(each));
  const words = subjectWords(name ?? "");
  return name !== undefined && bans(a, words) && bans(b, words) && containment(b.telling, words) >= 0.4;
}

/** Whether a saying has the rule's numbers, its environments, and its side of any choice. */
function holdsFactsOf({ statement: saying }: Wording, { statement: rule }: Wording): boolean {
  const numbers: string[] = saying.text.match(/\d+/g) ?? [];
  const placesOf = ({ text }: Statement): string => [...environmentsIn(text)].sort().join();
  return (
    placesOf(saying) === placesOf(rule) &&
    (rule.text.match(/\d+/g) ?? []).every((number) => numbers.includes(number)) &&
    opposedOptions(stanceOf(saying).asked, stanceOf(rule).asked).length === 0
  );
}

/** Whether `saying` gives this rule, perhaps among other things. */
export function states(saying: Wording, rule: Wording): boolean {
  const { text } = saying.statement;
  const key = rule.telling.size > 0 ? rule.telling : rule.words;
  const lacking = without(key, looseOf(saying));
  // "Indent with tabs" and "indent with spaces" differ in one word each, and that word is the rule.
  const isSwap = lacking.size > 0 && without(saying.telling, looseOf(rule)).size === lacking.size;
  const holdsIt = lacking.size <= key.size / 4 && !isSwap && containment(rule.words, looseOf(saying)) >= 0.5;
  if (!holdsIt && !banOneName(saying, rule)) return false;
  const isAboutIt = [text, ...clausesOf(text)].some((clause) => {
    const words = new Set(shared(subjectWords(clause), saying.words));
    return containment(key, words) >= 0.5 && containment(words, looseOf(rule)) >= 0.3;
  });
  return isAboutIt && takesSameSide(saying, rule) && holdsFactsOf(saying, rule);
}

/** The part of a sentence that gives the rule: a reason or a remark may follow it. */
const gistOf: (wording: Wording) => Set<string> = perObject(
  ({ statement, words }) => new Set(shared(subjectWords(clausesOf(statement.text)[0] ?? ""), words)),
);

/**
 * Whether no one could keep both rules. Two projects may well differ in a port or a version, so of values only amounts
 * count, and only in what is worded as a rule.
 */
export function opposes(a: Wording, b: Wording): boolean {
  const conflict = conflictOf(a.statement, b.statement);
  if (conflict?.values)
    return (
      conflict.values.every(({ unit, counts }) => unit ?? counts) &&
      [a, b].every(({ statement }) => isStandingRule(statement.text))
    );
  if (conflict) return true;
  const options = new Set(opposedOptions(stanceOf(a.statement).asked, stanceOf(b.statement).asked));
  const [ours, theirs] = [without(a.words, options), without(b.words, options)];
  if (options.size > 0) return ours.size + theirs.size === 0 || similarity(ours, theirs) >= 0.5;
  const common = weightOf(shared(gistOf(a), gistOf(b)));
  return (
    common >= 2 &&
    similarity(gistOf(a), gistOf(b)) >= 0.4 &&
    common >= Math.min(gistOf(a).size, gistOf(b).size) * 0.6 &&
    !takesSameSide(a, b)
  );
}
