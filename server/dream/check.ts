import { PROJECT_CHECKS, STRUCTURE_CHECKS } from "@/lib/checks/checks";
import { checkLongLines } from "@/lib/checks/structure/index-layout";
import { checkIndexSize } from "@/lib/checks/structure/index-size";
import { once } from "@/lib/collections";
import type { CheckResult, Finding, Store } from "@/lib/contract/shapes";
import { type Conversations, NO_CONVERSATIONS } from "@/lib/conversation/conversations";
import type { Check, CheckInput } from "@/lib/drafts/check";
import { loadOf } from "@/lib/memory/index-load";
import type { Memory } from "@/lib/memory/memory";
import { ownInstructionFiles, type Project } from "@/lib/repo/project";
import { toFinding } from "@/lib/review/drafts";
import { withCausesJoined } from "@/lib/review/joined";
import { rank } from "@/lib/review/rank";
import { standingApplies } from "../history/backups";
import { versionsAfter } from "../history/versions";
import { openKeptSurveys } from "../repo/kept-surveys";
import { openProject, withRepo } from "../repo/open";
import { openSurroundings } from "../repo/surroundings";
import { readDecisions } from "../saved/decisions";
import { indexTargetOf, readSettings } from "../storage/settings";
import { timeOf, type Workspace } from "../storage/workspace";
import { readStore } from "../stores/read";
import { skillNames } from "../stores/skills";
import { warningsOf } from "./not-checked";

function mendedRules(workspace: Workspace, store: Store): Map<string, string> {
  const applied = standingApplies(workspace, store.id)
    .toReversed()
    .flatMap(({ proposals, time }) => proposals.map(({ follows }) => [follows, time]));
  return new Map(applied.filter((entry): entry is [string, string] => entry[0] !== undefined));
}

/** The notes that were written in these sessions, which are of another project with the same slug. */
function foreignNotesOf({ notes }: Memory, sessions: Set<string>): Set<string> {
  const foreign = notes.filter(({ frontmatter }) => sessions.has(frontmatter.fields.get("originSessionId") ?? ""));
  return new Set(foreign.map(({ path }) => path));
}

export function checkInputFor(
  workspace: Workspace,
  store: Store,
  memory: Memory,
  conversations: Conversations,
  project: Project | null,
): CheckInput {
  return {
    memory,
    conversations,
    project,
    now: timeOf(workspace),
    indexTarget: indexTargetOf(readSettings(workspace)),
    answers: readDecisions(workspace, store.id).answers,
    versionAfter: versionsAfter(workspace, store),
    mended: mendedRules(workspace, store),
    skills: once(() => skillNames(workspace.claudeDir, store.projectDir)),
  };
}

/** The same, for checks that hold every note against the project's history. */
export function referenceInputFor(
  workspace: Workspace,
  store: Store,
  memory: Memory,
  conversations: Conversations,
  project: Project | null,
  twinSessions: Set<string>,
): CheckInput & { keptSurveys?: ReturnType<typeof openKeptSurveys> } {
  return {
    ...checkInputFor(workspace, store, memory, conversations, project),
    keptSurveys: openKeptSurveys(workspace, store, project),
    isOfSubagent: store.kind === "subagent",
    foreignNotes: foreignNotesOf(memory, twinSessions),
  };
}

/** These are quick, as they need nothing from git. */
const CHECKS_OF_STORE: Check[] = [
  ...STRUCTURE_CHECKS,
  (input) => checkIndexSize(input),
  (input) => checkLongLines(input, input.memory),
];

/** All that the command `check` runs. */
const CHECKS_OF_COMMAND: Check[] = [...PROJECT_CHECKS, ...CHECKS_OF_STORE];

function findingsOf(checks: Check[], input: CheckInput): Finding[] {
  return withCausesJoined(rank(checks.flatMap((check) => check(input)).map(toFinding)));
}

/** What can be said at once of a store that has had no dream. */
export function quickFindingsOf(workspace: Workspace, store: Store, memory: Memory, more: Check[] = []): Finding[] {
  const input = checkInputFor(workspace, store, memory, NO_CONVERSATIONS, openProject(store.projectDir));
  return findingsOf([...more, ...CHECKS_OF_STORE], input);
}

/** No transcripts, no cap, and no dream saved. The store need not exist. */
export async function checkStore(workspace: Workspace, store: Store): Promise<CheckResult> {
  const { memory, problems } = readStore(store);
  const project = await withRepo(workspace, openSurroundings(workspace, store), store.projectDir);
  const keptSurveys = openKeptSurveys(workspace, store, project);
  const input = { ...checkInputFor(workspace, store, memory, NO_CONVERSATIONS, project), keptSurveys };
  const findings = findingsOf(CHECKS_OF_COMMAND, input);
  keptSurveys?.save();
  const warnings = warningsOf(workspace, store, project);
  const isEmpty = memory.files.size + problems.length === 0;
  return {
    store,
    index: loadOf(memory).size,
    instructionFiles: ownInstructionFiles(project).map(({ path, isAlwaysLoaded }) => ({ path, isAlwaysLoaded })),
    findings,
    warnings,
    notChecked: [
      ...warnings,
      ...(isEmpty ? [`There is no memory in ${store.memoryDir} yet.`] : problems),
      ...(project?.instructions?.problems ?? []),
    ],
  };
}
