import { groupBy, unique } from "@/lib/collections";
import type { Turn } from "@/lib/contract";
import { hasCue } from "@/lib/language/cues";
import type { Note } from "@/lib/memory/note";
import type { Replace } from "@/lib/proposals/edit";
import { type CheckInput, type Conversations, type Draft, noteEvidence, turnEvidence } from "../check";
import { findOccurrences, type Occurrence, type Passage, passagesOf } from "./claims";
import { assertions, type Correction, findCorrections } from "./corrections";
import { isAbout, subjectShare } from "./subject";
import { isDistinctive, isSameValue, readValues, type Value } from "./values";

/** A claim that the user overruled, and the corrections that lead from its value to the latest one. */
type Overruled = { anchor: Occurrence; chain: Correction[]; latest: Correction };

function isCurrent({ passage, sentence }: Occurrence): boolean {
  const isStruck = /~~/.test(sentence.text);
  return !isStruck && !hasCue("past", sentence.text, passage.note.text.slice(passage.start, passage.start + 2000));
}

/** Within one note, a small number is the same fact only where it counts the same thing. */
function isSameFact(value: Value, anchor: Value): boolean {
  if (value.unit && anchor.unit) return value.unit === anchor.unit;
  return isDistinctive(anchor) || (value.unit === anchor.unit && value.counts === anchor.counts);
}

/** Only `modified` dates the words. An mtime also moves when a folder is copied. */
function wasWrittenAfter(note: Note, turn: Turn): boolean {
  return Date.parse(note.frontmatter.fields.get("modified") ?? "") > Date.parse(turn.time);
}

/** Whether the user later stated the old value again, as in "staging is back on 5433". */
function wasReinstated({ anchor, latest }: Overruled, said: Turn[]): boolean {
  return said
    .filter((turn) => turn.time > latest.turn.time && turn.text.includes(anchor.value.text))
    .flatMap(assertions)
    .some(({ text }) => {
      const values = readValues(text);
      const holds = (wanted: Value): boolean => values.some((value) => isSameValue(value, wanted));
      const isDenied = hasCue("rejectsNext", text) || hasCue("rejectsPrevious", text) || hasCue("past", text);
      return holds(anchor.value) && !holds(latest.fresh) && !isDenied && (subjectShare(text, anchor) ?? 0) >= 0.5;
    });
}

function overrule(
  passage: Passage,
  first: Correction,
  all: Correction[],
  conversations: Conversations,
): Overruled | null {
  const applies = (correction: Correction, occurrence: Occurrence): boolean =>
    isAbout(correction, occurrence, () => conversations.leadUpTo(correction.turn));
  const anchor = findOccurrences(passage, first.old).find(
    (occurrence) => isCurrent(occurrence) && applies(first, occurrence),
  );
  if (!anchor) return null;

  const chain = [first];
  let latest = first;
  for (const later of all.filter(({ turn }) => turn.time > first.turn.time)) {
    if (!(isSameValue(later.old, latest.fresh) || isSameValue(later.old, first.old)) || !applies(later, anchor))
      continue;
    chain.push(later);
    latest = later;
  }
  const overruled = { anchor, chain, latest };
  const knowsBoth = findOccurrences(passage, latest.fresh).some(({ value }) => isSameFact(value, anchor.value));
  if (knowsBoth || wasWrittenAfter(passage.note, latest.turn) || wasReinstated(overruled, conversations.said))
    return null;
  return overruled;
}

function draftFor({ anchor, chain, latest }: Overruled, passages: Passage[]): Draft {
  const places = passages
    .flatMap((passage) => findOccurrences(passage, anchor.value))
    .filter(
      (place) =>
        place.value.start === anchor.value.start || (isCurrent(place) && isSameFact(place.value, anchor.value)),
    );
  const edits = places.map(
    ({ passage, value }): Replace => ({
      op: "replace",
      file: passage.note.path,
      start: value.start,
      end: value.end,
      text: latest.fresh.text,
    }),
  );
  const shown = places.find(({ passage, value }) => value.start >= passage.note.frontmatter.bodyStart) ?? anchor;
  const { note } = anchor.passage;
  return {
    kind: "corrected",
    subject: `${note.path} ${anchor.passage.topic} ${anchor.value.text} ${latest.fresh.text}`,
    grade: "likely",
    notes: [note.path],
    reason: `You corrected ${anchor.value.text} to ${latest.fresh.text}, but this still says ${anchor.value.text}.`,
    evidence: [
      ...chain
        .slice(-3)
        .reverse()
        .map(({ turn, sentence }) => turnEvidence(turn, sentence)),
      noteEvidence(shown.passage.note, shown.value),
    ],
    remedies: [{ action: "fix", title: `Change ${anchor.value.text} to ${latest.fresh.text}`, edits }],
    verdict: "wrong",
  };
}

/** Values that the user corrected ("5432, not 5433") and that a note or an index line still holds. */
export function checkCorrected({ memory, conversations }: CheckInput): Draft[] {
  const corrections = findCorrections(conversations.said);
  if (corrections.length === 0) return [];
  const passages = passagesOf(memory);
  const entries = groupBy(passages, ({ lists }) => lists);
  const drafts: Draft[] = [];
  const mended = new Map<Passage, Value[]>();

  // Notes come before index items, so a note's fix takes its index line along.
  for (const passage of passages) {
    for (const correction of corrections) {
      if (mended.get(passage)?.some((value) => isSameValue(value, correction.old))) continue;
      if (
        passage.lists &&
        wasWrittenAfter(passage.lists, correction.turn) &&
        passage.lists.text.includes(correction.old.text)
      )
        continue;
      const overruled = overrule(passage, correction, corrections, conversations);
      if (!overruled) continue;
      const isWholeNote = passage.end - passage.start === passage.note.text.length;
      const together = unique([passage, ...(isWholeNote ? (entries.get(passage.note) ?? []) : [])]);
      for (const each of together) mended.set(each, [...(mended.get(each) ?? []), correction.old]);
      drafts.push(draftFor(overruled, together));
    }
  }
  return drafts;
}
