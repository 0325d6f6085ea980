import type { Command } from "commander";
import { describeFailure } from "@/lib/failure";
import { checkStore } from "../dream/check";
import { BACKUPS, noSuchBackup } from "../history/backups";
import { historyOf } from "../history/history";
import { observe } from "../history/observe";
import { type RestoreOptions, restoreBackup } from "../history/restore";
import { runJob } from "../jobs/run-job";
import { findStores } from "../stores/find";
import { addApplyCommand } from "./apply-command";
import { describeCheck, describeHistory, describeRestore, describeStores } from "./describe";
import { addDreamCommand } from "./dream-command";
import { resolveTarget, type TargetOptions, withTarget, workspaceOf } from "./options";
import { answer, answerFor, warn, withProgress } from "./output";
import { addReportCommand } from "./report-command";

export function addMemoryCommands(program: Command): void {
  program
    .command("stores")
    .description("list every memory folder found")
    .action((_: unknown, command: Command) => {
      const workspace = workspaceOf(command);
      const stores = findStores(workspace);
      answer(
        command,
        () => ({ stores }),
        () => describeStores(stores, workspace.claudeDir),
      );
    });

  withTarget(program.command("check"))
    .description("check the structure of a store; saves nothing")
    .action((scope: string | undefined, options: TargetOptions, command: Command) => {
      const workspace = workspaceOf(command);
      const target = resolveTarget(workspace, scope, options);
      const checks = target.stores.map((store) => checkStore(workspace, store));
      answerFor(command, target, "checks", checks, { json: (check) => check, lines: describeCheck });
    });

  addDreamCommand(program);

  addReportCommand(program);
  addApplyCommand(program);

  withTarget(program.command("history"))
    .description("list every change to a store, newest first; each is a backup")
    .action(async (scope: string | undefined, options: TargetOptions, command: Command) => {
      const workspace = workspaceOf(command);
      const { stores } = resolveTarget(workspace, scope, options);
      for (const store of stores)
        await observe(workspace, store).catch((error: unknown) => warn(describeFailure(error).message));
      // The transcripts tell who made an outside change.
      if (stores.some((store) => historyOf(workspace, store).some(({ by }) => by && by !== "claude")))
        await withProgress((job) => runJob({ name: "sync", workspace }, job));
      const backups = stores.flatMap((store) => historyOf(workspace, store)).sort((a, b) => (a.id < b.id ? 1 : -1));
      answer(
        command,
        () => ({ backups }),
        () => describeHistory(backups),
      );
    });

  program
    .command("restore")
    .description("take back a change, and keep later work")
    .argument("<backup>", "the backup's id")
    .option("--exact", "make the folder equal to the backup, later work included")
    .option("--only <files...>", "take back these files alone; with --exact, overwrite only them")
    .action(async (id: string, options: RestoreOptions, command: Command) => {
      const workspace = workspaceOf(command);
      const backup = BACKUPS.find(workspace, id);
      if (!backup) throw noSuchBackup(id);
      const result = await restoreBackup(workspace, backup, options);
      answer(
        command,
        () => result,
        () => describeRestore(result),
      );
    });
}
