import type { Command } from "commander";
import type { SyncResult, Turn } from "@/lib/contract";
import { runJob } from "../jobs/run-job";
import { type Scope, scopeOf } from "../transcripts/ownership";
import { findSaid, searchTurns } from "../transcripts/turns";
import type { Workspace } from "../workspace";
import { describeSync, describeTurns } from "./describe";
import { isoTime, resolveTarget, type TargetOptions, wholeNumber, withTarget, workspaceOf } from "./options";
import { answer, withProgress } from "./output";

function sync(workspace: Workspace): Promise<SyncResult> {
  return withProgress((options) => runJob({ name: "sync", workspace }, options));
}

async function answerWithTurns(
  command: Command,
  scope: string | undefined,
  find: (scope: Scope) => Turn[],
): Promise<void> {
  const workspace = workspaceOf(command);
  const target = resolveTarget(workspace, scope, command.opts<TargetOptions>());
  await sync(workspace);
  // User-level memory is loaded in every project.
  const turns = find(scopeOf(workspace, target.scope ? "all" : target.stores));
  answer(
    command,
    () => ({ turns }),
    () => describeTurns(turns),
  );
}

export function addTranscriptCommands(program: Command): void {
  program
    .command("sync")
    .description("bring the transcript index up to date")
    .action(async (_: unknown, command: Command) => {
      const result = await sync(workspaceOf(command));
      answer(
        command,
        () => result,
        () => describeSync(result),
      );
    });

  withTarget(program.command("search").argument("<query>", 'words that must all occur; put a phrase in "quotes"'))
    .description("search conversations, newest first")
    .option("--since <date>", "only from this date on", isoTime)
    .option("--limit <n>", "at most this many turns; 0 for all", wholeNumber, 50)
    .action((query: string, scope: string | undefined, options: { since?: string; limit: number }, command: Command) =>
      answerWithTurns(command, scope, (within) => searchTurns(within, query, options)),
    );

  withTarget(program.command("said"))
    .description("show what you typed")
    .option("--sessions <n>", "in the latest n sessions; 0 for all", wholeNumber, 10)
    .action((scope: string | undefined, options: { sessions: number }, command: Command) =>
      answerWithTurns(command, scope, (within) => findSaid(within, options.sessions)),
    );
}
