import type { Store } from "@/lib/contract";
import { loadOf } from "@/lib/memory/index-load";
import { type Gate, type GateLimits, judgeGate } from "@/lib/routine/gate";
import { latestDream } from "../dream/saved";
import { readSettings } from "../settings";
import { readStore } from "../stores/read";
import { timeOf, type Workspace } from "../workspace";
import { sessionsSince } from "./sessions";

export function gateLimitsOf(workspace: Workspace): GateLimits {
  const { gateHours: hours, gateSessions: sessions } = readSettings(workspace);
  return { hours, sessions };
}

/** By the transcript index as it stands. Null for a store with nothing in it. */
export function gateOf(workspace: Workspace, store: Store): Gate | null {
  const { memory } = readStore(store);
  if (memory.notes.length === 0 && memory.index.text.trim() === "") return null;
  const dream = latestDream(workspace, store.id);
  return judgeGate(
    {
      nowMs: Date.parse(timeOf(workspace)),
      lastDream: dream && { time: dream.time, index: dream.index.before },
      sessions: sessionsSince(workspace, store, dream?.time).sessions.length,
      index: memory.conventions.hasLoadLimit ? loadOf(memory).size : null,
    },
    gateLimitsOf(workspace),
  );
}
