import { perObject, perText, uniqueBy } from "@/lib/collections";
import { LIMITS } from "@/lib/contract/limits";
import type { Turn } from "@/lib/contract/shapes";
import { findAnnouncements, findCorrections } from "@/lib/conversation/corrections";
import { type Reading, readMessage } from "@/lib/conversation/reading";
import { type UserSentence, userSentencesIn, userSentencesOf } from "@/lib/conversation/user-sentences";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { noteEvidence, turnEvidence } from "@/lib/drafts/evidence";
import { inTitles, replaceIn, subjectOf } from "@/lib/drafts/statement-edits";
import { isNewerThan } from "@/lib/drafts/timing";
import { hasCue, leadingUnitSpelling } from "@/lib/language/cues";
import { properNamesIn } from "@/lib/language/names";
import { areRivals, isDistinctive, isPrecise, isSameValue, readValues, type Value } from "@/lib/language/values";
import { shared, subjectWords, weightOf } from "@/lib/language/words";
import { isInCode } from "@/lib/markdown/lines";
import { isOfAnotherPlace } from "@/lib/memory/environments";
import { faultSpans } from "@/lib/memory/fault-spans";
import { type Passage, passagesOf, topicOf, withEntries } from "@/lib/memory/passages";
import {
  contextOf,
  findOccurrences,
  headlinesOf,
  isPast,
  type Occurrence,
  type Statement,
  statementsIn,
  valuesOf,
  wordsOf,
} from "@/lib/memory/statements";
import { fold } from "@/lib/text/fold";
import { capitalised } from "@/lib/text/format";
import { lacksWord } from "../../claims/pairs/compare";
import { type Correction, isAbout, subjectShare, wasJustUsed } from "./subject";

/** A claim that the user overruled, and the corrections that lead from its value to the latest one. */
type Overruled = { anchor: Occurrence; chain: Correction[]; latest: Correction };

const CACHED_MESSAGES = 1000;

function timeOf({ userSentence }: Pick<Correction, "userSentence">): string {
  return userSentence.turn.time;
}

/** Within one note, a small number is the same fact only where it counts the same thing. */
function isSameFact(value: Value, anchor: Value): boolean {
  if (value.unit && anchor.unit) return value.unit === anchor.unit;
  return isDistinctive(anchor) || (value.unit === anchor.unit && value.counts === anchor.counts);
}

/** Another sentence of the note may give the same number to another thing. */
function isOnSubject({ statement, value }: Occurrence, anchor: Occurrence): boolean {
  const isCode = isInCode(statement.passage.note.text, value.start);
  const isOwnClaim = statement.part === "body" && !headlinesOf(statement.passage).includes(statement);
  const namesAnother = properNamesIn(statement.text, contextOf(statement.passage)).some(
    (name) => !anchor.statement.text.includes(name) && !value.text.includes(name),
  );
  if (isOwnClaim && namesAnother) return false;
  return (
    !isOwnClaim ||
    isCode ||
    value.shape !== "number" ||
    shared(wordsOf(statement), wordsOf(anchor.statement)).length > 0
  );
}

// What is read in the user's words is kept, as the check runs again on the store that its fixes would leave.

const readingOf: (text: string) => Reading = perText(readMessage, CACHED_MESSAGES);

const valuesIn: (userSentence: UserSentence) => Value[] = perObject(({ text }) => readValues(text));

const announcedIn: (userSentence: UserSentence) => Omit<Correction, "old">[] = perObject(findAnnouncements);

const swappedIn: (userSentence: UserSentence) => Correction[] = perObject((userSentence) => {
  const siblings = userSentencesIn(userSentence.turn);
  return findCorrections(userSentence, siblings[siblings.indexOf(userSentence) + 1]);
});

/** Whether the user later stated the old value again, as in "staging is back on 5433". */
function wasReinstated({ anchor, latest }: Overruled, { conversations }: CheckInput): boolean {
  const { turn: corrected } = latest.userSentence;
  const next = (): Turn | undefined =>
    conversations.saidIn(corrected.session).find(({ time }) => time > corrected.time);
  // The message that did may be an old one, and in no way remarkable.
  return conversations
    .saidWith(anchor.value.text, corrected.time)
    .flatMap((turn) => userSentencesIn({ ...turn, reading: readingOf(turn.text) }))
    .some((userSentence) => {
      const { text, turn } = userSentence;
      const holds = (wanted: Value): boolean => valuesIn(userSentence).some((value) => isSameValue(value, wanted));
      if (!text.includes(anchor.value.text) || !holds(anchor.value) || holds(latest.fresh)) return false;
      const isDenied = (["rejectsNext", "rejectsPrevious", "past", "gone"] as const).some((cue) =>
        hasCue(cue, text, turn.text),
      );
      const isOnSubject =
        (turn.session === corrected.session && turn.time === next()?.time) ||
        (subjectShare(text, anchor.statement) ?? 0) >= 0.5;
      return !isDenied && isOnSubject;
    });
}

function overrule(passage: Passage, first: Correction, all: Correction[], input: CheckInput): Overruled | null {
  const applies = (correction: Correction, occurrence: Occurrence): boolean =>
    isAbout(correction, occurrence, () => input.conversations.leadUpTo(correction.userSentence.turn));
  const anchor = findOccurrences(passage, first.old)
    .slice(0, LIMITS.editsPerFix)
    .find((occurrence) => !isPast(occurrence.statement) && applies(first, occurrence));
  if (!anchor) return null;

  const chain = [first];
  let latest = first;
  for (const later of all.filter((correction) => timeOf(correction) > timeOf(first))) {
    if (!(isSameValue(later.old, latest.fresh) || isSameValue(later.old, first.old)) || !applies(later, anchor))
      continue;
    chain.push(later);
    latest = later;
  }
  const overruled = { anchor, chain, latest };
  const knowsBoth = findOccurrences(passage, latest.fresh).some(({ value }) => isSameFact(value, anchor.value));
  return knowsBoth || isNewerThan(timeOf(latest), passage, input) || wasReinstated(overruled, input) ? null : overruled;
}

/** A number with its unit, as the note writes them. Another word counts only if the user put it after theirs too. */
function withUnit({ statement, value }: Occurrence, { old, fresh }: Correction): string {
  const after = statement.text.slice(value.end - statement.start);
  const [, gap = "", rest = ""] = /^[*`]{0,3}([ -]?)(.*)/.exec(after) ?? [];
  const isCounted = value.counts !== undefined && [old.counts, fresh.counts].includes(value.counts);
  const noun = value.unit ? leadingUnitSpelling(fold(rest)) : isCounted && /^\p{L}+/u.exec(rest)?.[0];
  return noun ? value.text + gap + rest.slice(0, noun.length) : value.text;
}

function draftFor(passage: Passage, { anchor, chain, latest }: Overruled, { memory }: CheckInput): Draft {
  const places = withEntries(memory, passage)
    .flatMap((each) => findOccurrences(each, anchor.value))
    .filter(
      ({ statement, value }) =>
        value === anchor.value ||
        (!isPast(statement) && isSameFact(value, anchor.value) && isOnSubject({ statement, value }, anchor)),
    );
  const fresh = latest.fresh.text;
  const inCaseOf = ({ text, shape }: Value): string =>
    /^\p{Lu}\p{Ll}/u.test(text) && shape !== "code" ? capitalised(fresh) : fresh;
  const edits = [
    ...places.map(({ statement, value }) => replaceIn(statement, value, inCaseOf(value))),
    ...inTitles(memory, passage, anchor.value.text, fresh),
  ];
  const shown = places.find(({ statement }) => statement.part !== "description") ?? anchor;
  const stale = withUnit(anchor, latest);
  const quotes = chain
    .slice(-3)
    .reverse()
    .map(({ userSentence }) => turnEvidence(userSentence.turn, userSentence));
  return {
    kind: "corrected",
    subject: `${subjectOf(passage)} ${anchor.value.text} ${fresh}`,
    grade: "likely",
    notes: [passage.note.path],
    spans: places.flatMap(({ statement, value }) => faultSpans(statement.passage.note, value)),
    reason: `You corrected ${stale} to ${fresh}, but this still says ${stale}.`,
    evidence: [...quotes, noteEvidence(shown.statement.passage.note, shown.value)],
    remedies: [{ action: "fix", title: `Change ${anchor.value.text} to ${fresh}`, edits }],
    verdict: "wrong",
  };
}

const topicWordsOf: (passage: Passage) => Set<string> = perObject((passage) =>
  subjectWords(`${topicOf(passage)} ${contextOf(passage)}`),
);

const preciseValuesOf: (statement: Statement) => Value[] = perObject((statement) =>
  valuesOf(statement).filter(isPrecise),
);

/** Pairs a new value that was announced alone with the one rival that a note holds. */
function completeAnnouncement(
  announcement: Omit<Correction, "old">,
  { memory, conversations }: CheckInput,
): Correction[] {
  const words = subjectWords(announcement.subject);
  const hasDigits = ["number", "time", "date"].includes(announcement.fresh.shape);
  return passagesOf(memory).flatMap((passage) => {
    const common = weightOf(shared(words, topicWordsOf(passage)));
    if (common < 1) return [];
    return statementsIn(passage).flatMap((statement) => {
      if (hasDigits && !/\d/.test(statement.text)) return [];
      const [old, ...others] = preciseValuesOf(statement).filter((value) => areRivals(value, announcement.fresh));
      if (!old || others.length > 0 || isOfAnotherPlace(announcement.subject, statement)) return [];
      const isPlain =
        weightOf(shared(words, wordsOf(statement))) >= 2 &&
        (subjectShare(announcement.subject, statement) ?? 0) > 0.66 &&
        (old.unit !== undefined || isDistinctive(old)) &&
        // With no old value to go by, one word that the note lacks may make it another thing's: "the webhook timeout".
        ![...words].some((word) => lacksWord(passage, word));
      return isPlain || wasJustUsed({ statement, value: old }, conversations.leadUpTo(announcement.userSentence.turn))
        ? [{ ...announcement, old }]
        : [];
    });
  });
}

/** Values that the user corrected ("5432, not 5433") and that a note or an index line still holds. */
export function checkCorrected(input: CheckInput): Draft[] {
  const corrections = userSentencesOf(input.conversations).flatMap((userSentence) => {
    if (userSentence.marks.includes("announces"))
      return announcedIn(userSentence).flatMap((announcement) => completeAnnouncement(announcement, input));
    return userSentence.marks.includes("corrects") ? swappedIn(userSentence) : [];
  });
  const olds = uniqueBy(
    corrections.map(({ old }) => old),
    ({ text }) => text,
  );
  const drafts: Draft[] = [];
  const mended = new Map<Passage, Value[]>();

  // Notes come before index items, so a note's fix takes its index line along.
  for (const passage of corrections.length > 0 ? passagesOf(input.memory) : []) {
    const held = new Set(olds.filter((old) => findOccurrences(passage, old).length > 0).map(({ text }) => text));
    for (const correction of held.size > 0 ? corrections.filter(({ old }) => held.has(old.text)) : []) {
      if (mended.get(passage)?.some((value) => isSameValue(value, correction.old))) continue;
      // Where the note itself still has the value and was let stand, so is its index line.
      if (passage.lists?.text.includes(correction.old.text) && !passage.lists.text.includes(correction.fresh.text))
        continue;
      const overruled = overrule(passage, correction, corrections, input);
      if (!overruled) continue;
      for (const each of withEntries(input.memory, passage))
        mended.set(each, [...(mended.get(each) ?? []), correction.old]);
      drafts.push(draftFor(passage, overruled, input));
    }
  }
  return drafts;
}
