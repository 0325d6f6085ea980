import { groupBy, unique } from "@/lib/collections";
import type { Evidence } from "@/lib/contract/shapes";
import { isFitForRule } from "@/lib/features/sources/flagged";
import { asRule, coreOf, standsAlone } from "@/lib/language/rule-text";
import { says } from "@/lib/memory/statements";
import { count, listSome } from "@/lib/text/format";
import { speaksAgainst, states } from "./agreement";
import type { UnrankedPattern } from "./all-projects";
import { projectsOf, type RuleWording, type StatedRule, wordingOf } from "./stated-rules";
import { PROJECTS_TO_GRADUATE } from "./thresholds";

type Group = { rule: RuleWording; head: StatedRule; statedRules: StatedRule[]; projects: string[] };

/** Of a very common word, only the latest uses are looked at. */
const MOST_HOLDERS = 400;

/** The whole sentence, and its first clause if the rest only gives a reason: people give the same rule for different ones. */
function rulesIn(statedRule: StatedRule): RuleWording[] {
  const { statement } = statedRule;
  const core = coreOf(statedRule.text);
  const isEnough =
    core !== statedRule.text && standsAlone(core) && !says("exceptions", statement) && !says("occasions", statement);
  const short = isEnough ? wordingOf(asRule(core)) : undefined;
  return [statedRule, ...(short ? [short] : [])].filter(
    ({ words, telling }) => telling.size > 0 || words.size >= (statedRule.isStanding ? 2 : 3),
  );
}

/** Statements of one rule in several projects, the most widespread first. Each turn or note belongs to one group a rule. */
function groupsOf(statedRules: StatedRule[]): Group[] {
  const holders = groupBy(
    statedRules.flatMap((statedRule) => [...statedRule.words].map((word) => ({ word, statedRule }))),
    ({ word }) => word,
  );
  const near = ({ words, telling }: RuleWording): StatedRule[] =>
    unique(
      [...(telling.size > 0 ? telling : words)].flatMap((word) =>
        (holders.get(word) ?? []).slice(-MOST_HOLDERS).map(({ statedRule }) => statedRule),
      ),
    );
  const heads = statedRules.filter(
    ({ isRule, isStanding, statement }) => isRule && (isStanding || says("negations", statement)),
  );
  const groups = [...groupBy(heads, ({ text, isStanding }) => `${isStanding} ${text}`).values()]
    .flatMap(([head]) => (head ? rulesIn(head).map((rule) => ({ rule, head })) : []))
    .map(({ rule, head }): Group => {
      const alike = near(rule).filter((statedRule) => statedRule === head || states(statedRule, rule));
      return { rule, head, statedRules: alike, projects: projectsOf(alike) };
    })
    .filter(({ projects }) => projects.length >= 2);
  const merits = ({ rule, head, projects }: Group): number[] => [
    projects.length,
    Number(head.isStanding),
    Number(isFitForRule(rule.text)),
    Number(!says("repeating", rule.statement)),
    Number(head.from === "user"),
    Number(says("ruleWords", rule.statement)),
    // Of two wordings that everyone gave, the fuller one claims less.
    rule.telling.size,
  ];
  groups.sort(
    (a, b) =>
      merits(b)
        .map((merit, at) => merit - (merits(a)[at] ?? 0))
        .find(Boolean) ?? 0,
  );
  // A note gives one rule, where a turn may give one a sentence.
  const claimOf = (statedRule: StatedRule): object => (statedRule.from === "note" ? statedRule.source : statedRule);
  const taken = new Set<object>();
  return groups.filter((group) => {
    if (group.statedRules.some((statedRule) => taken.has(claimOf(statedRule)))) return false;
    for (const statedRule of group.statedRules) taken.add(claimOf(statedRule));
    return true;
  });
}

/** The line by which every session is told a rule already. */
export function whereWritten(rule: RuleWording, everywhere: StatedRule[]): Evidence | undefined {
  return everywhere.find((each) => states(each, rule) || (each.words.size >= 2 && states(rule, each)))?.exemplar
    .evidence;
}

function judge(
  { rule, statedRules, projects }: Group,
  others: StatedRule[],
  everywhere: StatedRule[],
): UnrankedPattern[] {
  const standing = projectsOf(statedRules.filter(({ isStanding }) => isStanding)).length;
  const isWide = projects.length >= PROJECTS_TO_GRADUATE;
  if (isWide ? standing === 0 && rule.telling.size < 2 : standing < 2) return [];
  const { text } = rule;
  const written = whereWritten(rule, everywhere);
  if (written && !isWide) return [];
  const rival = [...everywhere, ...others].find(
    (each) => each.isRule && each.isStanding && !statedRules.includes(each) && speaksAgainst(each, rule),
  );
  const doubts = [
    !isWide && `One more project would make it a candidate for your CLAUDE.md.`,
    standing === 0 && "It was never put as a standing rule, so it may have been meant for those tasks alone.",
    rival && `But ${rival.exemplar.project} has the opposite, so it is not offered for every project.`,
    !isFitForRule(text) && "It holds personal data, a secret or a relative date, so no rule is drafted.",
  ].filter((doubt) => typeof doubt === "string");
  const outlook = written
    ? "Every session is told it already."
    : (doubts[0] ?? "In your own CLAUDE.md, every project would have it.");
  const once = [...groupBy(statedRules, ({ source }) => source).values()].flatMap((each) => each.slice(0, 1));
  return [
    {
      kind: "preference",
      standing: doubts.length === 0 ? "graduation-candidate" : "watch",
      subject: [...rule.words].sort().join(" "),
      theme: text,
      reason: `Stated in ${count(projects.length, "project")}: ${listSome(projects, 4)}. ${outlook}`,
      exemplars: once.map(({ exemplar }) => exemplar),
      ...(doubts.length === 0 && { rule: text }),
      ...(written && { mark: { as: "written", at: written } }),
    },
  ];
}

/** What the user asks for in one project after another. A project's CLAUDE.md may be a stranger's, so it has no vote. */
export function findPreferences(statedRules: StatedRule[], everywhere: StatedRule[]): UnrankedPattern[] {
  const own = statedRules.filter(({ from, isProjectBound }) => from !== "instructions" && !isProjectBound);
  return groupsOf(own).flatMap((group) => judge(group, own, everywhere));
}
