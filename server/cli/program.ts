import { Command, Option } from "commander";
import { didYouMean } from "@/lib/text/did-you-mean";
import { version } from "@/package.json";
import { isoTime, portNumber, upTo, wholeNumber } from "./shared/arguments";
import { workspaceOf } from "./shared/call";
import { refreshHookStatus, settleInterruptedWrites } from "./shared/housekeeping";

// Every command and its options. The work of each is in commands/, and is loaded only when it is called for.

const DEFAULT_PORT = 4747;

/** The sample has no writes to settle, and the message of one names files, which doctor must not. */
const SETTLE_NOTHING = ["demo", "doctor"];

/** These change no dream or decision. */
const LEAVE_THE_STATUS = ["demo", "doctor", "check", "stores", "search", "said", "install", "uninstall", "mcp"];

/** An action that loads its code. */
function lazy<Args extends unknown[]>(
  load: () => Promise<{ run: (...args: Args) => void | Promise<void> }>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    await (await load()).run(...args);
  };
}

function withTarget(command: Command): Command {
  return command
    .argument("[target]", 'a store\'s name, "user" or "all"')
    .option("--project <dir>", "the project whose memory is meant (default: the working folder)")
    .option("--memory <dir>", "any memory folder or vault; add --project to name its code and transcripts");
}

function withModel(command: Command): Command {
  return command
    .option("--model <id>", "the model to ask (default: as in Settings)")
    .option("--budget <dollars>", "the most to spend, at list price (default: as in Settings)", Number);
}

function addDreamCommands(program: Command): void {
  program
    .command("stores")
    .description("list every memory folder found")
    .action(lazy(() => import("./commands/stores")));

  withTarget(program.command("check"))
    .description("check a store's structure and references, and the project's instruction files; saves no dream")
    .addOption(
      new Option("--fail-on <grade>", "exit with 1 on a finding of this grade or a firmer one").choices([
        "certain",
        "likely",
        "hint",
      ]),
    )
    .action(lazy(() => import("./commands/check")));

  withModel(withTarget(program.command("dream")))
    .description("hold a store against the evidence and propose changes; changes no memory")
    .addOption(
      new Option("--engine <name>", "rules alone, or followed by a model")
        .choices(["rules", "api", "claude"])
        .default("rules"),
    )
    .option("--estimate", "send nothing; print the cost, and with --json what would be sent")
    .option("--max-proposals <n>", "rows to propose, in place of the caps in Settings; 0 lifts every cap", wholeNumber)
    .addOption(new Option("--if-due", "skip a store that is not due; for cron or launchd").conflicts("estimate"))
    .option("--full", "list every row with its evidence, and not a summary")
    .option("--report <file>", "also write a Markdown report, with boxes to tick for apply")
    .action(lazy(() => import("./commands/dream")));

  withTarget(program.command("report"))
    .usage("[options] [run | target]")
    .description("write a dream as Markdown, with boxes to tick; takes a dream's id, or a target for its latest")
    .option("--out <file>", "write it to this file, and not to stdout")
    .action(lazy(() => import("./commands/report")));
}

function addChangeCommands(program: Command): void {
  program
    .command("apply")
    .description("back a store up, then apply proposals of a dream")
    .argument("[run]", `the dream's id, "latest", or a ticked report whose name ends in .md`)
    .argument("[store]", 'with "latest", the name of the store (default: that of the working folder)')
    .addOption(new Option("--all", "every proposal, and of each choice the recommended one").conflicts("only"))
    .option("--only <ids>", "these proposals, by id or by their number in dream --full, parted by commas")
    .addOption(new Option("--report <file>", "the proposals that are ticked in this report").conflicts(["all", "only"]))
    .action(lazy(() => import("./commands/apply")));

  withTarget(program.command("history"))
    .description("list every change to a store, newest first; each is a backup")
    .action(lazy(() => import("./commands/history")));

  program
    .command("restore")
    .description("take back a change, and keep later work")
    .argument("<backup>", `the backup's id, or "latest" for that of the last apply`)
    .argument("[store]", 'with "latest", the name of the store (default: that of the working folder)')
    .option("--exact", "make the folder equal to the backup, later work included")
    .option("--only <files...>", "take back these files alone; with --exact, overwrite only them")
    .action(lazy(() => import("./commands/restore")));

  program
    .command("forget")
    .description("erase a secret from every backup, dream and cache")
    .argument("<run>", "the id of the dream that found it")
    .requiredOption("--only <ids>", "its secret rows, parted by commas")
    .action(lazy(() => import("./commands/forget")));
}

function addStudyCommands(program: Command): void {
  program
    .command("patterns")
    .description("read all projects together: shared preferences, blockers, conflicts and stalled projects")
    .option("--max-proposals <n>", "patterns to show; 0 lifts the cap", wholeNumber)
    .action(lazy(() => import("./commands/patterns")));

  withModel(program.command("recall"))
    .description("test with a model whether a dream's proposals make facts easier to find; changes no memory")
    .argument("<run>", "the dream's id")
    .option("--only <ids>", "test these proposals, parted by commas (default: what apply --all takes)")
    .addOption(new Option("--engine <name>", "(default: as in Settings)").choices(["api", "claude"]))
    .option("--estimate", "send nothing; print the cost")
    .option("--questions <n>", "questions in each of the two sets (default: as in Settings)", upTo(200))
    .option("--repeats <n>", "how often each is asked (default: as in Settings)", upTo(10))
    .option("--limit <percent>", "the lowered limit, in percent of the real one", upTo(100))
    .option("--seed <n>", "picks the random notes (default: 1)", wholeNumber)
    .action(lazy(() => import("./commands/recall")));
}

function addTranscriptCommands(program: Command): void {
  program
    .command("sync")
    .description("bring the transcript index up to date")
    .action(lazy(() => import("./commands/sync")));

  withTarget(program.command("search").argument("<query>", 'words that must all occur; put a phrase in "quotes"'))
    .description("search conversations, newest first")
    .option("--since <date>", "only from this date on", isoTime)
    .option("--until <date>", "only before this date", isoTime)
    .addOption(
      new Option("--speaker <who>", 'only these turns; "tool" reads the tool output').choices([
        "user",
        "assistant",
        "tool",
      ]),
    )
    .option("--limit <n>", "at most this many turns; 0 for all", wholeNumber, 50)
    // A flag is a common thing to search for.
    .allowUnknownOption()
    .hook("preAction", ({ args }) => {
      const unknown = args.slice(1).find((word) => word.startsWith("--"));
      if (unknown) program.error(`unknown option '${unknown}'`);
    })
    .action(lazy(() => import("./commands/search")));

  withTarget(program.command("said"))
    .description("show what you typed")
    .option("--sessions <n>", "in the latest n sessions; 0 for all", wholeNumber, 10)
    .action(lazy(() => import("./commands/said")));
}

function addOutsideCommands(program: Command): void {
  withTarget(program.command("mcp"))
    .description("serve the investigator's tools over standard input and output")
    .action(lazy(() => import("./commands/mcp")));

  withTarget(program.command("evidence"))
    .description("print a store's notes in pages, with their resolved references")
    .option("--store <id>", 'with "user" or "all", the store to read; without it, they are listed')
    .option("--page <n>", "the page to print", wholeNumber, 1)
    .action(lazy(() => import("./commands/evidence")));

  withTarget(program.command("propose").argument("<file>", "a JSON file of proposals, or - for stdin"))
    .description("verify proposals written elsewhere, and save them for review; changes no memory")
    .option("--max-proposals <n>", "rows to propose; 0 lifts the cap", wholeNumber)
    .action(lazy(() => import("./commands/propose")));

  program
    .command("compare")
    .description("turn a rewritten copy of a store into proposals, and list what it loses")
    .argument("[dir]", "the folder that holds the rewrite")
    .option("--project <dir>", "the project whose memory was rewritten (default: the working folder)")
    .option("--memory <dir>", "the memory folder or vault that was rewritten")
    .option("--from <point>", 'a point in History: "before-ID", "after-ID" or "now" (the default)')
    .option("--to <point>", "another; only a comparison from now can be applied")
    .addOption(
      new Option("--hosted <id>", "audit a Managed Agents dream, read-only (preview)").conflicts(["project", "memory"]),
    )
    .action(lazy(() => import("./commands/compare")));
}

function addSetupCommands(program: Command): void {
  const addInstaller = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option("-y, --yes", "do not ask")
      .option("--dry-run", "show the preview and stop")
      .action(lazy(() => import("./commands/install")));
  addInstaller("install", "add a plugin with /dream and the hooks to Claude Code, after a preview")
    .option("--warn", "tell Claude which words are in doubt when it reads a note")
    .option("--no-warn", "switch that off again");
  addInstaller("uninstall", "take the plugin out again, after a preview");

  const meaning = program.command("meaning").description("switch search by meaning on or off, or show its state");
  meaning.command("status", { isDefault: true }).description("show whether it is on, and with which model");
  meaning
    .command("on")
    .description("download an embedding model, or load a folder, and use it from now on")
    .argument(
      "[model]",
      "owner/name on the Hugging Face hub, or a folder such as ./model (default: the last one used)",
    );
  meaning.command("off").description("stop using it, and keep its files");
  meaning.command("remove").description("stop using it, and delete the downloaded models and the vectors");
  for (const command of meaning.commands) command.action(async () => (await import("./commands/meaning")).run(command));

  program
    .command("doctor")
    .description("say what was found and what was skipped; safe to paste into a bug report")
    .action(lazy(() => import("./commands/doctor")));
}

function addServeCommands(program: Command): void {
  const serve = lazy(() => import("./commands/serve"));
  program
    .option("--port <n>", "the dashboard's port", portNumber, DEFAULT_PORT)
    .option("--no-open", "do not open a browser")
    .option("--token", "require a new secret in the address at each start, from your own account too")
    .allowExcessArguments()
    .action((options: unknown, command: Command) => {
      const [typed] = command.args;
      const names = [...program.commands.map((each) => each.name()), "help"];
      if (typed) command.error(`unknown command '${typed}'.${didYouMean(typed, names)}`);
      return serve(options, command);
    });

  program.command("demo").description("serve the dashboard on a throwaway sample project").action(serve);
}

export function createProgram(): Command {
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
      if (!SETTLE_NOTHING.includes(command.name())) await settleInterruptedWrites(workspaceOf(command));
    })
    .hook("postAction", async (_, command) => {
      if (!LEAVE_THE_STATUS.includes(command.name())) await refreshHookStatus(workspaceOf(command));
    })
    .exitOverride();
  addDreamCommands(program);
  addChangeCommands(program);
  addStudyCommands(program);
  addTranscriptCommands(program);
  addOutsideCommands(program);
  addSetupCommands(program);
  // Last, as a command that is added later inherits the leave to take excess arguments.
  addServeCommands(program);
  return program;
}
