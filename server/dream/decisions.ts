import { join } from "node:path";
import { z } from "zod";
import { type Decisions, NO_DECISIONS } from "@/lib/proposals/decisions";
import { storeDataDir } from "../storage/records";
import { type Format, readStored, writeStored } from "../storage/stored-json";
import type { Workspace } from "../workspace";
import type { SavedDream } from "./saved";

const DECISIONS: Format<Decisions> = {
  name: "decisions",
  version: 1,
  schema: z.looseObject({
    dismissals: z.record(
      z.string(),
      z.object({ evidence: z.string(), time: z.string(), reason: z.string(), until: z.string().nullable() }),
    ),
    answers: z.array(z.object({ file: z.string(), claim: z.string(), time: z.string() })),
    rewordings: z.custom<Decisions["rewordings"]>((value) => typeof value === "object"),
  }),
};

function pathOf(workspace: Workspace, storeId: string): string {
  return join(storeDataDir(workspace, storeId), "decisions.json");
}

export function readDecisions(workspace: Workspace, storeId: string): Decisions {
  return readStored(pathOf(workspace, storeId), DECISIONS) ?? NO_DECISIONS;
}

export function updateDecisions(
  workspace: Workspace,
  storeId: string,
  change: (decisions: Decisions) => Partial<Decisions>,
): void {
  const decisions = readDecisions(workspace, storeId);
  writeStored(pathOf(workspace, storeId), DECISIONS, { ...decisions, ...change(decisions) });
}

/** A dream's proposals, with the user's own wording where they gave one. */
export function proposalsOf(workspace: Workspace, dream: SavedDream): Pick<SavedDream, "proposals" | "deferred"> {
  const { rewordings } = readDecisions(workspace, dream.store.id);
  const reworded = rewordings?.run === dream.run ? rewordings.proposals : {};
  const inOwnWords = (list: SavedDream["proposals"]): SavedDream["proposals"] =>
    list.map((proposal) =>
      reworded[proposal.id] ? { ...proposal, origin: "person", ...reworded[proposal.id] } : proposal,
    );
  return { proposals: inOwnWords(dream.proposals), deferred: inOwnWords(dream.deferred) };
}
