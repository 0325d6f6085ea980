import { perObject, perText } from "@/lib/collections";
import { remarksOf } from "@/lib/language/clause-heads";
import { hasCue, withoutCues } from "@/lib/language/cues";
import { isEnglish } from "@/lib/language/languages";
import type { Link } from "@/lib/markdown/links";
import { plainWords } from "@/lib/memory/note";
import { CACHED_ITEMS } from "@/lib/text/items";
import { withoutLineEnd } from "@/lib/text/lines";
import { findSecrets } from "@/lib/text/secrets";
import type { Placed, Pointer } from "./roles";
import {
  givesAdvice,
  hasOpenWork,
  isOfWork,
  isStillNeeded,
  opensLesson,
  outlastsWork,
  statusOf,
  statusWordIn,
  warns,
} from "./status";

/** A date, a number in a tracker, a version, a commit, or a count at the start. */
const MARK = /\b20\d\d-\d\d|[#!]\d{1,5}\b|\bv\d+\.\d|\b(?=\w*\d)[\da-f]{7,}\b|^\W*(?:all )?\d[\d+/]* /;
/** Where a lesson comes from: a number in a tracker, or a commit. "#2" is as often a rank or a size. */
const SOURCE = /[#!]\d{2,5}\b|\b(?=\w*\d)(?=\w*[a-f])[\da-f]{7,}\b/;
export const DATED = /^\W*\d{4}-\d\d-\d\d/;
const DATE_LABEL = /^\d{4}-\d\d-\d\d: /;
const ASIDE = /[(（][^()（）]*[)）]/g;
const OPENING = /^(\s*)([^:：`(（*]{1,60}(?:\([^()]*\))?:|[^:：`(（*]{1,60},)\s/;
/** "But the old host is still used" means nothing without the remark before it. */
const LEANS_BACK = /^\s*(?:but|however|and|so|then|it|its|they|their|this|that|these|those|both)\b/i;
/** A line is not worth rewording for less. */
const LEAST_SAVING = 20;

export function hookStartOf(line: string, { whole }: Link): number {
  // Marks that touch the link close its own emphasis. Those after the dash open the hook's.
  return whole.end + (/^[`*]*[\s:—–-]*(?:(?<=:)\*+\s+)?/.exec(line.slice(whole.end))?.[0].length ?? 0);
}

/** What stands in brackets only says where a remark comes from. */
function ownWordsOf(remark: string): string {
  return plainWords(remark.replace(/`[^`\n]*`/g, "code"))
    .replace(ASIDE, "")
    .replace(DATE_LABEL, "");
}

function isRecord(remark: string, context: string): boolean {
  const words = ownWordsOf(remark);
  const showsIt = MARK.test(words) || hasCue("finished", words, context) || hasCue("delivered", words, context);
  const isStressed = remark.includes("**") && statusWordIn(remark) === undefined;
  return showsIt && !isStressed && !outlastsWork(remark, context);
}

/** What finished work made is in the code, and what it warns of is not. */
function isOver(remark: string, context: string): boolean {
  if (!isEnglish(context)) return isRecord(remark, context);
  return !isStillNeeded(remark, context) && !warns(ownWordsOf(remark), context);
}

/** "DONE 2026-03-04: " before a lesson, or "#12 closed, " before what is left. */
function withoutOpening(remark: string, context: string): string {
  const [whole = "", space = "", opening = ""] = OPENING.exec(remark) ?? [];
  const rest = remark.slice(whole.length);
  // A date alone says how old the rest is.
  const givesStatus =
    statusWordIn(opening) !== undefined || (opening.endsWith(":") && /\p{L}{2}/u.test(opening) && MARK.test(opening));
  return givesStatus && isRecord(opening, context) && !LEANS_BACK.test(rest) ? space + rest : remark;
}

/** The remarks of a hook that stay. A label keeps the whole list that it opens, and a remark keeps what it leans on. */
function remarksLeft(hook: string, goes: (remark: string, context: string) => boolean): string[] {
  const remarks = remarksOf(hook);
  let isAmongLessons = false;
  const stays = remarks.map((whole, at) => {
    const remark = at === 0 ? withoutOpening(whole, hook) : whole;
    const isLesson = isAmongLessons || opensLesson(remark, hook);
    isAmongLessons = isLesson && /[;；]$/.test(remark);
    return isLesson || !goes(remark, hook);
  });
  for (let at = remarks.length - 1; at > 0; at--)
    if (stays[at] && LEANS_BACK.test(remarks[at] ?? "")) stays[at - 1] = true;
  return remarks.filter((_, at) => stays[at]);
}

function joined(remarks: string[], hook: string): string {
  return remarks
    .join("")
    .replace(/ \(([^()`]*)\)/g, (aside, words: string) => (SOURCE.test(words) && isRecord(words, hook) ? "" : aside))
    .replace(/^\s+|[;；\s]+$/g, "");
}

/** A hook without the remarks that only report what was delivered. */
export function withoutRecords(hook: string): string {
  return joined(remarksLeft(hook, isRecord), hook);
}

/** The same for a rule, in which a date or a count may be part of the order. */
export function withoutSources(hook: string): string {
  const [subject = "", ...others] = remarksOf(hook);
  const isSource = (remark: string): boolean => SOURCE.test(ownWordsOf(remark)) && isRecord(remark, hook);
  return joined([subject, ...remarksLeft(others.join(""), isSource)], hook);
}

/** Every tick fits the index again, with nearly all of its lines unchanged. */
const lessonsIn: (hook: string) => string = perText((hook) => {
  const remarks = remarksLeft(hook, isOver).map((remark) => withoutOpening(remark, hook));
  return joined(remarks, hook).replace(DATE_LABEL, "");
}, CACHED_ITEMS);

/** In "[Issue #12 tile cache DONE](12-tile-cache.md)", the number is enough, as the file's name says the rest. */
function shortTitleOf(title: string, { link, note }: Pointer): string {
  const number = /#\d+\b/.exec(link.label)?.[0];
  if (!number || link.form !== "markdown") return title;
  const words =
    withoutCues(["finished"], link.label)
      .toLowerCase()
      .replace(/^\p{L}+ #/u, "")
      .match(/\p{L}{3,}/gu) ?? [];
  const repeated = words.filter((word) => note.path.toLowerCase().includes(word));
  const enough = statusOf(title).isNeeded ? words.length : words.length / 2;
  return repeated.length >= enough ? title.replace(link.label, number) : title;
}

/** An entry that is named for a ticket tells of its delivery in many ways. */
function reportsTicket(title: string, hook: string): boolean {
  if (!/#\d/.test(title)) return false;
  const isDelivered = hasCue("delivered", ownWordsOf(hook)) || /\b\d+ [PM]Rs\b/.test(hook);
  return isDelivered && (DATED.test(hook) || hasCue("finished", ownWordsOf(title)));
}

/** What stays loaded of an entry of finished work: its orders, warnings and open work, or "" if it has none. Null for any other entry. */
export const lastingPartOf: (placed: Placed) => string | null = perObject((placed) => {
  const { item, listed, role } = placed;
  if (!listed || role === "fixed" || !isOfWork(listed.note) || listed.note.isPinned) return null;
  const text = withoutLineEnd(item.text);
  const hookStart = hookStartOf(text, listed.link);
  const [title, hook] = [text.slice(0, hookStart), text.slice(hookStart)];
  if (!reportsTicket(title, hook) && (!statusOf(item.text).isDone || givesAdvice(placed))) return null;
  const rest = lessonsIn(hook);
  if (rest === "" && role === "entry" && !statusOf(title).isNeeded && !hasOpenWork(listed.note)) return "";
  if (rest === "" && !statusOf(title).isDone) return null;
  const short = rest === "" ? title : shortTitleOf(title, listed);
  // Without its status, a bug that was fixed would read as one that is still there.
  const status =
    hasCue("finished", short.replaceAll("_", " ")) || isStillNeeded(rest, hook) ? undefined : statusWordIn(text);
  const line = (short + [status, rest].filter(Boolean).join(": ")).replace(/[\s:—–-]+$/, "");
  // The whole line goes to the archive too, and a secret must not spread to a second file.
  const isPlain = item.kind === "bullet" && !text.includes("\n") && findSecrets(text).length === 0;
  return isPlain && line.length + LEAST_SAVING <= text.length ? line : null;
});

/** Whether an entry only says that its work is over, and its note tells of nothing left to do. */
export function isFinished(placed: Placed): boolean {
  return lastingPartOf(placed) === "";
}
