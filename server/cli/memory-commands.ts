import { type Command, Option } from "commander";
import { failure } from "@/lib/failure";
import { dismissalOf } from "@/lib/proposals/decisions";
import { recommendedOf } from "@/lib/proposals/edit";
import { checkStore } from "../dream/check";
import { readDecisions } from "../dream/decisions";
import { DREAMS, noSuchDream } from "../dream/saved";
import { applyDream } from "../history/apply";
import { BACKUPS, historyOf, noSuchBackup } from "../history/backups";
import { restoreBackup } from "../history/restore";
import { findStores } from "../stores/find";
import { timeOf } from "../workspace";
import { describeApply, describeCheck, describeHistory, describeRestore, describeStores } from "./describe";
import { addDreamCommand } from "./dream-command";
import { resolveTarget, type TargetOptions, withTarget, workspaceOf } from "./options";
import { answer, answerFor } from "./output";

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
    .description("list backups, newest first")
    .action((scope: string | undefined, options: TargetOptions, command: Command) => {
      const workspace = workspaceOf(command);
      const { stores } = resolveTarget(workspace, scope, options);
      const backups = stores.flatMap(({ id }) => historyOf(workspace, id)).sort((a, b) => (a.id < b.id ? 1 : -1));
      answer(
        command,
        () => ({ backups }),
        () => describeHistory(backups),
      );
    });

  program
    .command("restore")
    .description("take back what an apply changed, and keep later work")
    .argument("<backup>", "the backup's id")
    .option("--exact", "make the folder equal to the backup, later work included")
    .action(async (id: string, { exact = false }: { exact?: boolean }, command: Command) => {
      const workspace = workspaceOf(command);
      const backup = BACKUPS.find(workspace, id);
      if (!backup) throw noSuchBackup(id);
      const result = await restoreBackup(workspace, backup, exact);
      answer(
        command,
        () => result,
        () => describeRestore(result),
      );
    });
}
