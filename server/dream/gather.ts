import { BLIND_SPOTS } from "@/lib/checks/checks";
import { once } from "@/lib/collections";
import type { Store } from "@/lib/contract/shapes";
import type { CheckInput, OptionalChecks } from "@/lib/drafts/check";
import type { Memory } from "@/lib/memory/memory";
import { count } from "@/lib/text/format";
import type { Report } from "../jobs/job";
import { withRepo } from "../repo/open";
import { openSurroundings } from "../repo/surroundings";
import type { Workspace } from "../storage/workspace";
import { conversationsOf } from "../transcripts/evidence";
import { type Messages, openMessages } from "../transcripts/messages";
import { type Scope, scopeOf, slugTwinsOf } from "../transcripts/ownership";
import { syncTranscripts } from "../transcripts/sync";
import { referenceInputFor } from "./check";
import type { OptionalSteps } from "./steps";

/** The evidence for one dream. `limits` has a sentence for each part that is missing or not used. */
export type Gathered = {
  input: CheckInput;
  checks: OptionalChecks;
  scope: Scope;
  messages: Messages;
  unreadableFiles: string[];
  limits: string[];
  blindSpots: string[];
  keepSurveys: () => void;
};

function describeTwins(projects: string[], foreignNotes: number): string[] {
  return [
    ...projects.map((name) => `${name} has the same slug, and so shares this folder. Its conversations were not used.`),
    ...(foreignNotes > 0 ? [`${count(foreignNotes, "note")} that it wrote got no check against this project.`] : []),
  ];
}

/** Brings the indexes of conversations and code up to date, and opens what the checks read. */
export async function gatherEvidence(
  workspace: Workspace,
  store: Store,
  memory: Memory,
  report: Report,
  steps: OptionalSteps,
): Promise<Gathered> {
  report({ phase: "gather", detail: "Looking for new conversations" });
  const { unreadableFiles } = await syncTranscripts(workspace, report);
  const scope = scopeOf(workspace, [store]);
  const twins = slugTwinsOf(workspace, store);
  const logs = steps.readLogs?.();

  report({ phase: "gather", detail: "Reading the project and its history" });
  const openProject = once(() =>
    withRepo(workspace, openSurroundings(workspace, store, logs?.files), store.projectDir),
  );
  const messages = openMessages(scope);
  await messages.readAhead(openProject);
  const project = await openProject();
  const conversations = conversationsOf(scope, memory.root, messages);
  const input = referenceInputFor(workspace, store, memory, conversations, project, twins.sessions);
  const byMeaning = await steps.readMeanings?.(input, report);
  // Results are remembered by this object, so a copy would lose them.
  input.likeness = byMeaning?.likeness;
  return {
    input,
    checks: { ...logs?.checks, ...byMeaning?.checks },
    scope,
    messages,
    unreadableFiles,
    limits: [
      ...(byMeaning?.notChecked ?? []),
      ...describeTwins(twins.projects, input.foreignNotes?.size ?? 0),
      ...(logs?.problems ?? []),
    ],
    blindSpots: byMeaning?.blindSpots ?? BLIND_SPOTS,
    keepSurveys: () => input.keptSurveys?.save(),
  };
}
