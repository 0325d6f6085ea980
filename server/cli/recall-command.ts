import { type Command, InvalidArgumentError, Option } from "commander";
import type { RecallEstimate } from "@/lib/api/recall";
import type { ModelEngine } from "@/lib/contract";
import { describeRange, describeSpend } from "@/lib/model/costs";
import { CONDITION_LABELS, type RecallTest, SET_LABELS, SETS } from "@/lib/recall/recall";
import {
  describeOutcomes,
  describeUnasked,
  outcomeOf,
  percent,
  type Score,
  scoresOf,
  trialsOf,
} from "@/lib/recall/scores";
import { count, formatDollars, formatNumber, listSome } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { findDream } from "../dream/saved";
import { runJob } from "../jobs/run-job";
import { chooseModel } from "../model/choice";
import { recall } from "../recall/start";
import { chosenIds } from "./apply-command";
import { announcer, dollars, modelId } from "./model-options";
import { wholeNumber, workspaceOf } from "./options";
import { answer, warn, withProgress } from "./output";

type Options = {
  engine?: ModelEngine;
  model?: string;
  budget?: number;
  estimate?: boolean;
  only?: string;
  questions?: number;
  repeats?: number;
  limit?: number;
  seed?: number;
};

function upTo(most: number): (value: string) => number {
  return (value) => {
    if (wholeNumber(value) < 1 || Number(value) > most)
      throw new InvalidArgumentError(`Give a number from 1 to ${most}.`);
    return Number(value);
  };
}

function describeScore({ condition, accuracy, low, high, tokens, toolCalls }: Score): string {
  const range = `(${percent(low)} to ${percent(high)})`;
  return `  ${CONDITION_LABELS[condition].padEnd(14)}${percent(accuracy).padStart(4)} ${range.padEnd(15)} ${formatNumber(Math.round(tokens))} tokens and ${toolCalls.toFixed(1)} tool calls an answer`;
}

function describeTest(test: RecallTest): string[] {
  const { questions, dropped, model, spend } = test;
  const worse = questions.filter((question) => outcomeOf(test, question) === "worse");
  const bySet = SETS.map((set) => ({ title: SET_LABELS[set], scores: scoresOf(test, set) })).filter(
    ({ scores }) => scores.length > 0,
  );
  const tables = bySet.length > 1 ? [{ title: "All questions", scores: scoresOf(test) }, ...bySet] : bySet;
  return [
    `${model}, ${count(test.trials.length, "answer")}: ${describeSpend(spend)}. No memory was changed.`,
    ...tables.flatMap(({ title, scores }) => [
      "",
      `${title} (${scores[0]?.questions}), with 95% intervals`,
      ...scores.map(describeScore),
    ]),
    "",
    describeOutcomes(test),
    ...worse.flatMap((question) => [
      `  ${question.question}`,
      `    Reference: ${question.reference}`,
      ...trialsOf(test, question, "proposed").map(
        (trial) => `    Answered (${trial.grade}): ${trial.answer}  Read: ${listSome(trial.read) || "nothing"}`,
      ),
      `    ${question.causes.map(({ id, title }) => `${title} [${id}]`).join("; ") || "No proposal touches its note, so this may be chance."}`,
    ]),
    ...[describeUnasked(test)].filter(Boolean),
    ...(dropped.length > 0 ? [`No usable question came for ${listSome(dropped)}.`] : []),
  ].map(maskSecrets);
}

function describeEstimate({
  model,
  questions,
  answers,
  answered,
  tokens,
  dollars: range,
  budget,
}: RecallEstimate): string[] {
  return [
    `${model} would give ${count(answers - answered, "answer")} to ${count(questions, "question")}.`,
    `About ${count(tokens, "token")}: ${describeRange(range)}. Budget: ${formatDollars(budget)}. Nothing was sent.`,
  ];
}

async function run(
  id: string,
  { engine, model, budget, estimate, only, questions, repeats, limit, seed }: Options,
  command: Command,
): Promise<void> {
  const workspace = workspaceOf(command);
  const dream = findDream(workspace, id);
  const choice = chooseModel(workspace, { engine, model, budget });
  const options = { perSet: questions, repeats, limitPercent: limit, seed };
  const job = { workspace, store: dream.store, run: id, ids: chosenIds(workspace, dream, only), choice, options };
  if (estimate) {
    const expected = await runJob({ name: "recall-estimate", ...job });
    return answer(
      command,
      () => expected,
      () => describeEstimate(expected),
    );
  }
  const test = await withProgress((progress) => recall(job, progress), announcer());
  const outcomes = test.questions.map((question) => ({ ...question, outcome: outcomeOf(test, question) }));
  answer(
    command,
    () => ({ ...test, questions: outcomes, scores: scoresOf(test) }),
    () => describeTest(test),
  );
  for (const message of test.failures) {
    warn(`The test is incomplete. ${message} The answers so far are kept.`);
    process.exitCode = 1;
  }
}

export function addRecallCommand(program: Command): void {
  program
    .command("recall")
    .description("test with a model whether a dream's proposals make facts easier to find; changes no memory")
    .argument("<run>", "the dream's id")
    .option("--only <ids>", "test these proposals, parted by commas (default: what apply --all takes)")
    .addOption(new Option("--engine <name>", "(default: as in Settings)").choices(["api", "claude"]))
    .option("--model <id>", "the model to ask (default: as in Settings)", modelId)
    .option("--budget <dollars>", "the most to spend, at list price (default: as in Settings)", dollars)
    .option("--estimate", "send nothing; print the cost")
    .option("--questions <n>", "questions in each of the two sets (default: as in Settings)", upTo(200))
    .option("--repeats <n>", "how often each is asked (default: as in Settings)", upTo(10))
    .option("--limit <percent>", "the lowered limit, in percent of the real one", upTo(100))
    .option("--seed <n>", "picks the random notes (default: 1)", wholeNumber)
    .action(run);
}
