import { perObject, unique } from "@/lib/collections";
import { findDates, isDated } from "@/lib/language/absolute-dates";
import { dayOf } from "@/lib/language/calendar";
import { type Cue, hasCue, hasCueInAnyLanguage, opensWith } from "@/lib/language/cues";
import { parseMarkdown } from "@/lib/markdown/parse";
import { isNamedByDate } from "@/lib/memory/logs";
import { isOfRuleType, type Note } from "@/lib/memory/note";
import { TYPE_PREFIX } from "@/lib/memory/passages";
import { isShelved, stemOf } from "@/lib/memory/paths";
import { contextOf, descriptionOf, NO_LONGER_TRUE } from "@/lib/memory/statements";
import type { Commit } from "@/lib/repo/repo";
import { escapeForPattern } from "@/lib/text/format";
import { lineAround, type Span } from "@/lib/text/lines";
import { type Claim, isDeniedAt } from "./claim";

/**
 * How a sentence stands to a commit that changed what it names. A "current" one is now false. A "record" was true of its
 * time, an "example" makes its point whatever it names, a "doubtful" one may mean something else, and an "account" tells
 * of that very change. A plan needs no role, as what it invents was never here.
 */
export type Role = "current" | "record" | "example" | "doubtful" | "account";

/** Whether a line is known to be older or newer than a commit. */
export type Age = "older" | "newer" | "unknown";

/** A claim, and the change to something that it names. */
export type ChangedClaim = Claim & {
  /** The words that name the changed thing. */
  words: Span;
  by: Commit;
  /** The words by which a sentence would name what came in its place. */
  successors: string[];
  /** It is the same file under the same name in a new place, so whatever was said of it stays true once it is repointed. */
  isRelocated: boolean;
  age: Age;
  /** An index, or an instruction file other than a plan, is of many subjects, so what holds for it as a whole says nothing of one line. */
  isOfOneSubject: boolean;
  /** Whether a stretch of the note cites a commit. */
  citesCommit: (span: Span) => boolean;
};

type Sign = (subject: ChangedClaim) => boolean;

const LONG_PARAGRAPH = 800;
const OPENING = 250;
const BANNER_REACH = 3;
const NEARBY = 16;
const MEANT_AS_IT_STANDS = /^(?:|te?xt|plain\w*|tree|(?:ba|z|pw)?sh|shell|console|powershell|cmd)$/i;
const EARLIER_ITEMS = /(?:`[^`]{1,100}`(?:,? (?:and|or) |, ?| ?\/ ?)){1,12}(?=`?$)/;
const LONGEST_LIST = 400;
const BEFORE_ARROW = /^[`*"')\s]{0,6}(?:→|->|=>|⇒)/;
const PULL_REQUEST = /\bPRs? ?#\d/;
const ISSUE = /#\d{1,6}\b|\b[A-Z]{2,10}-\d{1,6}\b/g;
/** "t36", "phase 2", "epic6c": a word that ends in its number, which "e2e" and "i18n" do not. */
const NUMBERED = /\d[a-z]?(?: |$)(?<!\b[a-z]\d\d?[a-z] ?)/i;
/** Work is counted: "Phase 23", "Step 4", "4.1". */
const OPENS_NUMBERED = /^\P{L}{0,6}?(?:\p{L}+[ -]\d+[a-z]?(?![\w.])|\d+\.\d)/u;
const OPENS_WITH_TICKET = /^\W{0,6}(?:#|[A-Z]{2,10}-)\d/;
/** A check mark, or "30/6", which is a day or a count of steps. */
const TICKED_OFF = /[✅✓✔☑]|(?<![\w/.])\d\d?\/\d\d?(?![\w/])/u;
const TICKED_ITEM = /^\s*(?:[-*+]|\d+[.)]) \[x\] /i;
const PLACEHOLDER = /(?<!\$)[<{][a-z][\w-]{0,30}[>}]\//;
const LABEL = /^[^\p{L}\d`]*([^:：`\n]{1,40})[:：]/u;
/** "Added `x`", as a change log has it. "Used in" and "Called by" describe. */
const PAST_ACTION = /^[^\p{L}`]*\p{Lu}\p{Ll}{2,}ed (?:`|(?:an?|the|new|all) |\S*[/_.]\w)/u;
/** "Tests added:" heads what one piece of work did. */
const PAST_ACTION_LABEL = /\b(?:added|created|introduced)\W*$/i;

function textOf({ note }: ChangedClaim, { start, end }: Span): string {
  return note.text.slice(start, end);
}

function labelOf(subject: ChangedClaim, span: Span): string {
  return LABEL.exec(textOf(subject, span))?.[1] ?? "";
}

function proseOf(text: string): string {
  return text.replace(/`[^`]*`|\]\([^)]*\)|\[\[[^\]]*\]\]|[\w.-]*[/_][\w./-]*/g, (code) => " ".repeat(code.length));
}

function says(cue: Cue, subject: ChangedClaim, spans: Span[]): boolean {
  return spans.some((span) => hasCue(cue, proseOf(textOf(subject, span)), contextOf(subject.statement.passage)));
}

function paragraphOf({ block, note, words }: ChangedClaim): Span {
  return block && block.kind !== "code" ? block : lineAround(note.text, words.start);
}

/** A long paragraph has been added to, so only its opening speaks for all of it. */
function openingOf(span: Span): Span {
  return span.end - span.start > LONG_PARAGRAPH ? { start: span.start, end: span.start + OPENING } : span;
}

/** What introduces the sentence's paragraph. */
function frameOf({ leads, headings }: ChangedClaim): Span[] {
  return [...leads.map(openingOf), ...headings.slice(0, 1)];
}

function surroundingsOf(subject: ChangedClaim): Span[] {
  return [subject.statement, openingOf(paragraphOf(subject)), ...frameOf(subject)];
}

/** The sentence without the brackets that the words are not in: "the old one" in an aside says nothing of the rest. */
function withoutAsides(subject: ChangedClaim): string {
  const { statement, words } = subject;
  return proseOf(statement.text).replace(/\([^()]*\)/g, (aside: string, at: number) => {
    const start = statement.start + at;
    return start < words.start && words.start < start + aside.length ? aside : "";
  });
}

/** "Root cause:", "Files changed" and a folder of retrospectives open the story of one piece of work. */
function isInRetrospect(subject: ChangedClaim): boolean {
  const labels = [
    ...subject.note.path.split("/").map((name) => name.replace(TYPE_PREFIX, "").replace(/[-_]/g, " ")),
    ...[paragraphOf(subject), ...subject.leads].map((span) => labelOf(subject, span)),
    ...subject.headings.slice(0, 1).map((span) => textOf(subject, span)),
  ];
  return labels.some((text) => opensWith("retrospect", text, contextOf(subject.statement.passage)));
}

const daysIn: (note: Note) => number = perObject(({ text, frontmatter, writtenMs }) => {
  const dates = findDates(proseOf(text.slice(frontmatter.bodyStart)), dayOf(writtenMs));
  return unique(dates.map(({ day }) => day)).length;
});

/** A dated quote near the top is how a file is marked as overtaken. */
const hasBanner: (note: Note) => boolean = perObject(({ text }) =>
  parseMarkdown(text)
    .blocks.slice(0, BANNER_REACH)
    .some(
      ({ start, end }) =>
        text[lineAround(text, start).start] === ">" &&
        /^\P{L}*\*\*/u.test(text.slice(start, start + 12)) &&
        isDated(proseOf(text.slice(start, Math.min(end, start + OPENING)))),
    ),
);

function namesTheChange(subject: ChangedClaim): boolean {
  const { note, words, by, successors } = subject;
  const paragraph = textOf(subject, paragraphOf(subject));
  const names = (successor: string): boolean => {
    // A short number stands in many a paragraph.
    const text = /^\d{1,2}$/.test(successor) ? note.text.slice(words.end, words.end + NEARBY) : paragraph;
    return (
      text.includes(successor) && new RegExp(String.raw`(?<![\w.])${escapeForPattern(successor)}(?!\w|\.\d)`).test(text)
    );
  };
  return paragraph.includes(by.id.slice(0, 7)) || successors.some(names) || paragraph.includes(NO_LONGER_TRUE.trim());
}

/** A note that is named for a task, a plan or a review, that sums itself up with a day or a commit, or that counts or ticks off its parts. */
function isOfOnePieceOfWork(subject: ChangedClaim): boolean {
  const { note } = subject;
  const name = stemOf(note.path).replace(/[-_]/g, " ");
  const description = descriptionOf(subject.statement.passage);
  const isStamped = (span: Span): boolean => subject.citesCommit(span) || isDated(proseOf(textOf(subject, span)));
  return (
    !isOfRuleType(note) &&
    (NUMBERED.test(name) ||
      hasCueInAnyLanguage("workPapers", name) ||
      hasCueInAnyLanguage("finished", name) ||
      subject.headings.some((heading) => TICKED_OFF.test(textOf(subject, heading))) ||
      [...description.slice(0, 1), ...subject.headings].some((span) => OPENS_NUMBERED.test(textOf(subject, span))) ||
      OPENS_WITH_TICKET.test(textOf(subject, paragraphOf(subject))) ||
      description.some(isStamped))
  );
}

/** The commit is the very work that the note is about: both cite one issue. */
function sharesIssue({ note, by }: ChangedClaim): boolean {
  const issues: string[] = by.subject.match(ISSUE) ?? [];
  return (note.text.slice(0, note.frontmatter.bodyStart).match(ISSUE) ?? []).some((issue) => issues.includes(issue));
}

/** These only sound like an account of the change, which a line that is older than it cannot be. */
const SIGNS_OF_ACCOUNT: Sign[] = [
  ({ note, words }) => BEFORE_ARROW.test(note.text.slice(words.end, words.end + 10)),
  (subject) => says("gone", subject, [subject.statement, ...frameOf(subject)]),
  ({ note, statement }) => hasCue("gone", stemOf(note.path).replace(/[-_]/g, " "), contextOf(statement.passage)),
  ({ isRelocated, statement, words }) => !isRelocated && isDeniedAt(statement, words.start - statement.start),
];

/** Structure comes first, as it works in any language. Cue words come last. */
const SIGNS_OF_RECORD: Sign[] = [
  ({ note, age }) => age === "newer" || isShelved(note.path) || isNamedByDate(stemOf(note.path)),
  ({ note, by }) => note.text.includes(by.id.slice(0, 7)),
  (subject) =>
    [...surroundingsOf(subject), ...subject.headings].some((span) =>
      isDated(proseOf(textOf(subject, span)), contextOf(subject.statement.passage)),
    ),
  (subject) =>
    surroundingsOf(subject).some((span) => subject.citesCommit(span) || PULL_REQUEST.test(textOf(subject, span))),
  (subject) =>
    hasCue("past", withoutAsides(subject), contextOf(subject.statement.passage)) ||
    says("past", subject, subject.leads.map(openingOf)),
  isInRetrospect,
  ({ note, words }) => TICKED_ITEM.test(note.text.slice(lineAround(note.text, words.start).start, words.start)),
  sharesIssue,
];

/** The story of why a note was written, or of work that is over, stays true when its subject goes. */
const SIGNS_OF_STORY: Sign[] = [
  ({ statement }) => statement.part === "why",
  ({ note }) => hasBanner(note),
  // A note that bears several dates is a running log. Its advice is still meant for today.
  (subject) =>
    subject.isOfOneSubject &&
    subject.statement.part !== "how" &&
    (daysIn(subject.note) > 1 || isOfOnePieceOfWork(subject)),
  ({ note, statement, words }) => PAST_ACTION.test(note.text.slice(statement.start, words.end).replace(LABEL, "")),
  (subject) => PAST_ACTION_LABEL.test(labelOf(subject, lineAround(subject.note.text, subject.words.start))),
  (subject) => says("finished", subject, [subject.statement, ...frameOf(subject)]),
];

/** The header over the cell of a table that the words are in. */
function columnOf({ note, block, words }: ChangedClaim): string {
  if (block?.kind !== "row" || block.lead?.kind !== "row") return "";
  const cellsOf = (start: number, end: number): string[] => note.text.slice(start, end).split(/(?<!\\)\|/);
  return cellsOf(block.lead.start, block.lead.end)[cellsOf(block.start, words.start).length - 1] ?? "";
}

/** In the list or the brackets that "e.g." opens, in a column of examples, or in a sample of source code. A listing or a command is meant as it stands. */
export function isExample(subject: ChangedClaim): boolean {
  const { note, block, statement, words } = subject;
  const language = (block?.kind === "code" && /\w+/.exec(note.text.slice(block.whole.start, block.start))?.[0]) || "";
  const before = note.text.slice(Math.max(statement.start, words.start - LONGEST_LIST), words.start);
  const brackets = /[(（]([^()（）]*)$/.exec(before)?.[1] ?? "";
  return (
    !MEANT_AS_IT_STANDS.test(language) ||
    [before.replace(EARLIER_ITEMS, "").slice(-NEARBY), brackets].some((lead) =>
      hasCueInAnyLanguage("forExample", lead),
    ) ||
    hasCueInAnyLanguage("examples", columnOf(subject))
  );
}

/** A listing or a sample that has a placeholder for a folder, or whose heading has, shows a convention. */
function isInTemplate(subject: ChangedClaim): boolean {
  const { block, headings } = subject;
  return (
    block?.kind === "code" && [block, ...headings.slice(0, 1)].some((span) => PLACEHOLDER.test(textOf(subject, span)))
  );
}

export function roleOf(subject: ChangedClaim): Role {
  const shows = (sign: Sign): boolean => sign(subject);
  if (namesTheChange(subject)) return "account";
  if (SIGNS_OF_ACCOUNT.some(shows)) return subject.age === "older" ? "record" : "account";
  if (SIGNS_OF_RECORD.some(shows)) return "record";
  if (isInTemplate(subject)) return "example";
  if (subject.isRelocated) return "current";
  if (SIGNS_OF_STORY.some(shows)) return "record";
  return isExample(subject) ? "example" : "current";
}
