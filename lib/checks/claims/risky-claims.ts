import type { Answer } from "@/lib/drafts/check";
import { claimText } from "@/lib/drafts/check";
import { DAY_MS, monthNamesOf } from "@/lib/language/calendar";
import { type Cue, hasCue, opensWith, STOP_WORDS } from "@/lib/language/cues";
import { en } from "@/lib/language/en";
import { isEnglish } from "@/lib/language/languages";
import type { Memory } from "@/lib/memory/memory";
import { passagesOf } from "@/lib/memory/passages";
import { isWhollyProtected } from "@/lib/memory/protection";
import { contextOf, findStatement, headlinesOf, isHistory, type Statement, says } from "@/lib/memory/statements";
import { lineAround } from "@/lib/text/lines";

/** `isOfValue`: it is at risk for a version or a figure, which the code may know. */
export type RiskyClaim = { statement: Statement; risk: string; isOfValue: boolean };

/** An answer stands this long, and then the claim is asked about again. */
const ANSWER_DAYS = 90;
const LOOKED_AT = 12;
const LONGEST_CLAIM = 400;
const DAY = /20\d\d-\d\d-\d\d/;
/** A line that opens with a date, after any list marker or emphasis. */
const DATED_LINE = new RegExp(`^[\\s*#>[-]*${DAY.source}`);

/** Words that the note mentions and does not say. */
const QUOTED = /`[^`]*`|"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」/g;
/** These tell a status only as a predicate, a label or a count. Elsewhere they describe a thing: "a temporary file". */
const DESCRIBING =
  /\b(?:remaining|temporary|pending|ongoing|unmerged|waiting (?:for|on)|(?<=\bthe )currently)\b(?![:*])/gi;
const BEFORE_STATUS = /(?:^|[:(—–]|\b(?:is|are|am|still|remains?|now|\d+(?: \w+)?)|'(?:s|re|m))[\s*]*$/i;
/** It tells what happens whenever something holds, and not what holds today. */
const CONDITION = /^\W*(?:when|whenever|while|if|unless|once|before|after)\b/i;

/** It says what the states or marks are, and not which of them holds: "✓ done, ○ pending", "todo → doing → done". */
const LEGEND =
  /^\W*(?:legend|key|states|statuses)\b|(?:[\p{So}\]][\uFE0F`*]* ?[=:]? ?\p{L}+(?: \p{L}+){0,2}\s*(?:[,;|·/]\s*|\s|$)[`*[]?.?){3}|(?:[\p{L}_`]+(?: \p{L}+)? ?(?:[/→]|->) ?){2}/iu;

/** "The job will fail" foretells what always happens. A plan has someone who means to, or a time. */
const INTENT =
  /\b(?:planned|going to be|upcoming|(?:we|I|user)(?:'ll| will)|will .{1,60} (?:after|once) )|\b20\d\d-\d\d/i;

/** The number of a part of some work or text. */
const NUMBERED =
  /\b(?:phase|step|stage|section|part|plan|task|issue|item|wave|sprint|round|adr|rfc|http|pr)s? ?#?\d[\d.]*/gi;
const DATES = /\b\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\b(?:19|20)\d\d(?:-\d\d)?\b/g;
const ADDRESS = /https?:\/\/|\b\d{1,3}(?:\.\d{1,3}){3}\b|\b(?:port |localhost:)\d/i;
/** It stands alone or before a unit, unlike the digits of a name, a path, a commit or a ticket. */
const FIGURE = /(?<![\w#§./+-])\d[\d,.]*\d(?:%|[a-z]{0,3})(?![\w/-]|[.:]\w)/i;

const NAMED_VERSION = /(?:\b(?!The|An?\b)[A-Z][a-z]+ v?\d+\.|\bv\d+\.|\b[Vv]ersion )\d(?![\d.]*\+)/;
const VERSION_AS_SUBJECT = /^\W*(?:\p{L}+ )?v?\d[\w.-]*[*`]* ?(=|(?<= )\p{Ll}+)/u;
/** Four parts make an address. */
const VERSION_DIGITS = /(?<![\d.])(?:(?:\bv|\bversion )\d+(?:\.\d+){0,2}|\d+(?:\.\d+){1,2})(?!\.?\d)/gi;
const LINK_TARGET = /\[\[[^[\]]*\]\]|\]\([^()]*\)/g;

const TABLE_RULE = /^[ \t]*\|?[ \t]*:?-+:?[ \t]*\|[-:| \t]*\r?$/;
const LABEL = /^[^:：`]{1,40}(?::\**\s|：)/;
/** A word without digits, or two characters of a script that has no spaces. */
const WORD = /(?<![^\s*"“(|])\p{L}[\p{L}'’-]*(?=[*"”).,;:!?|]*(?:\s|$))|\p{Lo}{2}/gu;

function isLegend(text: string): boolean {
  const [list] = LEGEND.exec(text) ?? [];
  return list !== undefined && (text.startsWith(list) || hasCue("ongoing", list, text));
}

function tellsPlan(statement: Statement): boolean {
  const { text, passage } = statement;
  const isMeant =
    !isEnglish(contextOf(passage)) ||
    INTENT.test(text) ||
    (text.match(/\b[A-Z][a-z]+/g) ?? []).some((word) => monthNamesOf(en).has(word.toLowerCase()));
  return passage.note.type === "project" && says("future", statement) && isMeant && !CONDITION.test(text);
}

function tellsStatus({ text, passage }: Statement): boolean {
  const own = text
    .replace(QUOTED, "…")
    .replace(DESCRIBING, (word, at: number, all: string) => (BEFORE_STATUS.test(all.slice(0, at)) ? word : "…"));
  const has = (cue: Cue): boolean => hasCue(cue, own, contextOf(passage));
  // A rule holds until it is withdrawn, unless it says itself that it is for the time being.
  return (
    has("ongoing") &&
    !isLegend(own) &&
    (has("oneOff") || !(CONDITION.test(own) || opensWith("ruleOpeners", own) || opensWith("imperatives", own)))
  );
}

/** "Beta 1.8 sends one packet" and "v2.1 = protocol 9" describe that version, and do not say that it is in use. */
function describesVersion(clause: string): boolean {
  const [, next] = VERSION_AS_SUBJECT.exec(clause) ?? [];
  return next !== undefined && !STOP_WORDS.has(next);
}

/** A note that names three versions of one thing compares them. */
function isOneOfMany(clause: string, noteText: string): boolean {
  const name = /\b([A-Z][a-z]+) v?\d+\.\d/.exec(clause)?.[1];
  return name !== undefined && new Set(noteText.match(new RegExp(`\\b${name} v?\\d+\\.\\d+`, "g"))).size >= 3;
}

/** What happened in a version, what holds from it on, and what a heading files under it stay true of that version. */
function namesCurrentVersion({ text, passage }: Statement): boolean {
  if ((!passage.isWholeNote && /\d\.\d/.test(passage.title)) || /\d ?(?:→|->) ?v?\d/.test(text)) return false;
  return text
    .replace(LINK_TARGET, "")
    .replace(NUMBERED, "")
    .split(/[,;] |[，；、]/)
    .some(
      (clause) =>
        NAMED_VERSION.test(clause) &&
        !describesVersion(clause) &&
        !isOneOfMany(clause, passage.note.text) &&
        !hasCue("versionHistory", clause, contextOf(passage)),
    );
}

/** A version's digits are no figure, or one that was passed over above would be asked about here. */
function hasFigure(statement: Statement): boolean {
  const { text } = statement;
  const own = NAMED_VERSION.test(text) || says("versionHistory", statement) ? text.replace(VERSION_DIGITS, "") : text;
  // A rule's figures are what the user asked for, and those of a day stay true of it.
  const mayChange = statement.passage.note.type !== "feedback" && !DAY.test(text) && !says("past", statement);
  return ADDRESS.test(own) || (mayChange && FIGURE.test(own.replace(DATES, "").replace(NUMBERED, "")));
}

function leadsWithFigure(statement: Statement): boolean {
  const { passage } = statement;
  return passage.isWholeNote && headlinesOf(passage).includes(statement) && hasFigure(statement);
}

/** Whether nothing is left to ask of a claim's values. `rest` is its text less the references that the code knows. */
export function isSettledBy({ statement }: RiskyClaim, rest: string): boolean {
  const left = { ...statement, text: rest };
  return !namesCurrentVersion(left) && !(leadsWithFigure(statement) && hasFigure(left));
}

export function isCurrentAnswer({ time }: Answer, now: string): boolean {
  return Date.parse(now) - Date.parse(time) < ANSWER_DAYS * DAY_MS;
}

/** The kinds of claim that go stale without anyone saying so, the quickest first. */
const RISKS: [string, (statement: Statement) => boolean][] = [
  ["Work in progress", (statement) => says("ongoing", statement) && tellsStatus(statement)],
  ["A plan", tellsPlan],
  ["A version", namesCurrentVersion],
  ["An address or a figure", leadsWithFigure],
];

/** A log says what held on its day, which stays true. */
function isLogged({ passage: { note }, start }: Statement): boolean {
  const lineStart = note.text.lastIndexOf("\n", start) + 1;
  return DAY.test(note.path) || DATED_LINE.test(note.text.slice(lineStart, lineStart + 30));
}

/** Whether it can be called true or false when read alone, unlike a table's header, half a row or a bare name. */
function standsAlone({ text, start, end, passage: { note } }: Statement): boolean {
  const line = lineAround(note.text, start);
  const own = note.text.slice(line.start, line.end).trim();
  const below = note.text.slice(line.end, lineAround(note.text, line.end).end).trimEnd();
  if (TABLE_RULE.test(below) || (own.startsWith("|") && own.length > end - start)) return false;
  // What it introduces is on other lines.
  if (/[:：]\**$|^\*\*[^*]+\([^*]+\)\.?\*\*$/.test(text)) return false;
  const said = text.replace(LABEL, "").trim();
  const isLabelledValue = said !== text && !/\s/.test(said);
  return isLabelledValue || (said.replace(/`[^`]*`/g, " ").match(WORD)?.length ?? 0) >= 2;
}

/** For each note that is not `settled`, its claim most likely to have gone stale. The riskiest and oldest come first. */
export function findRiskyClaims(memory: Memory, settled: Set<string>, answers: Answer[], now: string): RiskyClaim[] {
  const fresh = answers.filter((answer) => isCurrentAnswer(answer, now));
  const isAnswered = (statement: Statement): boolean =>
    fresh.some(({ file, claim }) => file === statement.passage.note.path && claim === claimText(statement));
  return passagesOf(memory)
    .filter(({ note }) => !isWhollyProtected(memory, note))
    .filter(({ note, lists }) => !lists && !note.isPinned && !settled.has(note.path))
    .flatMap((passage) => {
      const claims: Statement[] = [];
      // Most of a long note is never read.
      findStatement(passage, (statement) => {
        const { part, text } = statement;
        const isClaim = (part === "body" || part === "how") && text.length < LONGEST_CLAIM;
        return isClaim && claims.push(statement) === LOOKED_AT;
      });
      for (const [order, [risk, isRisky]] of RISKS.entries()) {
        const statement = claims.find(
          (claim) =>
            isRisky(claim) &&
            standsAlone(claim) &&
            !isHistory(claim) &&
            !isLogged(claim) &&
            (says("ongoing", claim) || !says("finished", claim)),
        );
        const isOfValue = isRisky === namesCurrentVersion || isRisky === leadsWithFigure;
        if (statement) return isAnswered(statement) ? [] : [{ statement, risk, order, isOfValue }];
      }
      return [];
    })
    .sort((a, b) => a.order - b.order || a.statement.passage.note.writtenMs - b.statement.passage.note.writtenMs);
}
