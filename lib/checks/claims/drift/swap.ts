import { type Cue, hasCue } from "@/lib/language/cues";
import { isShelved } from "@/lib/memory/paths";
import { contextOf } from "@/lib/memory/statements";
import { partsOf } from "@/lib/resolve/successor";
import type { Reference } from "@/lib/resolve/survey";
import { applySplices, lineAround, overlapping } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";
import type { Stale } from "./stale";

const SHORTEST_STEM = 4;
const LONGEST_MENTION = 60;
/** It names a note, and is no word of the sentence. */
const LINK_TARGET = /\]\([^()\s]{1,300}\)|\[\[[^[\]]{1,300}\]\]/g;
const NUMBER = /(?<![\w.])\d/g;
const TREE_BRANCH = /[├└|+`\\][─-]+ ?$/;
const INDENT = /^\s+$/;
const GLOSS = /^[`"'*]{0,4} ?[(（]/;

function stemsOf(text: string): string[] {
  return partsOf(text).map((word) => word.replace(/e?s$/, ""));
}

/** The sentence without the references that are mended with this one. Beside a relocated path, other paths stand on their own. */
function restOf({ claim: { statement }, siblings, change }: Stale): string {
  const blanks = overlapping(siblings, statement)
    .filter(({ resolution }) => change.isRelocated || resolution.is === "changed")
    .map(({ start, end }) => ({
      start: Math.max(0, start - statement.start),
      end: end - statement.start,
      text: " ",
    }));
  return applySplices(statement.text, blanks).replace(LINK_TARGET, " ");
}

/** "The cask is `casks/app.rb`." */
function isSaidAgain(stale: Stale, successor: string): boolean {
  const { slot } = stale.reference;
  const [kept, rest] = [new Set(stemsOf(successor)), new Set(stemsOf(restOf(stale)))];
  return stemsOf(stale.claim.note.text.slice(slot.start, slot.end)).some(
    (stem) => stem.length >= SHORTEST_STEM && !kept.has(stem) && rest.has(stem),
  );
}

/** What went to an archive is no longer what the sentence takes it for. */
function isSetAside({ claim: { note }, reference: { slot } }: Stale, successor: string): boolean {
  // In a program, "history" is a feature.
  const cues: Cue[] = successor.endsWith(".md") ? ["gone", "retrospect"] : ["gone"];
  const isOver = (path: string): boolean => isShelved(path) || cues.some((cue) => hasCue(cue, partsOf(path).join(" ")));
  return isOver(successor) && !isOver(note.text.slice(slot.start, slot.end));
}

/** Beside a thing that is gone, a new name would describe what never was. Two names that became one would stand twice. */
function hasChangedNeighbour({ claim: { note, statement }, reference, siblings }: Stale, successor: string): boolean {
  const wordsOf = ({ slot }: Reference): string => note.text.slice(slot.start, slot.end);
  return overlapping(siblings, statement).some(
    (other) =>
      other.resolution.is === "changed" &&
      wordsOf(other) !== wordsOf(reference) &&
      (!other.resolution.now || other.resolution.successor === successor),
  );
}

/** "`TTL = 300` (five minutes)". Another number may be worked out from the value, and a heading's section is about it. */
function isBuiltOn({ claim: { note, statement }, reference, siblings }: Stale): boolean {
  const isFreeNumber = ({ index }: RegExpExecArray): boolean =>
    overlapping(siblings, { start: statement.start + index, end: statement.start + index + 1 }).length === 0;
  const after = note.text.slice(reference.end, statement.end);
  // Words after a number mostly tell what the key is for. After a word, they tell what that choice brings about.
  const isExplainedChoice = !/\d/.test(note.text.charAt(reference.slot.start)) && /\p{L}/u.test(after);
  return (
    statement.part === "heading" ||
    GLOSS.test(after) ||
    isExplainedChoice ||
    matchesOf(statement.text, NUMBER).some(isFreeNumber)
  );
}

/** What a sentence tells of a thing may be false after a rewrite. Only a file is named just to point at it. */
function isDescribed({ claim: { statement }, reference, change }: Stale): boolean {
  return change.isRewritten === true && (reference.type !== "path" || statement.text.length > LONGEST_MENTION);
}

/** In a drawing of folders, the lines above an entry say where it is, so only its own name can change. */
function leavesItsBranch({ claim: { note, block }, reference: { slot }, change }: Stale): boolean {
  const from = change.shown.files[0]?.from ?? "";
  const before = note.text.slice(lineAround(note.text, slot.start).start, slot.start);
  const isDrawn = TREE_BRANCH.test(before) || (block?.kind === "code" && INDENT.test(before));
  const old = note.text.slice(slot.start, slot.end).replace(/\/$/, "");
  return isDrawn && change.now?.path.startsWith(from.slice(0, Math.max(0, from.lastIndexOf(old)))) === false;
}

/** "`a/` stays" is about the very place, and is not true of the new one. */
function saysItStays(stale: Stale): boolean {
  return stale.reference.type === "path" && hasCue("staysPut", restOf(stale), contextOf(stale.claim.statement.passage));
}

/** Whether the successor can take the place of the old words and leave a true sentence. Otherwise it needs rewording. */
export function isSwappable(stale: Stale): boolean {
  const { claim, reference, change } = stale;
  if (change.successor === undefined) return false;
  if (reference.type === "pull-request") {
    // "#12 is open, not merged." Beside another number, such words may be about that one.
    const [rest, context] = [restOf(stale), contextOf(claim.statement.passage)];
    return /#\d/.test(rest) || !(hasCue("unmerged", rest, context) || hasCue("merged", rest, context));
  }
  if (reference.type === "value") return !isBuiltOn(stale) && !isSaidAgain(stale, change.successor);
  if (reference.type === "dependency") return true;
  return (
    !isSaidAgain(stale, change.successor) &&
    !isDescribed(stale) &&
    !saysItStays(stale) &&
    !leavesItsBranch(stale) &&
    !isSetAside(stale, change.successor) &&
    (change.isRelocated === true || !hasChangedNeighbour(stale, change.successor))
  );
}
