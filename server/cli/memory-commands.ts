import { type Command, Option } from "commander";
import { describeFailure, failure } from "@/lib/failure";
import { dismissalOf } from "@/lib/proposals/decisions";
import { recommendedOf } from "@/lib/proposals/edit";
import { checkStore } from "../dream/check";
import { readDecisions } from "../dream/decisions";
import { DREAMS, noSuchDream } from "../dream/saved";
import { applyDream } from "../history/apply";
import { BACKUPS, noSuchBackup } from "../history/backups";
import { historyOf } from "../history/history";
import { observe } from "../history/observe";
import { type RestoreOptions, restoreBackup } from "../history/restore";
import { runJob } from "../jobs/run-job";
import { findStores } from "../stores/find";
import { timeOf } from "../workspace";
import { describeApply, describeCheck, describeHistory, describeRestore, describeStores } from "./describe";
import { addDreamCommand } from "./dream-command";
import { resolveTarget, type TargetOptions, withTarget, workspaceOf } from "./options";
import { answer, answerFor, warn, withProgress } from "./output";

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

  program
    .command("apply")
    .description("back a store up, then apply proposals of a dream")
    .argument("<run>", "the dream's id")
    .addOption(new Option("--all", "every proposal, and of each choice the recommended one").conflicts("only"))
    .option("--only <ids>", "these proposals, parted by commas")
    .action(async (run: string, { all, only }: { all?: boolean; only?: string }, command: Command) => {
      if (!all && !only) throw failure("wrong-call", "Say what to apply: --all or --only ID,ID. Nothing was changed.");
      const workspace = workspaceOf(command);
      const saved = DREAMS.find(workspace, run);
      if (!saved) throw noSuchDream(run);
      const decisions = readDecisions(workspace, saved.store.id);
      const ids =
        only
          ?.split(",")
          .map((id) => id.trim())
          .filter(Boolean) ??
        recommendedOf(saved.proposals)
          .filter((proposal) => !dismissalOf(proposal, decisions, timeOf(workspace)))
          .map(({ id }) => id);
      const result = await applyDream(workspace, saved, ids);
      answer(
        command,
        () => result,
        () => describeApply(result),
      );
    });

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
