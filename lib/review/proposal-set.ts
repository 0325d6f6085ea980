import { respectingProtection } from "@/lib/checks/safety/protection";
import { respectingUnread } from "@/lib/checks/safety/unread";
import type { Finding } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { memoryFor } from "@/lib/drafts/memory-for";
import { filesAtFault, type SavedProposal, takenByAll } from "@/lib/edits/edit";
import { preloadShown } from "@/lib/repo/commit-excerpt";
import { maskSecrets } from "@/lib/text/secrets";
import { blocking, verify } from "@/lib/verify/verify";
import { joinOverlapping } from "./choices";
import { type Decisions, dismissedAs } from "./decisions";
import { dropSuperseded, idOf, toFinding, toProposals } from "./drafts";

/** The drafts that have passed the verifier, each with its proposals. A stage that adds to a set returns a new one. */
export type ProposalSet = {
  offers: ReadonlyMap<Draft, SavedProposal[]>;
  /** A sentence for each draft that the verifier refused. */
  dropped: string[];
  decisions: Decisions;
  /** False for what the user has rejected or snoozed. */
  isLive: (row: Finding) => boolean;
};

/** Whether a draft holds another project's note against this one's conversations, code or notes. */
function crossesProjects({ kind, notes, evidence }: Draft, { foreignNotes }: CheckInput): boolean {
  const foreign = notes.filter((note) => foreignNotes?.has(note));
  const isPair = (kind === "contradiction" || kind === "duplicate") && foreign.length < notes.length;
  return foreign.length > 0 && (isPair || evidence.some(({ source }) => source !== "note" && source !== "check"));
}

/** A draft of any origin without its unsafe remedies, or nothing if it holds one project against another. */
export function admit(draft: Draft, input: CheckInput): Draft | undefined {
  const isOutOfScope =
    crossesProjects(draft, input) ||
    (input.isOfSubagent === true && ["gap", "repeated"].includes(draft.kind) && draft.origin !== "skill");
  const memory = memoryFor(draft, input);
  return isOutOfScope ? undefined : respectingProtection(respectingUnread(draft, memory), memory);
}

function refusalOf(draft: Draft, input: CheckInput): string | undefined {
  const violations = verify(
    draft,
    draft.remedies.flatMap(({ edits }) => edits),
    { memory: memoryFor(draft, input), project: input.project, turnsAt: input.conversations.turnsAt },
  );
  // A fault in a file that we may not edit is still worth knowing.
  const [violation] = blocking(violations, "rule").filter(({ kind }) => kind !== "forbidden-path");
  const [file] = filesAtFault(draft);
  return (
    violation && maskSecrets(`A ${draft.kind} finding${file ? ` on ${file}` : ""} was dropped: ${violation.detail}.`)
  );
}

function livenessAmong(drafts: Draft[], decisions: Decisions, { now }: CheckInput): ProposalSet["isLive"] {
  const present = new Set(drafts.map(idOf));
  return (row) => dismissedAs(row, decisions, now, present).length === 0;
}

export function emptySet(decisions: Decisions, input: CheckInput): ProposalSet {
  return { offers: new Map(), dropped: [], decisions, isLive: livenessAmong([], decisions, input) };
}

/** Verifies the drafts of the rules, and leaves out whatever another draft supersedes. */
export function withDrafts(
  { offers, dropped, decisions }: ProposalSet,
  drafts: Draft[],
  input: CheckInput,
): ProposalSet {
  if (input.project?.repo)
    preloadShown(
      input.project.repo,
      drafts.flatMap(({ evidence }) => evidence),
    );
  const admitted = drafts.flatMap((draft) => admit(draft, input) ?? []);
  const refusals = admitted.map((draft) => refusalOf(draft, input));
  const all = [...offers.keys(), ...admitted.filter((_, at) => !refusals[at])];
  const isLive = livenessAmong(all, decisions, input);
  const hasDismissals = Object.keys(decisions.dismissals).length > 0;
  const standing = dropSuperseded(
    all,
    (draft) => hasDismissals && draft.remedies.length > 0 && !isLive(toFinding(draft)),
  );
  return {
    offers: new Map(standing.map((draft) => [draft, offers.get(draft) ?? toProposals(draft, input)])),
    dropped: [...dropped, ...refusals.filter((refusal) => refusal !== undefined)],
    decisions,
    isLive: livenessAmong(standing, decisions, input),
  };
}

/** An offer for a draft that the set has already keeps that draft's place. */
export function withOffers(proposalSet: ProposalSet, offers: [Draft, SavedProposal[]][]): ProposalSet {
  return { ...proposalSet, offers: new Map([...proposalSet.offers, ...offers]) };
}

export function proposalsOf({ offers }: ProposalSet): SavedProposal[] {
  return joinOverlapping([...offers.values()].flat());
}

/** What applying everything would take. */
export function chosenOf(proposalSet: ProposalSet): SavedProposal[] {
  return takenByAll(proposalsOf(proposalSet)).filter(proposalSet.isLive);
}
