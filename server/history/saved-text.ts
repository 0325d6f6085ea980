import { type Memory, withTexts } from "@/lib/memory/memory";
import { isMarkdown } from "@/lib/memory/paths";
import { changedPaths, type Snapshot, stateIn } from "../storage/snapshots";
import type { Workspace } from "../storage/workspace";
import { decodeText } from "../stores/read";

/** Null where there was no such file, and empty where it is not text. */
export function textIn(workspace: Workspace, snapshot: Snapshot, path: string): string | null {
  const state = stateIn(workspace, snapshot, path);
  return state && (decodeText(state.bytes) ?? "");
}

/** Empty for a damaged copy too, which must keep no other file from being shown or restored. */
export function textIfWhole(workspace: Workspace, snapshot: Snapshot, path: string): string | null {
  try {
    return textIn(workspace, snapshot, path);
  } catch {
    return "";
  }
}

/** The store as a snapshot has it. Only the notes that differ from a `known` state are read. */
export function memoryAt(
  workspace: Workspace,
  known: { memory: Memory; states: Snapshot },
  snapshot: Snapshot,
  read: typeof textIn = textIfWhole,
): Memory {
  const differing = changedPaths(snapshot, known.states).filter(isMarkdown);
  return withTexts(known.memory, new Map(differing.map((path) => [path, read(workspace, snapshot, path)])));
}
