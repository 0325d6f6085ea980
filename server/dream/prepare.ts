import type { SessionSummary } from "@/lib/api/views";
import { recurringIn } from "@/lib/checks/conversation/gaps/repeated";
import { describeFailure } from "@/lib/contract/failure";
import type { Store } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import type { SubmittedEntry } from "@/lib/model/proposals/proposal-file";
import type { ProposalSet } from "@/lib/review/proposal-set";
import { draftAhead, runRules } from "@/lib/review/run-rules";
import { count } from "@/lib/text/format";
import { openSubmissions, type Submissions } from "../agent/cache/submissions";
import type { ModelChoice } from "../agent/engines/engine";
import { observe } from "../history/observe";
import type { Report } from "../jobs/job";
import { optimise } from "../jobs/optimise";
import { readDecisions } from "../saved/decisions";
import type { Workspace } from "../storage/workspace";
import { openKeptResults } from "../stores/kept-results";
import { readStore, type StoreReading } from "../stores/read";
import type { Scope } from "../transcripts/ownership";
import { scanOutputs } from "../transcripts/scan";
import { listSessions } from "../transcripts/sessions";
import { type Gathered, gatherEvidence } from "./gather";
import { limitsOfConversations } from "./not-checked";
import type { OptionalSteps } from "./steps";

/** From here on, a dream's garbage would take it past 400 MB. */
const MANY_NOTES = 1000;

/** With a `choice`, a model follows the rules. */
export type DreamRequest = {
  workspace: Workspace;
  /** Holds the embedding model, if `workspace` is the sample's. */
  home?: Workspace;
  store: Store;
  maxProposals?: number;
  choice?: ModelChoice;
  /** Proposals that were written elsewhere, to be verified. Each gets a receipt. */
  entries?: SubmittedEntry[];
};

/** A dream after the rules and before any model. */
export type PreparedDream = {
  reading: StoreReading;
  input: CheckInput;
  scope: Scope;
  /** They have the results of the rules too. */
  submissions: Submissions;
  /** Sentences on the evidence that was missing or not used. */
  evidenceLimits: string[];
  blindSpots: string[];
  sessions: SessionSummary[];
  /** Saves what spares the next dream work. */
  keepResults: () => void;
};

function readNotes({ workspace, store }: DreamRequest, report: Report): Promise<StoreReading> {
  report({ phase: "orient", detail: "Reading the notes" });
  return observe(workspace, store).catch((error: unknown): StoreReading => {
    // A dream only reads, so it can go on.
    const read = readStore(store);
    return { ...read, problems: [...read.problems, `History is not being kept. ${describeFailure(error).message}`] };
  });
}

/** The checks that need no tool output run while other threads scan it. */
async function runChecks({ workspace, store }: DreamRequest, gathered: Gathered, report: Report): Promise<ProposalSet> {
  const { input, scope, checks, messages } = gathered;
  const detail = `Checking ${count(input.memory.notes.length, "note")}`;
  let drafted: Draft[] | undefined;
  const spareMemory = (): void => {
    if (input.memory.notes.length > MANY_NOTES) optimise("in less memory");
  };
  await scanOutputs(scope, report, () => {
    spareMemory();
    drafted = draftAhead(input, () =>
      report({ phase: "gather", detail: `${detail}, and looking through tool output` }),
    );
    // A later check finds this worked out already.
    recurringIn(input);
  });
  spareMemory();
  const onProgress = (fraction: number): void => report({ phase: "consolidate", detail, fraction });
  const proposalSet = runRules(input, readDecisions(workspace, store.id), onProgress, checks, drafted);
  await messages.keep(report);
  return proposalSet;
}

export async function prepareDream(
  request: DreamRequest,
  report: Report,
  steps: OptionalSteps = {},
): Promise<PreparedDream> {
  const { workspace, store } = request;
  const reading = await readNotes(request, report);
  const keepNotes = openKeptResults(workspace, store.id, reading);
  const gathered = await gatherEvidence(workspace, store, reading.memory, report, steps);
  const proposalSet = await runChecks(request, gathered, report);

  const { input, scope, blindSpots, limits, unreadableFiles } = gathered;
  const listed = listSessions(scope);
  return {
    reading,
    input,
    scope,
    submissions: openSubmissions(workspace, store, scope, proposalSet, input),
    evidenceLimits: [...limits, ...limitsOfConversations(reading.memory, listed, unreadableFiles)],
    blindSpots,
    sessions: listed.sessions,
    keepResults: () => {
      keepNotes();
      gathered.keepSurveys();
    },
  };
}
