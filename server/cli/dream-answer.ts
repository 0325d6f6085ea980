import type { Command } from "commander";
import type { Dream } from "@/lib/contract";
import { toContract } from "../dream/preview";
import type { SavedDream } from "../dream/saved";
import { summaryOf } from "../services/report";
import { describeDream } from "./describe";
import { type Target, wantsJson, workspaceOf } from "./options";
import { answer, answerFor } from "./output";

/** Prints dreams that have just run: as JSON, in `full`, or else as one summary. `report` is where theirs was written. */
export function answerDreams(
  command: Command,
  target: Target,
  dreams: SavedDream[],
  { full, report }: { full?: boolean; report?: string },
): void {
  const workspace = workspaceOf(command);
  if (full || wantsJson(command) || dreams.length === 0) {
    const json = (saved: SavedDream): Dream => toContract(workspace, saved);
    answerFor(command, target, "dreams", dreams, { json, lines: (saved) => describeDream(json(saved)) });
  } else
    answer(
      command,
      () => null,
      () => summaryOf(workspace, dreams, report),
    );
}
