import { createInterface } from "node:readline";
import type { Command } from "commander";
import { failure } from "@/lib/failure";
import type { InstallAction } from "@/lib/routine/requests";
import type { InstallPreview } from "@/lib/routine/views";
import { printable } from "@/lib/text/printable";
import { carryOut } from "../install/install";
import { planInstall } from "../install/plan";
import { refreshStatus } from "../routine/status";
import { wantsJson, workspaceOf } from "./options";
import { answer } from "./output";

type Options = { yes?: boolean; dryRun?: boolean };

/** These change no dream or decision. */
const LEAVE_THE_STATUS = ["demo", "check", "stores", "search", "said", "install", "uninstall"];

const WORDS: Record<InstallAction, { about: string; nothing: string; done: string }> = {
  install: {
    about: "add a SessionStart hook and the /dream skill to Claude Code, after a preview",
    nothing: "Already installed. Claude Code's files need no change.",
    done: 'Installed, from the next session on. To take it out: "dreamproof uninstall".',
  },
  uninstall: {
    about: "take the hook and the skill out again, after a preview",
    nothing: "Nothing of Dreamproof's is installed there.",
    done: "Uninstalled. Your dreams and backups are kept.",
  },
};

function describePreview({ diffs, remarks }: InstallPreview): string[] {
  return [
    ...diffs.flatMap(({ file, status, patch }) => [
      `${file} (${status})`,
      ...patch.slice(patch.indexOf("@@")).replaceAll("\t", "    ").split("\n"),
    ]),
    ...remarks,
  ];
}

/** A closed terminal means no. */
function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise<boolean>((resolve) => {
    terminal.once("close", () => resolve(false));
    terminal.question(question, (reply) => resolve(/^y(?:es)?$/i.test(reply.trim())));
  }).finally(() => terminal.close());
}

async function run(action: InstallAction, { yes, dryRun }: Options, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const { preview } = planInstall(workspace, action);
  const hasChanges = preview.diffs.length > 0;
  const shown = wantsJson(command) && (yes || dryRun) ? [] : describePreview(preview);
  for (const line of shown) (wantsJson(command) ? process.stderr : process.stdout).write(`${printable(line)}\n`);

  const needsConsent = hasChanges && !yes && !dryRun;
  if (needsConsent && !(process.stdin.isTTY && process.stderr.isTTY))
    throw failure("wrong-call", "There is no terminal on which to ask. Nothing was changed. To go ahead, add --yes.");
  const isWanted = !dryRun && (!needsConsent || (await confirm("Make these changes? [y/N] ")));
  if (isWanted) carryOut(workspace, action, preview.digest);

  const { diffs, remarks } = preview;
  const { done, nothing } = WORDS[action];
  answer(
    command,
    () => ({ written: isWanted && hasChanges, diffs, remarks }),
    () => [hasChanges ? (isWanted ? done : "Nothing was changed.") : nothing],
  );
}

export function addInstallCommands(program: Command): void {
  for (const action of ["install", "uninstall"] as const)
    program
      .command(action)
      .description(WORDS[action].about)
      .option("-y, --yes", "do not ask")
      .option("--dry-run", "show the preview and stop")
      .action((options: Options, command: Command) => run(action, options, command));

  // Any other command may have dreamt, applied or restored.
  program.hook("postAction", (_, command) => {
    if (!LEAVE_THE_STATUS.includes(command.name())) refreshStatus(workspaceOf(command));
  });
}
