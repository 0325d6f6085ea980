import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { recommendedOf } from "@/lib/proposals/edit";
import { outcomeOf, scoresOf } from "@/lib/recall/scores";
import { fakeToken } from "@/lib/testing/memory";
import { chooseModel } from "../model/choice";
import { dreamOf, scratchHome } from "../testing/harness";
import { answerByIndex, HERBARIUM } from "../testing/herbarium";
import { withModel } from "../testing/model-harness";
import { readTree, writeFiles } from "../testing/scratch-home";
import { estimateRecall } from "./estimate";
import { readQuestions, saveQuestion } from "./questions";
import { runRecall } from "./run";
import { setUp } from "./setup";
import { latestTest } from "./tests";

async function herbarium(respond = answerByIndex) {
  const world = await withModel(respond, HERBARIUM);
  const { workspace, store } = world;
  const dream = await dreamOf(workspace, store);
  const jobOf = (options, choice) => ({
    workspace,
    store,
    run: dream.run,
    ids: recommendedOf(dream.proposals).map(({ id }) => id),
    choice: { ...chooseModel(workspace), ...choice },
    options,
  });
  const recall = async (options = {}, choice = {}, report = () => {}) => {
    await runRecall(jobOf(options, choice), report);
    return latestTest(workspace, store.id);
  };
  return { ...world, dream, jobOf, recall };
}

test("each condition gets its own index, a loss names its proposal, and a correction is no regression", async () => {
  const { recall, dream, api, memoryDir } = await herbarium();
  const before = readTree(memoryDir);
  const result = await recall();
  expect(
    scoresOf(result).map(({ condition, accuracy, questions }) => [condition, Math.round(accuracy * questions)]),
  ).toEqual([
    ["today", 7],
    ["lowered", 5],
    ["proposed", 6],
    ["none", 0],
  ]);
  expect(scoresOf(result, "bottom")[1]).toMatchObject({ questions: 4, accuracy: 0.5, toolCalls: 0.5 });
  const changed = result.questions.filter((question) => outcomeOf(result, question) !== "same");
  const idOf = (kind) => dream.proposals.find((proposal) => proposal.kind === kind).id;
  expect(
    changed.map((question) => [question.note, outcomeOf(result, question), question.causes.map(({ id }) => id)]),
  ).toEqual([
    ["press.md", "corrected", [idOf("corrected")]],
    ["gloves.md", "worse", [idOf("derivable")]],
  ]);
  expect(api.asked("grade").filter(({ text }) => /dp:index|today|proposed/.test(text))).toEqual([]);
  expect([result.isDone, result.spend.requests, readTree(memoryDir)]).toEqual([true, api.requests.length, before]);
});

test("a question whose quotation is not exact is dropped, and an agent stops after eight calls", async () => {
  const { recall, api } = await herbarium((prompt) => {
    if (prompt.job === "answer")
      return {
        answer:
          prompt.followUps.length % 2 ? { action: "list" } : { action: "read", path: "../../../../settings.json" },
      };
    const reply = answerByIndex(prompt);
    for (const question of reply.answer.questions)
      if (question.note === "gloves.md") question.quote = question.quote.toLowerCase();
    return reply;
  });
  const { dropped, questions, trials } = await recall({ perSet: 1 });
  expect([dropped, questions.length]).toEqual([["gloves.md"], 1]);
  expect(trials.map(({ toolCalls, read, grade }) => [toolCalls, read, grade])).toEqual(Array(4).fill([8, [], "wrong"]));
  expect(api.asked("answer")).toHaveLength(4 * 9);
});

test("a test that is cancelled or out of budget goes on where it stopped, and pays for no answer twice", async () => {
  const { recall, api, jobOf, workspace, store } = await herbarium((prompt) => ({
    ...answerByIndex(prompt),
    outputTokens: 500,
  }));
  const short = await recall({ repeats: 2 }, { budget: 0.25 });
  expect(short).toMatchObject({ isDone: false, failures: [expect.stringContaining("budget")] });
  expect(short.spend.dollars).toBeLessThanOrEqual(0.25);
  const job = jobOf({ repeats: 2 });
  expect(estimateRecall(setUp(job), job.choice)).toMatchObject({ answers: 64, answered: short.trials.length });
  expect(short.trials.length).toBeGreaterThan(0);

  api.respond = () => ({ until: new Promise(() => {}) });
  let reports = 0;
  const cancel = () => {
    if (++reports > 1) throw new Error("Cancelled");
  };
  await expect(recall({ repeats: 2 }, {}, cancel)).rejects.toThrow("Cancelled");
  expect(latestTest(workspace, store.id).trials).toEqual(short.trials);

  api.respond = answerByIndex;
  const [quizzes, grades] = [api.asked("quiz").length, api.asked("grade").length];
  const whole = await recall({ repeats: 2 });
  expect([whole.id, whole.isDone, whole.trials.length]).toEqual([short.id, true, 64]);
  expect([api.asked("quiz").length, api.asked("grade").length - grades]).toEqual([quizzes, 64 - short.trials.length]);
});

test("a kept question is asked in every test, and needs an exact quotation and no secret", async () => {
  const { recall, workspace, store, memoryDir, api } = await herbarium();
  writeFiles(memoryDir, { "keys.md": `The scanner takes ${fakeToken()} as its token.\n` });
  const own = {
    note: "moss.md",
    question: "Where is the moss?",
    reference: "Cushions lie in B7.",
    quote: "lie in B7",
    isKept: true,
  };
  expect(() => saveQuestion(workspace, store, { ...own, quote: "lies in B7" })).toThrow(
    "The quotation is not in moss.md",
  );
  expect(() => saveQuestion(workspace, store, { ...own, note: "keys.md", quote: fakeToken() })).toThrow(
    "holds a secret",
  );
  saveQuestion(workspace, store, own);
  const sampled = async (seed) => (await recall({ perSet: 2, seed })).questions;
  const [first, again, other] = [await sampled(1), await sampled(1), await sampled(2)];
  for (const questions of [first, other]) expect(questions.map(({ question }) => question)).toContain(own.question);
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  await recall();
  expect(JSON.stringify([api.requests.map(({ text }) => text), readQuestions(workspace, store)])).not.toContain(
    fakeToken(),
  );
});

test("the command estimates without sending, and prints the scores and what got worse", async () => {
  const { home, dream, api } = await herbarium();
  expect((await home.finish("recall", dream.run, "--estimate")).stdout).toContain("32 answers to 8 questions");
  expect(api.requests).toEqual([]);
  const { stdout, status } = await home.finish("recall", dream.run);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/Today +100% \(65% to 100%\)[\s\S]*1 worse[\s\S]*What of the gloves\?[\s\S]*\[derivable-/),
  ]);
});

test("the questions and the test that version 1 stored still open", () => {
  const { workspace, homeDir } = scratchHome();
  writeFiles(
    homeDir,
    JSON.parse(readFileSync("server/storage/fixtures/recall-v1.json", "utf8").replaceAll("{{STORE}}", "a1")),
  );
  expect(readQuestions(workspace, { id: "a1" })).toHaveLength(5);
  expect(scoresOf(latestTest(workspace, "a1")).map(({ accuracy }) => accuracy)).toEqual([1, 1, 1, 0]);
});
