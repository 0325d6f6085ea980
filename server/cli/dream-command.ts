import { type Command, Option } from "commander";
import type { Estimate } from "@/lib/api/views";
import type { ModelEngine } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { runJob } from "../jobs/run-job";
import { chooseModel } from "../model/choice";
import { reportOf } from "../services/report";
import { userInstructionStore } from "../stores/user-instructions";
import { describeEstimate } from "./describe";
import { answerRound } from "./dream-answer";
import { dreamEach, toReview } from "./dream-each";
import { announcer, dollars, modelId } from "./model-options";
import { resolveTarget, type TargetOptions, wholeNumber, withTarget, workspaceOf } from "./options";
import { answerFor, warn, withProgress } from "./output";
import { reportWriter } from "./report-file";

type Options = TargetOptions & {
  engine: ModelEngine | "rules";
  model?: string;
  budget?: number;
  estimate?: boolean;
  maxProposals?: number;
  ifDue?: boolean;
  full?: boolean;
  report?: string;
};

async function run(scope: string | undefined, options: Options, command: Command): Promise<void> {
  const { engine, model, budget, estimate, maxProposals } = options;
  if (engine === "rules" && (model || budget || estimate))
    throw failure(
      "wrong-call",
      "--model, --budget and --estimate need --engine api or --engine claude. Nothing was changed.",
    );
  const workspace = workspaceOf(command);
  const target = resolveTarget(workspace, scope, options);
  const choice = engine === "rules" ? undefined : chooseModel(workspace, { engine, model, budget });

  if (choice && estimate) {
    const estimates: Estimate[] = [];
    for (const store of [...target.stores, ...(target.scope === "all" ? [userInstructionStore(workspace)] : [])])
      estimates.push(await withProgress((job) => runJob({ name: "estimate", workspace, store, choice }, job)));
    return answerFor(command, target, "estimates", estimates, { json: (each) => each, lines: describeEstimate });
  }

  const saveReport = options.report === undefined ? null : reportWriter(workspace, target.stores, options.report);
  const round = await dreamEach(target, { workspace, maxProposals, choice, ifDue: options.ifDue, watch: announcer });
  const { dreams } = round;
  // A round with nothing due must not wipe a report that is being ticked.
  const reviewed = toReview(round);
  if (reviewed.length > 0) saveReport?.(reportOf(workspace, reviewed).markdown);
  answerRound(command, target, round, options);
  for (const message of new Set([...dreams, round.patterns].flatMap((each) => each?.model?.failures ?? []))) {
    warn(
      `The model pass is incomplete. ${message} The rules' results and all that Claude finished are kept. No memory was changed.`,
    );
    process.exitCode = 1;
  }
}

export function addDreamCommand(program: Command): void {
  withTarget(program.command("dream"))
    .description("hold a store against the evidence and propose changes; changes no memory")
    .addOption(
      new Option("--engine <name>", "rules alone, or followed by a model")
        .choices(["rules", "api", "claude"])
        .default("rules"),
    )
    .option("--model <id>", "the model to ask (default: as in Settings)", modelId)
    .option("--budget <dollars>", "the most to spend, at list price (default: as in Settings)", dollars)
    .option("--estimate", "send nothing; print the cost, and with --json what would be sent")
    .option("--max-proposals <n>", "rows to propose, in place of the caps in Settings; 0 lifts every cap", wholeNumber)
    .addOption(new Option("--if-due", "skip a store that is not due; for cron or launchd").conflicts("estimate"))
    .option("--full", "list every row with its evidence, and not a summary")
    .option("--report <file>", "also write a Markdown report, with boxes to tick for apply")
    .action(run);
}
