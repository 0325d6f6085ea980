import { type Command, Option } from "commander";
import { groupBy } from "@/lib/collections";
import type { ApplyResult, Store } from "@/lib/contract";
import { describeFailure, failure } from "@/lib/failure";
import { dismissalOf } from "@/lib/proposals/decisions";
import { recommendedOf } from "@/lib/proposals/edit";
import { readBoxes, takeTicks } from "@/lib/report/boxes";
import { maskSecrets } from "@/lib/text/secrets";
import { proposalsOf, readDecisions } from "../dream/decisions";
import { findDream, type SavedDream } from "../dream/saved";
import { applyDream } from "../history/apply";
import { reviewOf } from "../services/review";
import { timeOf, type Workspace } from "../workspace";
import { describeApply } from "./describe";
import { workspaceOf } from "./options";
import { answer, warn } from "./output";
import { readReportFile } from "./report-file";

type Options = { all?: boolean; only?: string; report?: string };

type StoreResult = ApplyResult & { run: string; store: Store };

function everyProposal(workspace: Workspace, dream: SavedDream): string[] {
  if (dream.store.kind === "instructions") {
    warn(
      "--all never edits your own instruction files. Approve each rule with --only ID, or in the dashboard's Patterns.",
    );
    return [];
  }
  const decisions = readDecisions(workspace, dream.store.id);
  return recommendedOf(proposalsOf(workspace, dream).proposals)
    .filter((proposal) => !dismissalOf(proposal, decisions, timeOf(workspace)))
    .map(({ id }) => id);
}

/** Those that `--only` names, or else all. */
export function chosenIds(workspace: Workspace, dream: SavedDream, only: string | undefined): string[] {
  return (
    only
      ?.split(",")
      .map((id) => id.trim())
      .filter(Boolean) ?? everyProposal(workspace, dream)
  );
}

async function applyTicks(workspace: Workspace, dream: SavedDream, ticked: string[]): Promise<StoreResult> {
  const { proposals, deferred } = reviewOf(workspace, dream);
  const { ids, skipped } = takeTicks(ticked, [...proposals, ...deferred]);
  const result = await applyDream(workspace, dream, ids);
  return { run: dream.run, store: dream.store, ...result, skipped: [...skipped, ...result.skipped] };
}

/** Every dream is found before any is applied. Each store then gets a backup of its own, and one that fails stops no other. */
async function applyReport(command: Command, file: string, run: string | undefined): Promise<void> {
  const workspace = workspaceOf(command);
  const boxes = readBoxes(readReportFile(file)).filter((box) => run === undefined || box.run === run);
  if (boxes.length === 0)
    throw failure("wrong-call", `${file} is not a report of the dream ${run}. Nothing was changed.`);
  const byRun = groupBy(boxes, (box) => box.run);
  const orders = [...byRun].flatMap(([id, own]) => {
    const ticked = own.filter(({ isTicked }) => isTicked).map((box) => box.id);
    return ticked.length > 0 || byRun.size === 1 ? [{ dream: findDream(workspace, id), ticked }] : [];
  });

  const applies: StoreResult[] = [];
  for (const { dream, ticked } of orders) {
    try {
      applies.push(await applyTicks(workspace, dream, ticked));
    } catch (error) {
      if (byRun.size === 1) throw error;
      warn(`${dream.store.name}: ${describeFailure(error).message}`);
      process.exitCode = 1;
    }
  }
  const lines = applies.flatMap((result, at) => [
    ...(at > 0 ? [""] : []),
    ...(byRun.size > 1 ? [maskSecrets(result.store.name)] : []),
    ...describeApply(result),
  ]);
  const isUnticked = !boxes.some(({ isTicked }) => isTicked);
  answer(
    command,
    () => (byRun.size > 1 ? { applies } : applies[0]),
    () =>
      isUnticked
        ? ["No box is ticked, so nothing was changed. Put an x in the box of each change that you want."]
        : lines,
  );
}

async function apply(named: string | undefined, { all, only, report }: Options, command: Command): Promise<void> {
  if (report !== undefined) return applyReport(command, report, named);
  if (named !== undefined && /\.(?:md|markdown)$/i.test(named)) {
    if (all || only)
      throw failure(
        "wrong-call",
        "A report's boxes say what to apply, so leave out --all and --only. Nothing was changed.",
      );
    return applyReport(command, named, undefined);
  }
  if (named === undefined || (!all && !only))
    throw failure(
      "wrong-call",
      "Say what to apply: a dream's id with --all or --only ID,ID, or a ticked report. Nothing was changed.",
    );
  const workspace = workspaceOf(command);
  const dream = findDream(workspace, named);
  const ids = chosenIds(workspace, dream, only);
  const result = await applyDream(workspace, dream, ids);
  answer(
    command,
    () => result,
    () => describeApply(result),
  );
}

export function addApplyCommand(program: Command): void {
  program
    .command("apply")
    .description("back a store up, then apply proposals of a dream")
    .argument("[run]", "the dream's id, or a ticked report whose name ends in .md")
    .addOption(new Option("--all", "every proposal, and of each choice the recommended one").conflicts("only"))
    .option("--only <ids>", "these proposals, parted by commas")
    .addOption(new Option("--report <file>", "the proposals that are ticked in this report").conflicts(["all", "only"]))
    .action(apply);
}
