import type { Command } from "commander";
import { failure } from "@/lib/contract/failure";
import type { Estimate, ModelEngine } from "@/lib/contract/shapes";
import { describeRange } from "@/lib/model/costs";
import { count, formatDollars } from "@/lib/text/format";
import { ESTIMATE_JOB } from "../../dream/jobs";
import { runJob } from "../../jobs/run-job";
import { reportOf } from "../../services/report";
import { userInstructionStore } from "../../stores/user-instructions";
import { workspaceOf } from "../shared/call";
import { answerRound } from "../shared/dream-answer";
import { dreamEach, toReview } from "../shared/dream-each";
import { bullets, ruled, section } from "../shared/layout";
import { announcer, type ModelOptions, modelChoiceOf } from "../shared/model-options";
import { answer, warn, withProgress } from "../shared/output";
import { reportWriter } from "../shared/report-file";
import { resolveTarget, type TargetOptions } from "../shared/target";

type Options = TargetOptions &
  ModelOptions & {
    engine: ModelEngine | "rules";
    maxProposals?: number;
    ifDue?: boolean;
    full?: boolean;
    report?: string;
  };

function describeEstimate(estimate: Estimate): string[] {
  const { model, host, notesToRead, notesReused, messagesToRead, tokens, dollars, budget, isPriceListed, requests } =
    estimate;
  return [
    `${model}, through ${host ?? "your Claude Code"}, would read ${count(notesToRead, "note")} and ${count(messagesToRead, "message")}. ${count(notesReused, "note is", "notes are")} unchanged and free.`,
    `About ${count(tokens, "token")}: ${describeRange(dollars)} at ${isPriceListed ? "list price" : "the highest list price, as this model's is not known"}. Budget: ${formatDollars(budget)}.`,
    ...section(
      "First requests (--json has their text)",
      bullets(requests.map((request) => `${request.title}: ${count(request.tokens, "token")}`)),
    ),
    "",
    "Nothing was sent.",
  ];
}

export async function run(named: string | undefined, options: Options, command: Command): Promise<void> {
  const { engine, model, budget, estimate, maxProposals } = options;
  if (engine === "rules" && (model !== undefined || budget !== undefined || estimate))
    throw failure(
      "wrong-call",
      "--model, --budget and --estimate need --engine api or --engine claude. Nothing was changed.",
    );
  const workspace = workspaceOf(command);
  const target = resolveTarget(workspace, named, options);
  const choice = engine === "rules" ? undefined : modelChoiceOf(workspace, engine, options);

  if (choice && estimate) {
    const estimates: Estimate[] = [];
    for (const store of [...target.stores, ...(target.scope === "all" ? [userInstructionStore(workspace)] : [])])
      estimates.push(await withProgress((job) => runJob(ESTIMATE_JOB, { workspace, store, choice }, job)));
    return answer(
      command,
      () => (target.scope ? { estimates } : estimates[0]),
      () =>
        estimates.length > 0
          ? ruled(estimates.map(describeEstimate))
          : [`No memory found in the scope "${target.scope}".`],
    );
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
