import type { ClaimsView, UnconfirmedClaim } from "@/lib/api/views";
import { findRiskyClaims, isCurrentAnswer, isSettledBy, type RiskyClaim } from "@/lib/checks/claims/risky-claims";
import { groupBy, perObject } from "@/lib/collections";
import { failure } from "@/lib/contract/failure";
import type { FaultSpan, Store } from "@/lib/contract/shapes";
import { type Answer, claimText } from "@/lib/drafts/check";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { textOf } from "@/lib/memory/passages";
import { protectionOf } from "@/lib/memory/protection";
import type { Statement } from "@/lib/memory/statements";
import { fingerprint } from "@/lib/text/fingerprint";
import { squash } from "@/lib/text/format";
import { blanked, lineNumberAt, overlapping, type Span } from "@/lib/text/lines";
import { maskSecrets } from "@/lib/text/secrets";
import { headsOf, readDecisions, updateDecisions } from "../saved/decisions";
import { latestDream } from "../saved/dreams";
import { timeOf, type Workspace } from "../storage/workspace";
import { readStore } from "../stores/read";
import { masksOf, spanAfter } from "./moved-spans";
import { headOf, marksOf } from "./references";
import { isFault, type Standing, standingAnswers, verdictsOf } from "./verdicts";

type Named = Omit<Answer, "time">;

/** `span` counts in the masked text. */
type Candidate = RiskyClaim & Named & { span: Span };

/** Which claims a store's code settles, at one commit. An edit elsewhere then need not wait for new marks. */
const settledByCode = new Map<string, { head: string; isSettled: Map<string, boolean> }>();

/** A rule holds until it is withdrawn, so what sounds like a status in one is asked about last. */
function isOfRule({ statement }: RiskyClaim): boolean {
  return statement.passage.note.type === "feedback";
}

const candidatesOf: (memory: Memory) => Candidate[] = perObject((memory) =>
  findRiskyClaims(memory, new Set(), [], "")
    .sort((a, b) => Number(isOfRule(a)) - Number(isOfRule(b)))
    .flatMap((risky) => {
      const { statement } = risky;
      const { path, text } = statement.passage.note;
      const span = spanAfter(statement, masksOf(text));
      return span ? { ...risky, file: path, claim: claimText(statement), span } : [];
    }),
);

function isJudged({ verdict, earlierVerdict, evidence }: Standing): boolean {
  return isFault(verdict) || isFault(earlierVerdict) || evidence.some(({ source }) => source !== "answer");
}

/** The words that the last dream faults, by file. An index has rows, though it has no verdict. */
function faultedWords(workspace: Workspace, store: Store): Map<string, FaultSpan[]> {
  const dream = latestDream(workspace, store.id);
  const rows = dream ? headsOf(dream).filter(({ grade, kind }) => grade !== "hint" || kind === "drift") : [];
  return groupBy(
    rows.flatMap(({ spans = [] }) => spans.filter(({ source }) => !source)),
    ({ path }) => path,
  );
}

async function unlessSettledByCode(workspace: Workspace, store: Store, claims: Candidate[]): Promise<Candidate[]> {
  const head = headOf(store);
  if (!head) return claims;
  const last = settledByCode.get(store.id);
  const isSettled = last?.head === head ? last.isSettled : new Map<string, boolean>();
  settledByCode.set(store.id, { head, isSettled });
  const keyOf = ({ file, claim }: Named): string => `${file} ${claim}`;
  const fresh = claims.filter((claim) => claim.isOfValue && !isSettled.has(keyOf(claim)));
  // A project that cannot be read settles nothing, and Notes says why.
  const marks = fresh.length > 0 ? await marksOf(workspace, store, head).catch(() => null) : null;
  for (const claim of fresh) {
    const text = maskSecrets(claim.statement.passage.note.text);
    const own = marks?.notes.get(claim.file);
    if (own?.textId !== fingerprint(text)) continue;
    const known = overlapping(own.marks, claim.span).filter(({ is }) => is !== "unknown");
    isSettled.set(keyOf(claim), isSettledBy(claim, blanked(text, known).slice(claim.span.start, claim.span.end)));
  }
  return claims.filter((claim) => !isSettled.get(keyOf(claim)));
}

/** What is left to ask once the dream, the code and the user's answers have had their say. */
export async function listClaims(workspace: Workspace, store: Store): Promise<ClaimsView> {
  const reading = readStore(store);
  const { memory } = reading;
  const [verdicts, faulted] = [verdictsOf(workspace, store, reading), faultedWords(workspace, store)];
  const answers = standingAnswers(workspace, store, memory).filter((each) => isCurrentAnswer(each, timeOf(workspace)));
  const answersIn = groupBy(answers, ({ file }) => file);
  const isAnswered = ({ passage }: Statement): boolean =>
    answersIn.get(passage.note.path)?.some(({ claim }) => squash(maskSecrets(textOf(passage))).includes(claim)) ??
    false;
  const isFaulted = ({ file, claim }: Candidate): boolean =>
    faulted.get(file)?.some(({ text }) => claim.includes(squash(text)) || squash(text).includes(claim)) ?? false;
  const open = candidatesOf(memory).filter((candidate) => {
    const standing = verdicts.get(candidate.file);
    return !(standing && isJudged(standing)) && !isAnswered(candidate.statement) && !isFaulted(candidate);
  });
  const claims = (await unlessSettledByCode(workspace, store, open)).map(
    ({ statement, risk, file, claim, span }): UnconfirmedClaim => {
      const { note, isWholeNote } = statement.passage;
      return {
        file,
        line: lineNumberAt(note.text, statement.start),
        span,
        claim,
        risk,
        time: new Date(note.writtenMs).toISOString(),
        isOfIndex: !isWholeNote,
        canRetire: isWholeNote && !protectionOf(memory, note),
      };
    },
  );
  return { claims, answers: answers.toReversed() };
}

export function withdrawAnswer(workspace: Workspace, store: Store, { file, claim }: Named): void {
  const isOther = (answer: Answer): boolean => answer.file !== file || answer.claim !== claim;
  if (readDecisions(workspace, store.id).answers.every(isOther))
    throw failure("not-found", "There is no such answer to take back. Nothing was changed.");
  updateDecisions(workspace, store.id, ({ answers }) => ({ answers: answers.filter(isOther) }));
}

export function confirmClaim(workspace: Workspace, store: Store, { file, claim }: Named): void {
  const text = maskSecrets(noteAt(readStore(store).memory, file)?.text ?? "");
  if (!squash(text).includes(claim))
    throw failure("preview-outdated", `${file} no longer says that. Nothing was recorded.`);
  updateDecisions(workspace, store.id, ({ answers }) => ({
    answers: [
      ...answers.filter((answer) => answer.file !== file || answer.claim !== claim),
      { file, claim, time: timeOf(workspace) },
    ],
  }));
}
