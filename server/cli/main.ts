import { constants } from "node:os";
import { Command, CommanderError } from "commander";
import { describeFailure, type FailureData } from "@/lib/failure";
import { maskSecrets } from "@/lib/text/secrets";
import { version } from "@/package.json";
import { errorCodeOf } from "../disk";
import { recoverAll } from "../history/write-lock";
import { addCompareCommand } from "./compare-command";
import { addDoctorCommand } from "./doctor-command";
import { addEvidenceCommand } from "./evidence-command";
import { addInstallCommands } from "./install-commands";
import { addMeaningCommands } from "./meaning-commands";
import { addMemoryCommands } from "./memory-commands";
import { isoTime, workspaceOf } from "./options";
import { printJson, warn } from "./output";
import { addPatternsCommand } from "./patterns-command";
import { addProposeCommand } from "./propose-command";
import { addRecallCommand } from "./recall-command";
import { addServeCommands } from "./serve-commands";
import { addTranscriptCommands } from "./transcript-commands";

function createProgram(): Command {
  const program = new Command("dreamproof")
    .description("Checks Claude Code's memory against the evidence. With no command, serves the dashboard.")
    .version(version)
    .option("--claude-dir <dir>", "Claude Code's folder (default: $CLAUDE_CONFIG_DIR, else ~/.claude)")
    .option("--data-dir <dir>", "where dreams and backups go (default: $DREAMPROOF_HOME, else ~/.dreamproof)")
    .option("--now <time>", "use this time instead of the clock", isoTime)
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .helpCommand(true)
    .hook("preAction", async (_, command) => {
      // The sample has no journal, and a message of recovery names files, which doctor must not.
      if (!["demo", "doctor"].includes(command.name()))
        for (const message of await recoverAll(workspaceOf(command))) warn(message);
    })
    .exitOverride();
  addMemoryCommands(program);
  addPatternsCommand(program);
  addRecallCommand(program);
  addTranscriptCommands(program);
  addEvidenceCommand(program);
  addProposeCommand(program);
  addCompareCommand(program);
  addInstallCommands(program);
  addMeaningCommands(program);
  addDoctorCommand(program);
  addServeCommands(program);
  return program;
}

function explain(error: unknown): FailureData {
  if (!(error instanceof CommanderError)) return describeFailure(error);
  return {
    code: "wrong-call",
    message: `${error.message.replace(/^error: /, "").replace(/\.$/, "")}. Nothing was changed. See "dreamproof --help".`,
  };
}

// Through `exit`, so that a demo's folder is removed.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.once(signal, () => process.exit(128 + constants.signals[signal]));

// The reader has gone, as in `dreamproof said | head`.
process.stdout.on("error", (error) => process.exit(errorCodeOf(error) === "EPIPE" ? 0 : 1));

try {
  await createProgram().parseAsync();
} catch (thrown) {
  if (!(thrown instanceof CommanderError && thrown.exitCode === 0)) {
    const error = explain(thrown);
    if (process.argv.includes("--json")) printJson({ error: { ...error, message: maskSecrets(error.message) } });
    else warn(error.message);
    process.exitCode = error.code === "wrong-call" || error.code === "not-found" ? 2 : 1;
  }
}
