import { unique } from "@/lib/collections";
import { claimLikeness, claimOf } from "@/lib/meaning/claims";
import { hasOwnParticular, haveRivalAbbreviations } from "@/lib/meaning/particulars";
import { likenessOf, type Meanings } from "@/lib/meaning/vectors";
import { LIMITS } from "@/lib/memory/limits";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { bodyOf, type Note } from "@/lib/memory/note";
import { type Passage, wholeNote } from "@/lib/memory/passages";
import { headlinesOf, isPast, leadOf, type Statement, says, statementsIn, wordsOf } from "@/lib/memory/statements";
import { listSome } from "@/lib/text/format";
import { similarity, weightOf } from "@/lib/text/words";
import { type CheckInput, type Draft, measured } from "../check";
import { areSiblings, conflictOf, gistOf } from "./compare";
import { checkDuplicates, mergeable, mergeDraft } from "./duplicates";

/** A longer note says more than its opening does. */
const LONGEST_BODY = 1200;
const FEWEST_WORDS = 4;
const SAME_CLAIM = 1;
const SAME_LEAD = 0.75;
/** Sentences that share more than this differ in a word or two, and those words are the point. */
const MOST_SHARED = 0.5;

/** The notes that are short enough to be judged by their claim. */
export function singleClaims(memory: Memory): Note[] {
  return mergeable(memory)
    .filter((passage) => bodyOf(passage.note).length <= LONGEST_BODY && weightOf(gistOf(passage)) >= FEWEST_WORDS)
    .map(({ note }) => note);
}

/** Shared words raise the likeness of any two texts, so it takes more of it the more they share. */
function soundAlike(meanings: Meanings, a: Note, b: Note): boolean {
  const likeness = claimLikeness(meanings, a, b);
  return (
    likeness >= SAME_CLAIM &&
    likeness >= SAME_CLAIM + similarity(gistOf(wholeNote(a)), gistOf(wholeNote(b))) &&
    likenessOf(meanings, claimOf(a).lead, claimOf(b).lead) >= SAME_LEAD &&
    claimOf(a).language === claimOf(b).language
  );
}

function differInSubstance(a: Passage, b: Passage): boolean {
  const [leadA, leadB] = [leadOf(a), leadOf(b)];
  if (!leadA || !leadB) return true;
  const claimText = (passage: Passage): string =>
    [passage.title, ...headlinesOf(passage).map(({ text }) => text)].join("\n");
  const wholeText = (passage: Passage): string => `${claimText(passage)}\n${bodyOf(passage.note)}`;
  const stanceOf = (lead: Statement): string =>
    [says("negations", lead), says("exceptions", lead), isPast(lead)].join();
  return (
    stanceOf(leadA) !== stanceOf(leadB) ||
    similarity(wordsOf(leadA), wordsOf(leadB)) > MOST_SHARED ||
    hasOwnParticular(claimText(a), wholeText(b)) ||
    hasOwnParticular(claimText(b), wholeText(a)) ||
    haveRivalAbbreviations(claimText(a), claimText(b)) ||
    areSiblings(a, b) ||
    statementsIn(a).some((one) => statementsIn(b).some((other) => conflictOf(one, other)))
  );
}

/** The paths of notes that say the same. Vectors are of the notes as they stand, and the rest is judged as they will. */
function findParaphrases(meanings: Meanings, memory: Memory, settled: Memory): [string, string][] {
  const notes = singleClaims(settled).flatMap((will) => {
    const now = noteAt(memory, will.path);
    return now ? [{ now, will: wholeNote(will) }] : [];
  });
  const pairs: [string, string][] = [];
  for (const [at, a] of notes.entries()) {
    for (const b of notes.slice(at + 1)) {
      if (soundAlike(meanings, a.now, b.now) && !differInSubstance(a.will, b.will))
        pairs.push([a.now.path, b.now.path]);
      if (pairs.length >= LIMITS.mergesPerDream) return pairs;
    }
  }
  return pairs;
}

/** Notes that say the same, in the same words or, where there are vectors, in others. One row joins both kinds. */
export function checkTwins(input: CheckInput, settled: Memory): Draft[] {
  const { meanings, memory } = input;
  const inSameWords = checkDuplicates(input, settled);
  if (!meanings) return inSameWords;
  const groups = new Map(inSameWords.flatMap(({ notes }) => notes.map((path) => [path, notes])));
  const grown = new Set<string[]>();
  for (const pair of findParaphrases(meanings, memory, settled)) {
    if (groups.get(pair[0])?.includes(pair[1])) continue;
    const group = unique(pair.flatMap((path) => groups.get(path) ?? path));
    for (const path of group) groups.set(path, group);
    grown.add(group);
  }
  const inOtherWords = unique(groups.values()).filter((group) => grown.has(group));
  return [
    ...inSameWords.filter(({ notes }) => !inOtherWords.some((group) => group.includes(notes[0] ?? ""))),
    ...inOtherWords.flatMap((paths) =>
      mergeDraft(
        paths.flatMap((path) => noteAt(memory, path) ?? []),
        memory,
      ).map((draft) => ({
        ...draft,
        reason:
          draft.remedies.length > 0 ? `${listSome(draft.notes)} seem to say the same in other words.` : draft.reason,
        evidence: [...draft.evidence, measured("Found by meaning. Alike is not always the same, so read both.")],
      })),
    ),
  ];
}
