import type { SessionList } from "@/lib/api/views";
import type { CheckInput } from "@/lib/checks/check";
import { BLIND_SPOTS } from "@/lib/checks/checks";
import type { NoteVerdict, Store } from "@/lib/contract";
import type { Memory } from "@/lib/memory/memory";
import { assemble } from "@/lib/proposals/assemble";
import { count, listSome } from "@/lib/text/format";
import type { Report } from "../jobs/job";
import { readSettings } from "../settings";
import { saveSnapshot } from "../storage/snapshots";
import { newId } from "../storage/stored-json";
import { readStore } from "../stores/read";
import { conversationsOf } from "../transcripts/evidence";
import { scopeOf } from "../transcripts/ownership";
import { scanOutputs } from "../transcripts/scan";
import { listSessions } from "../transcripts/sessions";
import { syncTranscripts } from "../transcripts/sync";
import { timeOf, type Workspace } from "../workspace";
import { checkInputFor } from "./check";
import { readDecisions } from "./decisions";
import { DREAMS, standingVerdicts } from "./saved";

export type DreamRequest = { workspace: Workspace; store: Store; maxProposals?: number };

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

function gapsInProject({ projectDir }: Store, { project }: CheckInput, notes: NoteVerdict[]): string[] {
  const unverified = notes.filter(({ verdict }) => verdict === "unverified").length;
  return [
    unverified > 0 && `${count(unverified, "note is", "notes are")} unverified: nothing speaks for or against.`,
    !project &&
      `${projectDir ? `${projectDir} is missing` : "This store has no project folder"}, so no note was held against code.`,
  ].filter((gap) => gap !== false);
}

/** One pass over a store. Writes only to the data folder, and returns the id of the saved dream. */
export async function runDream({ workspace, store, maxProposals }: DreamRequest, report: Report): Promise<string> {
  report({ phase: "orient", detail: "Reading the notes" });
  const { memory, states, problems } = readStore(store);
  const snapshot = saveSnapshot(workspace, states.values());

  report({ phase: "gather", detail: "Looking for new conversations" });
  const { unreadableFiles } = await syncTranscripts(workspace, report);
  const scope = scopeOf(workspace, [store]);
  await scanOutputs(scope, report);
  const input = checkInputFor(workspace, store, memory, conversationsOf(scope));

  const assembled = assemble(input, {
    mostProposals: maxProposals ?? readSettings(workspace).maxProposals,
    decisions: readDecisions(workspace, store.id),
    earlierVerdicts: standingVerdicts(workspace, store, states, memory),
    onProgress: (fraction) =>
      report(
        fraction < 1
          ? { phase: "consolidate", detail: `Checking ${count(memory.notes.length, "note")}`, fraction }
          : { phase: "prune", detail: "Verifying proposals and sizing the index" },
      ),
  });
  const notChecked = [
    ...problems,
    ...assembled.notChecked,
    ...gapsInProject(store, input, assembled.notes),
    ...gapsInEvidence(memory, listSessions(scope), unreadableFiles),
    ...BLIND_SPOTS,
  ];

  report({ phase: "prune", detail: "Saving", fraction: 1 });
  const run = newId();
  DREAMS.write(workspace, store.id, run, { run, time: timeOf(workspace), store, snapshot, ...assembled, notChecked });
  return run;
}
