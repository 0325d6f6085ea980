import { resolve } from "node:path";
import type { CheckInput, Conversations } from "@/lib/checks/check";
import { STRUCTURE_CHECKS } from "@/lib/checks/checks";
import { checkIndexSize } from "@/lib/checks/index-size";
import type { CheckResult, Store } from "@/lib/contract";
import { loadIndex } from "@/lib/memory/index-load";
import type { Memory } from "@/lib/memory/memory";
import { toFinding } from "@/lib/proposals/assemble";
import { rank } from "@/lib/proposals/rank";
import { isWithin, statOf } from "../disk";
import { indexTargetOf, readSettings } from "../settings";
import { readStore } from "../stores/read";
import type { Workspace } from "../workspace";

const NO_CONVERSATIONS: Conversations = { said: [], leadUpTo: () => [], turnsAt: () => [] };

export function checkInputFor(
  workspace: Workspace,
  { projectDir }: Store,
  memory: Memory,
  conversations: Conversations,
): CheckInput {
  const projectHas = (path: string): boolean =>
    projectDir !== null &&
    isWithin(projectDir, resolve(projectDir, path)) &&
    statOf(resolve(projectDir, path)) !== undefined;
  return { memory, conversations, projectHas, indexTarget: indexTargetOf(readSettings(workspace)) };
}

/** The structure alone: no transcripts, no cap, and nothing saved. */
export function checkStore(workspace: Workspace, store: Store): CheckResult {
  const { memory, problems } = readStore(store.memoryDir);
  const input = checkInputFor(workspace, store, memory, NO_CONVERSATIONS);
  const drafts = [...STRUCTURE_CHECKS.flatMap((check) => check(input)), ...checkIndexSize(input)];
  return {
    store,
    index: loadIndex(memory.index.text, memory.indexPath).size,
    findings: rank(drafts.map(toFinding)),
    notChecked: problems,
  };
}
