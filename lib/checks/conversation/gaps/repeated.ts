import { groupBy, perObject, uniqueBy } from "@/lib/collections";
import type { Evidence } from "@/lib/contract/shapes";
import { isPutAsRule, type UserSentence } from "@/lib/conversation/user-sentences";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { statementEvidence, turnEvidence } from "@/lib/drafts/evidence";
import { opensWith } from "@/lib/language/cues";
import { containment, similarity, subjectWords } from "@/lib/language/words";
import type { Memory } from "@/lib/memory/memory";
import { type Statement, wordsOf } from "@/lib/memory/statements";
import { alwaysLoadedInstructionsOf, instructionEvidence } from "@/lib/repo/instructions";
import { clip, count, squash } from "@/lib/text/format";
import { overlaps } from "@/lib/text/lines";
import { findPhrases, isMostlyAsked, mentionOf } from "./phrases";
import { findRepeats, type Repeat, sessionsOf, shareOf } from "./repeats";
import { gapDraft, keepRequestsIn, unmetRequests } from "./requests";
import { dissentIn } from "./sides";
import { statementsWith } from "./written-down";

const MOST_HINTS = 20;
const MOST_QUOTED = { agreeing: 12, disagreeing: 6 };
const LONGEST_TITLE = 90;
/** A dozen quotations are read at a glance only if each is short. */
const AROUND_QUOTE = 50;

/** Whether most of a repeat's utterances are also another's. */
export function isPartOf({ utterances }: Repeat, other: Repeat): boolean {
  const theirs = groupBy(other.utterances, ({ turn }) => turn);
  return (
    utterances.filter((utterance) => theirs.get(utterance.turn)?.some((each) => overlaps(each, utterance))).length *
      2 >=
    utterances.length
  );
}

/** Everything that recurs and is no rule as it stands, the most frequent first. */
export const recurringIn: (input: CheckInput) => Repeat[] = perObject((input) => {
  const isInsistedOn = ({ utterances, core }: Repeat): boolean =>
    sessionsOf(utterances.filter((utterance) => shareOf(core, utterance) >= 0.5)) >=
    (utterances.some(isPutAsRule) ? 2 : 3);
  const told: Repeat[] = [...keepRequestsIn(input)];
  return [
    ...findPhrases(input.conversations),
    ...findRepeats(input.conversations).filter(
      (repeat) => isInsistedOn(repeat) && isMostlyAsked(repeat, input.conversations),
    ),
  ]
    .sort((a, b) => sessionsOf(b.utterances) - sessionsOf(a.utterances))
    .filter((repeat) => !told.some((other) => isPartOf(repeat, other)) && told.push(repeat));
});

/**
 * The saying that has most in common with the latest others. Where most put a word before the shared ones, that is their
 * verb, and a saying without it is a fragment: "long checklist", or "not trunk directly".
 */
function mostTypicalOf(agreeing: UserSentence[], { core, utterances }: Repeat): UserSentence {
  const hasLead = ({ text, turn, words: [first = ""] }: UserSentence): boolean =>
    !core.has(first) ||
    !(subjectWords(text.split(" ", 1).join()).has(first) || opensWith("rejectsNext", text, turn.text));
  const latest = agreeing.slice(-40).reverse();
  const needsLead = utterances.filter(hasLead).length * 2 > utterances.length && latest.some(hasLead);
  const scored = (needsLead ? latest.filter(hasLead) : latest).map((utterance) => ({
    utterance,
    score: latest.reduce((total, other) => total + similarity(utterance.words, other.words), 0),
  }));
  return (scored.sort((a, b) => b.score - a.score)[0] as (typeof scored)[0]).utterance;
}

/** The sentence that has a repeat's words, and least else. */
function closest(statements: Statement[], { core }: Repeat): Statement | undefined {
  const mention = mentionOf(core);
  return statements
    .filter((each) => containment(core, wordsOf(each)) === 1 && mention.test(each.text))
    .sort((a, b) => wordsOf(a).size - wordsOf(b).size)[0];
}

function hintFor(repeat: Repeat, { memory, project }: CheckInput): Draft[] {
  const utterances = uniqueBy(repeat.utterances, ({ turn }) => `${turn.session} ${turn.text}`);
  const inNotes = statementsWith(repeat.core, memory);
  // Whoever wrote these words down since has seen to it.
  const isSaidSince = ({ passage }: Statement): boolean =>
    !passage.isWholeNote ||
    sessionsOf(utterances.filter(({ turn }) => Date.parse(turn.time) > passage.note.writtenMs)) >= 2;
  if (!inNotes.every(isSaidSince)) return [];

  const dissent = dissentIn(utterances, repeat.core);
  const agreeing = utterances.filter((utterance) => !dissent.has(utterance));
  const quoted = new Set([...agreeing.slice(-MOST_QUOTED.agreeing), ...[...dissent].slice(-MOST_QUOTED.disagreeing)]);
  const quotes = utterances
    .filter((utterance) => quoted.has(utterance))
    .reverse()
    .map(
      (utterance) =>
        ({
          ...turnEvidence(utterance.turn, utterance, AROUND_QUOTE),
          ...(dissent.has(utterance) && { disagrees: true }),
        }) as Evidence,
    );
  const { turn, start, end } = mostTypicalOf(agreeing, repeat);
  const [instruction, written] = [closest(alwaysLoadedInstructionsOf(project), repeat), closest(inNotes, repeat)];
  const holder = instruction ?? written;
  const reason = [
    `“${clip(squash(turn.text.slice(start, end)).replace(/[\s.!。]+$/, ""), LONGEST_TITLE)}” and the like,`,
    `${count(utterances.length, "time")} in ${count(sessionsOf(utterances), "session")}.`,
    dissent.size > 0 && `${dissent.size} of them ${dissent.size === 1 ? "says" : "say"} the opposite.`,
    holder && `${holder.passage.note.path} already mentions it.`,
  ];
  const line = instruction ? [instructionEvidence(instruction)] : written ? [statementEvidence(written)] : [];
  return [
    {
      kind: "repeated",
      subject: [...repeat.core].sort().join(" "),
      grade: "hint",
      notes: [],
      reason: reason.filter(Boolean).join(" "),
      evidence: [...quotes, ...line],
      remedies: [],
    },
  ];
}

/** Code can count and quote, but not word a rule. That is left to the user or a model. */
export function hintsFor(repeats: Repeat[], input: CheckInput): Draft[] {
  return repeats
    .slice(0, 2 * MOST_HINTS)
    .flatMap((repeat) => hintFor(repeat, input))
    .slice(0, MOST_HINTS);
}

/** A note for each rule that the user stated and nothing holds, and a hint for all else that they keep saying. */
export function checkRequests(input: CheckInput, settled: Memory): Draft[] {
  return [
    ...unmetRequests(input, settled).map((keepRequest) => gapDraft(keepRequest, settled)),
    ...hintsFor(recurringIn(input), input),
  ];
}
