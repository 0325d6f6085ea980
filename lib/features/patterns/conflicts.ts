import { groupBy } from "@/lib/collections";
import { hasCue } from "@/lib/language/cues";
import { clausesOf } from "@/lib/language/rule-text";
import { clip, listSome } from "@/lib/text/format";
import { frameOf, opposes, states } from "./agreement";
import type { UnrankedPattern } from "./all-projects";
import { projectsOf, type StatedRule, USER_LEVEL } from "./stated-rules";

const LONGEST_SIDE = 70;
/** A line that many projects copied from one template is compared among the latest of them. */
const MOST_ALIKE = 300;

type Sides = [[StatedRule, ...StatedRule[]], [StatedRule, ...StatedRule[]]];

function pairsOf(rules: StatedRule[]): [StatedRule, StatedRule][] {
  return [...groupBy(rules, frameOf).values()]
    .map((alike) => alike.slice(-MOST_ALIKE))
    .flatMap((alike) => alike.flatMap((a, at) => alike.slice(at + 1).map((b): [StatedRule, StatedRule] => [a, b])));
}

/** Each project's CLAUDE.md names its own tools and style. That two differ is news only where one opens with "always" or "never". */
function areProjectStyles(...pair: [StatedRule, StatedRule]): boolean {
  return pair.every(
    ({ from, exemplar, text }) =>
      from === "instructions" &&
      exemplar.project !== USER_LEVEL &&
      !hasCue("ruleWords", clausesOf(text)[0] ?? "", text),
  );
}

function toFound(sides: Sides): UnrankedPattern {
  const [ours, theirs] = sides.map((side) => listSome(projectsOf(side)));
  return {
    kind: "conflict",
    standing: "insight",
    subject: sides
      .map(([{ words }]) => [...words].sort().join(" "))
      .sort()
      .join(" / "),
    theme: sides.map(([{ text }]) => `“${clip(text.replace(/\.$/, ""), LONGEST_SIDE)}”`).join(" against "),
    reason: `The first holds in ${ours}, the second in ${theirs}. That may be on purpose. If not, one of them is stale.`,
    exemplars: sides.flatMap((side) => [
      ...new Map(side.toReversed().map(({ source, exemplar }) => [source, exemplar])).values(),
    ]),
  };
}

/** Standing rules that ask for opposite things in different projects. One pattern a disagreement. */
export function findConflicts(statedRules: StatedRule[]): UnrankedPattern[] {
  const disputes: Sides[] = [];
  const isOn = (statedRule: StatedRule, side: StatedRule[]): boolean =>
    side.some((other) => other.source === statedRule.source || states(statedRule, other) || states(other, statedRule));
  for (const [a, b] of pairsOf(statedRules.filter(({ isRule, isStanding }) => isRule && isStanding))) {
    if (a.exemplar.project === b.exemplar.project || areProjectStyles(a, b) || !opposes(a, b)) continue;
    const known = disputes
      .flatMap((sides) => [sides, sides.toReversed() as Sides])
      .find(([ours, theirs]) => isOn(a, ours) && isOn(b, theirs));
    if (known) {
      known[0].push(a);
      known[1].push(b);
    } else disputes.push([[a], [b]]);
  }
  // A project that is on both sides has changed its mind, which its own dream sees to.
  return disputes
    .filter(([ours, theirs]) => !projectsOf(ours).some((name) => projectsOf(theirs).includes(name)))
    .map(toFound);
}
