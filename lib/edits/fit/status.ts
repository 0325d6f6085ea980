import { perObject, perText } from "@/lib/collections";
import { findCues, hasCue, opensWith, withoutCues } from "@/lib/language/cues";
import { opensWithOrder } from "@/lib/language/orders";
import { isStandingRule, soundsLikeRule } from "@/lib/language/standing-rule";
import { ancestorsOf, type Section } from "@/lib/markdown/outline";
import { FROM_THE_INDEX } from "@/lib/memory/entry";
import { bodyOf, type Note, plainWords } from "@/lib/memory/note";
import { fileNameOf } from "@/lib/memory/paths";
import { CACHED_ITEMS } from "@/lib/text/items";
import { kept } from "@/lib/text/kept-results";
import type { Span } from "@/lib/text/lines";
import { isAmongRules, type Placed } from "./roles";

/** Where one remark of a line ends and the next begins. */
const BREAK = /[;:,()[\]；：，（）。]|\.\s| [—–-] /;
/** What may follow a word that gives a status: a date, a number or another status, and never the thing it describes. */
const ENDS_REMARK = /^(?:\s*(?:[^\p{L}\s-]|$)|\s+- )/u;
/** "Phase 2 shipped" tells of a part, and so of more to come. */
const PART = /\b(?:phase|stage|step|part|slice|iter|iteration|item|round|sprint|milestone|wave)s?[ -]?\d/i;
/** "The job never started" and "it can never match" report what was found, and order nothing. */
const FINDING = /\b(?:can|could|had|was|were) (?:never|always)\b|\b(?:never|always) \p{L}+[^e\P{L}]ed\b/giu;
/** An order with any verb shows in what it limits: "from a clean tree only", "only after review", "before merging". */
const LIMITS =
  /(?<![-\w])only(?:\W*$| (?:from|via|with|after|when|if|on|in|through)\b)|\bbefore (?:you|any|each|every|\w+ing)\b|\b(?:need|requires?)\b/i;
const DECISION = /^(?:the )?(?:user|operator|owner|team) (?:chose|decided|asked|wants|prefers|(?:pre)?approved)\b/i;
/** Work that is planned, put off, handed on or called for. */
const LATER =
  /\b(?:will|tomorrow|later|to (?:add|build|be \w+(?:ed|en|lt|ne)|fix|remove|write)|until|hand-?off|defers?|needed|missing|lacks|recommended)\b/i;
const DENIAL = /\b(?:(?:is|are|do|does|did|can|could|will|would)(?: not| never|n't)|can't|won't|cannot|impossible)\b/i;
const PAST = /\b(?:was|were|had|did)\b/i;
/** A writer who shouts a denial is heading off a mistake. */
const STRESSED = /\b(?:NO|NOT|ONLY)\b/;
/** Work is reported in the past or with no verb. What is said in the present, or as an equation, still holds. */
const PRESENT = /\b(?:is|are|does|do|can|cannot)(?:n?'t)?\b| = /i;
/** But not where it only says that the work has arrived. */
const ARRIVED =
  /\b(?:is|are) (?:now |all )?(?:done|complete|finished|merged|shipped|closed|deployed|live|over|(?:in|on) (?:release|version|production|main|master))\b/gi;
/** In "QUEUED/RUNNING/COMPLETE", the word is the name of a state. */
const LISTED_VALUE = /\p{Lu}{2} ?(?:[/|→]|->) ?$/u;
/** These only look like open work. */
const BYGONE =
  /\bfollow-?ups? (?:#\d+ )?(?:also |all )?(?:closed|done|merged|shipped)\b|(?<=ed|found|caught) in review\b/gi;
/** A status only in capitals, as "a fixed port" gives none. */
const MENDED = /\b(?:FIXED|SOLVED)\b/g;
const UNTICKED = /^\s*[-*+] \[ \]/m;
/** A heading, or the label that opens a line. */
const LABEL = /^#+ .{1,120}|^[ \t>*+-]{0,8}(?:\*\*[^*\n]{1,80}\*\*|[^:：\n]{1,30}[:：])(?:[ *]{0,3}#\d+)?/gm;

function descriptionOf({ frontmatter }: Note): string {
  return frontmatter.fields.get("description") ?? "";
}

/** Preferences and references hold whatever became of the work that gave rise to them. */
export function isOfWork({ type, path }: Note): boolean {
  return type === "project" || (type === null && !/(?:^|\/)(?:user|feedback|reference)[-_]/.test(path));
}

const isLessonLabelOf: (note: Note) => (label: string) => boolean = perObject(({ text }) =>
  perText((label) => hasCue("lessonLabels", label, text)),
);

/** Whether an entry lists feedback or a preference, or has a title such as "Proxy workaround". */
export function givesAdvice({ listed }: Placed): boolean {
  if (!listed) return false;
  const { note, link } = listed;
  return /^(?:user|feedback)(?:$|[-_])/.test(note.type ?? fileNameOf(note.path)) || isLessonLabelOf(note)(link.label);
}

/**
 * "Import shipped 2026-03-04" gives a status. "A closed socket" and "retry when done" do not. Past the title and the
 * first remark, a word is about some detail unless it is in capitals.
 */
function givesStatus(text: string, { start, end }: Span): boolean {
  const earlier = text.slice(0, start).split(BREAK);
  const before = earlier.pop() ?? "";
  const isQualified = (["negations", "hypothetical", "occasions", "provisos"] as const).some((cue) =>
    hasCue(cue, before, text),
  );
  if (isQualified || LISTED_VALUE.test(before) || PART.test(before)) return false;
  const isAboutAll = earlier.filter((remark) => /\p{L}/u.test(remark)).length <= 1;
  return /^\p{Lu}+$/u.test(text.slice(start, end)) || (isAboutAll && ENDS_REMARK.test(text.slice(end)));
}

/** "Next time" opens a lesson, and no work. */
function tellsOfMore(text: string, context: string): boolean {
  const own = withoutCues(["lasting"], text, context)
    .replace(BYGONE, "")
    .replace(/"[^"]*"/g, "");
  return hasCue("ongoing", own, context) || hasCue("leftOver", own, context);
}

function givesOrder(clause: string): boolean {
  // "Follow-on" and "read-only" are single words, and no verbs.
  const words = clause.trim().replace(/(?<=\p{L})-(?=\p{L})/gu, "");
  return (
    isStandingRule(words) ||
    soundsLikeRule(words) ||
    opensWith("imperatives", words) ||
    opensWith("imperatives", words.replace(/^re/i, "")) ||
    opensWithOrder(words) ||
    DECISION.test(words) ||
    hasCue("obliges", words) ||
    ((LIMITS.test(clause) || STRESSED.test(clause)) && !PAST.test(clause)) ||
    words.split(", ").some((part) => opensWith("ruleOpeners", part, words))
  );
}

export function opensLesson(remark: string, context: string): boolean {
  const [, label] = /^\s*((?:\p{L}+ )?\p{L}+)(?:[:：]| =)/u.exec(remark) ?? [];
  return label !== undefined && hasCue("lessonLabels", label, context);
}

function tellsRuleOrOpenWork(text: string, context: string): boolean {
  const words = plainWords(text).replace(FINDING, "");
  return tellsOfMore(words, context) || LATER.test(words) || words.split(/[;:；：。]|\.\s| [—–] /).some(givesOrder);
}

/** Whether some words of an index line hold a rule, a lesson or open work, which every session should go on seeing. */
export function isStillNeeded(text: string, context: string): boolean {
  return (
    tellsRuleOrOpenWork(text, context) ||
    plainWords(text)
      .split(/[;；。]|\.\s| [—–] /)
      .some((remark) => opensLesson(remark, context))
  );
}

/** In any tense, a lesson mostly tells what does not work, or what did not. */
export function warns(words: string, context: string): boolean {
  return DENIAL.test(words) || hasCue("hindsight", words, context);
}

/** The same for a report of work, in which a lasting fact is a lesson too. */
export function outlastsWork(text: string, context: string): boolean {
  const words = plainWords(text).replace(ARRIVED, "");
  return isStillNeeded(text, context) || PRESENT.test(words) || warns(words, context);
}

/** An index line is often older than its note, which may have gained a list of what is left. */
export const hasOpenWork: (note: Note) => boolean = perObject((note) => {
  const body = bodyOf(note);
  // What a tracker holds, and the index line never told of, is not lost with that line.
  const labels = (body.match(LABEL) ?? []).filter((label) => !/#\d|\bfiled\b/.test(label));
  return (
    UNTICKED.test(body) ||
    body.split("\n").some((line) => line.startsWith(FROM_THE_INDEX) && isStillNeeded(line, body)) ||
    [descriptionOf(note), ...labels].some((text) => tellsOfMore(text, body) && !hasCue("finished", text, body))
  );
});

/** An entry's words, with its title set apart from its hook. */
function wordsOf(line: string): string {
  return plainWords(line.replace(/`[^`\n]*`/g, "code").replace(/\]\([^)\n]*\)/g, (target) => `${target};`));
}

/** The word by which a text calls its work finished. */
export function statusWordIn(text: string): string | undefined {
  const words = wordsOf(text);
  const cue = [
    ...findCues("finished", words),
    ...[...words.matchAll(MENDED)].map(({ index, 0: word }) => ({ start: index, end: index + word.length })),
  ].find((each) => givesStatus(words, each));
  return cue && words.slice(cue.start, cue.end);
}

/** Whether an entry tells how far some work has come, and not what was learnt. */
export function tellsStatus(placed: Placed): boolean {
  const note = placed.listed?.note;
  if (!note || !isOfWork(note)) return false;
  const { isDone, isOngoing } = statusOf(placed.item.text);
  return isDone || isOngoing;
}

/** What an index line's words alone tell. Every tick fits the index again, with nearly all of its lines unchanged. */
export const statusOf: (line: string) => Record<"isBinding" | "isNeeded" | "isDone" | "isOngoing", boolean> = perText(
  kept("status", (line) => {
    const words = wordsOf(line);
    const isDone = statusWordIn(line) !== undefined;
    return {
      isBinding: UNTICKED.test(line) || tellsRuleOrOpenWork(words, words),
      isNeeded: (isDone ? outlastsWork : isStillNeeded)(words, words),
      isDone,
      isOngoing: hasCue("ongoing", words),
    };
  }),
  CACHED_ITEMS,
);

export const isAmongOpenWork: (section: Section) => boolean = perObject((section) =>
  [...ancestorsOf(section), section].some(({ title }) => tellsOfMore(title, title)),
);

/** Whether an entry is a rule or open work, by its words, its note or its heading. It leaves only an index that would be cut. */
export function mustStayLoaded(placed: Placed): boolean {
  const { isBinding, isDone } = statusOf(placed.item.text);
  const { section } = placed;
  return isBinding || givesAdvice(placed) || (!isDone && (isAmongRules(section) || isAmongOpenWork(section)));
}
