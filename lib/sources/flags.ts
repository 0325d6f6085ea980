import { perObject } from "@/lib/collections";
import { findCuesInAnyLanguage, hasCue, hasCueInAnyLanguage } from "@/lib/language/cues";
import { withoutEmphasis } from "@/lib/language/rule-text";
import { applySplices } from "@/lib/text/lines";
import { splitSentences } from "@/lib/text/sentences";
import { containment, looseWords, subjectWords, weightOf } from "@/lib/text/words";
import { entriesIn, type LogEntry, type LogFile, sectionOf } from "./log-entries";
import { asField, asWords, longestOf } from "./rows";

/** An entry that its writer marked as something that should become a rule. */
export type Flag = { entry: LogEntry; rule: string; words: Set<string> };

const FEWEST_WORDS = 2;
const LONGEST_RULE = 400;
const SAME_RULE = 0.6;
/** As in "OBS-14". */
const ENTRY_ID = /\b[A-Z]{1,8}-\d{1,6}\b/g;
/** A mark that touches a word is part of it, as in ".env", "--force", "$HOME" and "C#". */
const DECORATION =
  /^(?:\[ \]|\[[^\]]{1,40}\]:?|[A-Z]{1,8}-\d{1,6}:|(?![.~/@$_-]+\p{L})[^\p{L}\d`"'])+|(?:\s#[\w/-]*|(?<!\s)\*|\s\*+(?=\S)|\*\*|[\s_([—–→←<>=|,;:-])+$/gu;
/** A remark on how often or how lately it came up. */
const TALLY = /\s\([^()]{1,60}\)\.?$/;

/** Whether a text is a cue and nothing else. */
function isOnly(cue: "ruleFlags" | "agrees", text: string): boolean {
  const words = asWords(text).replace(/\d+/g, "");
  const [span] = findCuesInAnyLanguage(cue, words);
  return span
    ? !/\p{L}/u.test(applySplices(words, [{ ...span, text: "" }]))
    : cue === "agrees" && /^[✅✓✔]/u.test(text);
}

function besideOf(entry: LogEntry, all: LogEntry[]): LogEntry[] {
  return sectionOf(entry, all).filter((other) => other !== entry && other.parent?.start === entry.parent?.start);
}

/** What a line such as "Rule candidate: yes" speaks of: its bullet, the longest line beside it, or its heading. */
function subjectOf(entry: LogEntry, all: LogEntry[]): string {
  const beside = besideOf(entry, all);
  const fields = beside.map(({ text }) => asField(text)).filter((field) => field !== undefined);
  const above = beside.findLast(({ start }) => start < entry.start)?.text;
  return (!entry.parent && longestOf(fields)) || (entry.parent?.text ?? above ?? entry.headings.at(-1) ?? "");
}

function ruleInFields({ fields }: LogEntry): string | undefined {
  const [, answer] = fields.find(([name]) => isOnly("ruleFlags", name)) ?? [];
  const others = fields.filter(([, value]) => !isOnly("ruleFlags", value));
  if (answer !== undefined) return isOnly("agrees", answer) ? longestOf(others) : answer;
  return others.length < fields.length ? longestOf(others) : undefined;
}

/** Whether an entry stands under "Rule candidates". A sentence that introduces the bullets there is none itself. */
function isListed(entry: LogEntry, all: LogEntry[]): boolean {
  if (!isOnly("ruleFlags", entry.parent?.text ?? entry.headings.at(-1) ?? "")) return false;
  return entry.isBullet || entry.fields.length > 0 || !besideOf(entry, all).some(({ isBullet }) => isBullet);
}

/** A flag is a label before a rule or a tag after one. A sentence that merely speaks of candidates is neither. */
function ruleInText(entry: LogEntry, all: LogEntry[]): string | undefined {
  const { text } = entry;
  const [cue] = findCuesInAnyLanguage("ruleFlags", text.replace(/[-_]/g, " "));
  if (!cue) return !entry.isHeading && isListed(entry, all) ? text : undefined;
  const [before, after] = [text.slice(0, cue.start), text.slice(cue.end)];
  if (/\p{L}\s*$/u.test(before) && hasCue("negations", before.split(/[.;:([—–]/).at(-1) ?? "", text)) return undefined;
  // "Reviewed the rule candidates: …" goes on to tell of them.
  if (/\b(?:the|these|those|my|our|all) $/i.test(before)) return undefined;
  const isBare = !/\p{L}/u.test(before.replace(DECORATION, ""));
  const label =
    /^[*_]*\s*(?:\([^()]{1,40}\))?[*_]*\s*(?:[:：—–→]|->|- )[*_]*/u.exec(after) ??
    (isBare ? /^[*_]*[\])]|^\*\*/.exec(after) : null);
  const rest = after.slice(label?.[0].length ?? 0).trim();
  if (label && isOnly("agrees", rest.split(/[(,—–]/)[0] ?? "")) return isBare ? subjectOf(entry, all) : before;
  if (label || (isBare && /^[\W\d]*(?:#|\p{L}+ ?\?)/u.test(text))) return rest;
  const isTag = /[[(#—–→←>.;,|*_-]\s*$/.test(before) && !/\p{L}/u.test(after.replace(/#\S+/g, ""));
  // What comes before the rule tells how it was learnt.
  return isTag ? splitSentences(before.replace(DECORATION, "")).at(-1)?.text : undefined;
}

function isDealtWith({ text, fields }: LogEntry): boolean {
  const remarks = [...text.matchAll(/[[(]([^[\]()]{1,60})[\])]|[→✅✓](.*)|\b\p{L}+: (\p{L}+)\W*$/gu)].map(
    ([remark]) => remark,
  );
  return (
    /^\[x\]|~~/i.test(text) ||
    [...remarks, ...fields.map(([, value]) => value).filter((value) => value.length < 30)].some((remark) =>
      hasCueInAnyLanguage("graduated", remark),
    )
  );
}

/** "None today", "no, it happened once" and "maybe later" answer the flag, and give no rule. */
function isRefusal(rule: string): boolean {
  const [first = ""] = rule.split(/[(,—–]| - /);
  const opens = (cue: "nothing" | "undecided"): boolean => findCuesInAnyLanguage(cue, rule)[0]?.start === 0;
  const isBare = subjectWords(first).size <= (first === rule ? 3 : 2);
  const isDenial =
    first !== rule &&
    /^\p{L}+\s*$/u.test(first) &&
    hasCue("negations", first, rule) &&
    !hasCue("ruleWords", first, rule);
  return isDenial || (isBare && (opens("nothing") || opens("undecided"))) || /[?？]$/.test(rule);
}

export const flagsIn: (file: LogFile) => Flag[] = perObject((file) => {
  const entries = entriesIn(file);
  return entries.flatMap((entry): Flag[] => {
    const found = ruleInFields(entry) ?? ruleInText(entry, entries) ?? "";
    const rule = withoutEmphasis(found.replace(DECORATION, ""))
      .replace(TALLY, (remark) => (hasCue("tallies", remark, found) ? "" : remark))
      .replace(/^["“]([^"“”]+)["”]\.?$/, "$1");
    const words = subjectWords(rule);
    return weightOf(words) >= FEWEST_WORDS && rule.length <= LONGEST_RULE && !isRefusal(rule) && !isDealtWith(entry)
      ? [{ entry, rule, words }]
      : [];
  });
});

/** The entry of a graduation log that has dealt with a flag. One that is still listed as pending has not. */
export function graduationOf({ entry, words }: Flag, graduations: LogFile[]): LogEntry | undefined {
  const rawOf = ({ file, start, end }: LogEntry): string => file.text.slice(start, end);
  const ids: string[] = rawOf(entry).match(ENTRY_ID)?.slice(0, 1) ?? [];
  const isPending = (title: string): boolean => hasCueInAnyLanguage("ongoing", title) || isOnly("ruleFlags", title);
  return graduations.flatMap(entriesIn).find((other) => {
    if (other.headings.slice(-1).some(isPending)) return false;
    const theirs = subjectWords(other.text);
    return (
      rawOf(other)
        .match(ENTRY_ID)
        ?.some((id) => ids.includes(id)) ||
      containment(words, looseWords(rawOf(other))) >= SAME_RULE ||
      (weightOf(theirs) >= 3 && containment(theirs, words) >= 0.75)
    );
  });
}

/** The flags of one rule stand together, oldest first. */
export function groupFlags(flags: Flag[]): [Flag, ...Flag[]][] {
  const groups: [Flag, ...Flag[]][] = [];
  for (const flag of flags.toSorted((a, b) => a.entry.day.localeCompare(b.entry.day))) {
    const isSame = ([{ words }]: [Flag, ...Flag[]]): boolean =>
      Math.min(containment(words, flag.words), containment(flag.words, words)) >= 0.75;
    groups.find(isSame)?.push(flag) ?? groups.push([flag]);
  }
  return groups;
}
