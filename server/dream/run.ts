import type { Estimate, SessionList } from "@/lib/api/views";
import type { CheckInput } from "@/lib/checks/check";
import { BLIND_SPOTS } from "@/lib/checks/checks";
import type { NoteVerdict, Store } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { BLIND_SPOTS_OF_VECTORS } from "@/lib/meaning/describe";
import type { Memory } from "@/lib/memory/memory";
import { addOpinion } from "@/lib/model/opinion";
import type { Desk } from "@/lib/proposals/desk";
import { runRules } from "@/lib/proposals/run-rules";
import { lastingConfirmations } from "@/lib/proposals/verdicts";
import type { Entry } from "@/lib/skill/proposal-file";
import { count, listSome } from "@/lib/text/format";
import { isFolder } from "../disk";
import { observe } from "../history/observe";
import type { Report } from "../jobs/job";
import { meaningsForDream } from "../meaning/for-dream";
import type { ModelChoice } from "../model/engine";
import { estimatePass } from "../model/estimate";
import { openNotebook } from "../model/notebook";
import { runModelPass } from "../model/pass";
import { openSurroundings } from "../project/surroundings";
import { addSubmissions } from "../skill/submissions";
import { saveSnapshot } from "../storage/snapshots";
import { newId } from "../storage/stored-json";
import { type Reading, readStore } from "../stores/read";
import { conversationsOf } from "../transcripts/evidence";
import { scopeOf, slugTwinsOf } from "../transcripts/ownership";
import { scanOutputs } from "../transcripts/scan";
import { listSessions } from "../transcripts/sessions";
import { syncTranscripts } from "../transcripts/sync";
import { timeOf, type Workspace } from "../workspace";
import { checkInputFor } from "./check";
import { readDecisions } from "./decisions";
import { DREAMS, standingVerdicts } from "./saved";
import { assembleAndWatch } from "./watch";

/** With a `choice`, a model follows the rules. `entries` are new proposals for `propose` to verify. */
export type DreamRequest = {
  workspace: Workspace;
  /** Holds the embedding model, if `workspace` is the sample's. */
  home?: Workspace;
  store: Store;
  maxProposals?: number;
  choice?: ModelChoice;
  entries?: Entry[];
};

type Groundwork = { reading: Reading; input: CheckInput; desk: Desk; unheard: string[] };

function gapsInEvidence(memory: Memory, { sessions, skipped }: SessionList, unreadableFiles: string[]): string[] {
  const since = sessions.map(({ start }) => start).sort()[0];
  const older = memory.notes.filter(({ writtenMs }) => since && writtenMs < Date.parse(since)).length;
  return [
    !since && "No conversation belongs to this store, so no note was held against what you said.",
    older > 0 &&
      `${count(older, "note is", "notes are")} older than the first surviving conversation (${since?.slice(0, 10)}).`,
    skipped.tornLines > 0 && `${count(skipped.tornLines, "torn transcript line")} could not be read.`,
    skipped.unknownRecords > 0 &&
      `${count(skipped.unknownRecords, "transcript record")} of unknown type (${listSome(skipped.unknownTypes)}).`,
    unreadableFiles.length > 0 &&
      `${count(unreadableFiles.length, "transcript")} could not be opened: ${listSome(unreadableFiles)}.`,
  ].filter((gap) => gap !== false);
}

function gapsInProject({ projectDir }: Store, notes: NoteVerdict[]): string[] {
  const hasCode = projectDir !== null && isFolder(projectDir);
  const unverified = notes.filter(({ verdict }) => verdict === "unverified").length;
  return [
    unverified > 0 && `${count(unverified, "note is", "notes are")} unverified: nothing speaks for or against.`,
    !hasCode &&
      `${projectDir ? `${projectDir} is missing` : "This store has no project folder"}, so no note was held against code.`,
    projectDir !== null &&
      !hasCode &&
      "If the project has moved, its memory is stranded here. The dashboard can move it to the new place.",
  ].filter((gap) => gap !== false);
}

/** Reads the store, gathers the evidence and runs the rules. */
export async function layGroundwork({ workspace, home, store }: DreamRequest, report: Report): Promise<Groundwork> {
  report({ phase: "orient", detail: "Reading the notes" });
  const reading = await observe(workspace, store).catch((error: unknown): Reading => {
    // A dream only reads, so it can go on.
    const read = readStore(store);
    return { ...read, problems: [...read.problems, `History is not being kept. ${describeFailure(error).message}`] };
  });
  const { memory } = reading;

  report({ phase: "gather", detail: "Looking for new conversations" });
  const { unreadableFiles } = await syncTranscripts(workspace, report);
  const scope = scopeOf(workspace, [store]);
  await scanOutputs(scope, report);
  const twins = slugTwinsOf(workspace, store);
  const foreign = memory.notes.filter(({ frontmatter }) =>
    twins.sessions.has(frontmatter.fields.get("originSessionId") ?? ""),
  );
  const surroundings = openSurroundings(workspace, store);
  const input: CheckInput = {
    ...checkInputFor(workspace, store, memory, conversationsOf(scope)),
    project: surroundings.project,
    isOfSubagent: store.kind === "subagent",
    foreignNotes: new Set(foreign.map(({ path }) => path)),
  };
  const byMeaning = await meaningsForDream({ workspace, home, store }, input, report);
  input.meanings = byMeaning.meanings;

  const desk = runRules(input, readDecisions(workspace, store.id), (fraction) =>
    report({ phase: "consolidate", detail: `Checking ${count(memory.notes.length, "note")}`, fraction }),
  );
  const shared = twins.projects.map(
    (project) => `${project} has the same slug, and so shares this folder. Its conversations were not used.`,
  );
  if (foreign.length > 0)
    shared.push(`${count(foreign.length, "note")} that it wrote got no check against this project.`);
  return {
    reading,
    input,
    desk,
    unheard: [
      ...byMeaning.notChecked,
      ...shared,
      ...surroundings.problems,
      ...gapsInEvidence(memory, listSessions(scope), unreadableFiles),
    ],
  };
}

export async function estimateDream(
  request: DreamRequest & { choice: ModelChoice },
  report: Report,
): Promise<Estimate> {
  const { workspace, store, choice } = request;
  const { input, desk } = await layGroundwork(request, report);
  return estimatePass(input, desk, choice, openNotebook(workspace, store, choice.model).notebook);
}

/** One pass over a store. Writes only to the data folder, and returns the id of the saved dream. */
export async function runDream(request: DreamRequest, report: Report): Promise<string> {
  const { workspace, store, choice } = request;
  const { reading, input, desk, unheard } = await layGroundwork(request, report);
  const { memory, states, problems } = reading;
  const snapshot = saveSnapshot(workspace, states.values());

  const pass =
    choice && (await runModelPass(input, desk, choice, openNotebook(workspace, store, choice.model), report));
  if (pass) addOpinion(desk, input, pass.opinion);
  const receipts = addSubmissions(request, desk, input);

  report({ phase: "prune", detail: "Verifying proposals and sizing the index" });
  const assembled = assembleAndWatch(request, desk, input, [
    ...lastingConfirmations(standingVerdicts(workspace, store, states, memory)),
    ...(pass?.opinion.confirmations ?? []),
  ]);
  const notChecked = [
    ...(pass?.notChecked ?? []),
    ...problems,
    ...assembled.notChecked,
    ...gapsInProject(store, assembled.notes),
    ...unheard,
    ...(pass?.model.leftOut.length === 0 ? [] : input.meanings ? BLIND_SPOTS_OF_VECTORS : BLIND_SPOTS),
  ];
  const resolutions = [...assembled.proposals, ...assembled.deferred]
    .filter(({ origin, kind }) => origin === "model" && kind === "contradiction")
    .map(({ notes, reason }) => `${listSome(notes)}: ${reason}`);
  const ofModel = pass && {
    model: { ...pass.model, resolutions },
    ...(pass.model.failures.length > 0 && { partial: true }),
  };

  report({ phase: "prune", detail: "Saving", fraction: 1 });
  const run = newId();
  DREAMS.write(workspace, store.id, run, {
    run,
    time: timeOf(workspace),
    store,
    snapshot,
    ...assembled,
    notChecked,
    ...ofModel,
    receipts,
  });
  return run;
}
