import type { Command } from "commander";
import type { Turn } from "@/lib/contract";
import { when } from "@/lib/report/wording";
import { clip, squash } from "@/lib/text/format";
import { type Scope, scopeOf } from "../transcripts/ownership";
import { workspaceOf } from "./call";
import { answer } from "./output";
import { sync } from "./sync";
import { resolveTarget, type TargetOptions } from "./target";

function describeTurns(turns: Turn[]): string[] {
  if (turns.length === 0) return ["Nothing found."];
  return turns.map(
    ({ time, speaker, session, text }) =>
      `${when(time)}  ${session.slice(0, 8)}  ${speaker.padEnd(9)}  ${clip(squash(text), 400)}`,
  );
}

export async function answerWithTurns(
  command: Command,
  named: string | undefined,
  find: (scope: Scope) => Turn[],
): Promise<void> {
  const workspace = workspaceOf(command);
  const target = resolveTarget(workspace, named, command.opts<TargetOptions>());
  await sync(workspace);
  // User-level memory is loaded in every project.
  const turns = find(scopeOf(workspace, target.scope ? "all" : target.stores));
  answer(
    command,
    () => ({ turns }),
    () => describeTurns(turns),
  );
}
