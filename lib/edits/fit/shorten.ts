import { perObject } from "@/lib/collections";
import { clauseHeadsOf, remarksOf } from "@/lib/language/clause-heads";
import { isEnglish } from "@/lib/language/languages";
import { findLinks } from "@/lib/markdown/links";
import {
  ENTRY_LENGTH,
  FROM_THE_INDEX,
  LONG_LINE,
  LONGEST_THOUGHT,
  OVERLONG_LINE,
  SHORTEST_THOUGHT,
} from "@/lib/memory/entry";
import type { Note } from "@/lib/memory/note";
import { withoutLineEnd } from "@/lib/text/lines";
import { findSecrets } from "@/lib/text/secrets";
import { DATED, hookStartOf, withoutRecords, withoutSources } from "./records";
import type { Placed } from "./roles";
import {
  givesAdvice,
  isOfWork,
  isStillNeeded,
  outlastsWork,
  statusOf,
  statusWordIn,
  tellsStatus,
  warns,
} from "./status";

/** What a long entry keeps in the index, and the whole of its hook, which goes into its note. */
export type Shortened = { line: string; hook: string };

export type Cut = {
  /** How long the line should be after it. */
  most: number;
  /** How much more it may take off a lesson to end at a clause. A status gives way at any clause. */
  slack: number;
  /** The most that the part that goes may hold: detail, facts too, or even a rule or open work. */
  takes: "detail" | "facts" | "anything";
};

/** To make room, where any clause that stands alone will do. */
export const SHORT_CUT: Cut = { most: ENTRY_LENGTH, slack: ENTRY_LENGTH, takes: "facts" };

/** Where the index would else be cut. */
export const FORCED_CUT: Cut = { ...SHORT_CUT, takes: "anything" };

/** To be rid of a long line, which keeps most of what it may. */
export const LIGHT_CUT: Cut = { most: LONG_LINE, slack: 60, takes: "detail" };

/** Words that their writer has marked out: in bold, by a star, with a label such as "correct:", or for a case. */
const STRESSED = /\*\*|[★⚠]|[;.] (?:\p{L}+: |[Ii]f )/u;
const NEW_REMARK = /^\s*[;.；。—–]/;

/** Whether the end of a hook may leave the index. */
function mayGo(end: string, hook: string, placed: Placed, { takes }: Cut): boolean {
  // Finished work would read as open without its status.
  if (statusWordIn(end) !== undefined) return false;
  if (takes === "anything") return true;
  const isOverlong = hook.length > 2 * LONG_LINE;
  // In advice, what comes last is mostly what to do about it.
  if ((givesAdvice(placed) && !isOverlong) || isStillNeeded(end, hook) || warns(end, hook)) return false;
  // After "and" or "because", a thought goes on of which the line still tells. Of a further remark it keeps no trace.
  if (!NEW_REMARK.test(end) && remarksOf(end).length === 1) return true;
  if (STRESSED.test(end) || statusOf(placed.item.text).isBinding || !(isEnglish(hook) || isOverlong)) return false;
  // A line that was cut before no longer shows that it told of work, or that it was a list.
  const wasCut = placed.listed?.note.text.includes(FROM_THE_INDEX) === true;
  if (takes === "facts") return !((wasCut || isOfStatus(placed, hook)) && outlastsWork(end, hook));
  // Two remarks are a point and its detail. More are a list, whose last may matter most, and so may a figure.
  const rest = withoutRecords(end.replace(NEW_REMARK, ""));
  return !wasCut && (rest === "" || !(remarksOf(hook).length > 2 || /\d/.test(rest) || outlastsWork(end, hook)));
}

function isOfStatus(placed: Placed, hook: string): boolean {
  return tellsStatus(placed) || (placed.listed !== null && isOfWork(placed.listed.note) && DATED.test(hook));
}

function cutHook(placed: Placed, text: string, hookStart: number, cut: Cut): Shortened | null {
  const { item } = placed;
  const hook = text.slice(hookStart);
  const isStatus = isOfStatus(placed, hook);
  const isRule = givesAdvice(placed) || statusOf(item.text).isBinding;
  // In open work, what was delivered tells how far it has come.
  const dropsRecords = isStatus && (cut.takes !== "detail" || !isRule || statusOf(item.text).isDone);
  const rest = (dropsRecords ? withoutRecords(hook) : isRule && withoutSources(hook)) || hook;
  const length = hookStart + rest.length;
  const heads = length > cut.most ? clauseHeadsOf(rest, Math.min(LONGEST_THOUGHT, rest.length - SHORTEST_THOUGHT)) : [];
  const mayEndAt = (head: string): boolean =>
    head.length >= SHORTEST_THOUGHT && mayGo(rest.slice(head.length), hook, placed, cut);
  const room = Math.max(cut.most - hookStart, 2 * SHORTEST_THOUGHT);
  const least = length > OVERLONG_LINE || isStatus ? 0 : room - cut.slack;
  const kept =
    heads.findLast((head) => head.length <= room && head.length >= least && mayEndAt(head)) ??
    heads.find((head) => head.length > room && mayEndAt(head)) ??
    rest;
  const line = text.slice(0, hookStart) + kept;
  const losesStatus = statusOf(item.text).isDone && !statusOf(line).isDone && !outlastsWork(kept, hook);
  return kept === hook || (losesStatus && cut.takes === "detail") ? null : { line, hook };
}

/** A dream fits the index several times and a tick once more, with nearly all of its lines unchanged. */
const cutsOf: (note: Note) => (cut: Cut) => Map<string, Shortened | null> = perObject(() => perObject(() => new Map()));

/**
 * Takes the records out of a one-line entry of work, and cuts what is still too long after a clause that stands alone.
 * Null where it can do neither, as no line may end in mid-thought.
 */
export function shortenEntry(placed: Placed, cut: Cut): Shortened | null {
  const { item, listed } = placed;
  const text = withoutLineEnd(item.text);
  if (!listed || item.kind !== "bullet" || text.includes("\n") || text.length <= cut.most) return null;
  const hookStart = hookStartOf(text, listed.link);
  const hook = text.slice(hookStart);
  // A link would be spelt differently from inside a subfolder, and a secret must not spread to a second file.
  if (findSecrets(text).length > 0 || (listed.note.path.includes("/") && findLinks(hook).length > 0)) return null;

  const [known, key] = [cutsOf(listed.note)(cut), `${hookStart} ${item.text}`];
  if (!known.has(key)) known.set(key, cutHook(placed, text, hookStart, cut));
  return known.get(key) ?? null;
}
