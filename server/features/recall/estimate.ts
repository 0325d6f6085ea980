import type { RecallEstimate } from "@/lib/api/recall";
import { answerQuestion, gradeQuestion, quizQuestion } from "@/lib/features/recall/agent";
import { CONDITION_LABELS } from "@/lib/features/recall/recall";
import type { QuestionSubject } from "@/lib/features/recall/sampling";
import type { Question } from "@/lib/model/answers";
import { NO_USAGE, type Usage } from "@/lib/model/prices";
import { inRuns } from "@/lib/model/runs";
import { estimateTokens } from "@/lib/text/tokens";
import { tokensOf } from "../../agent/engines/client";
import type { ModelChoice } from "../../agent/engines/engine";
import { costOfUsages, toShownRequest } from "../../agent/estimate";
import type { RecallSetup } from "./setup";

const NOTES_A_QUIZ = 5;
/** Guesses: an answer reads one note, and thinks little. At the high end it takes three times the steps. */
const STEPS = 2;
const HIGH_FACTOR = 3;
const THINKING_TOKENS = 400;
const SAMPLE = { question: "(one question)", reference: "" };
const QUESTION_TOKENS = 80;

export function quizBatches(notes: QuestionSubject[]): QuestionSubject[][] {
  return inRuns(notes, () => 1, NOTES_A_QUIZ);
}

/** What a test would send and cost, worked out on this machine. */
export function estimateRecall(
  { memory, options, settings, sortQuestions, resumed }: RecallSetup,
  choice: ModelChoice,
): RecallEstimate {
  const sorted = sortQuestions();
  const lacking = sorted.lacking.filter(({ name }) => !resumed?.dropped.includes(name));
  const paid = resumed?.trials.filter(({ question }) => sorted.ready.some(({ id }) => id === question)) ?? [];
  const questions = sorted.ready.length + lacking.length;
  const quizzes = quizBatches(lacking).map(quizQuestion);
  const noteTokens = estimateTokens(memory.notes.map(({ text }) => text).join("")) / Math.max(1, memory.notes.length);
  const plain = (question: Question): Usage => ({
    ...NO_USAGE,
    input: tokensOf(question) + QUESTION_TOKENS,
    output: question.answerTokens,
  });
  const openings = [...settings].map(([condition, setting]) => ({
    condition,
    setting,
    question: answerQuestion(setting, SAMPLE),
  }));
  const usages = [
    ...quizzes.map(plain),
    ...openings.flatMap(({ condition, setting, question }) => {
      const left = questions * options.repeats - paid.filter((trial) => trial.condition === condition).length;
      const steps = setting ? STEPS : 1;
      const answer = {
        ...NO_USAGE,
        cacheRead: steps * tokensOf(question),
        input: steps * QUESTION_TOKENS + (setting ? noteTokens : 0),
        output: steps * question.answerTokens,
      };
      const each = Array.from({ length: Math.max(0, left) }, () => [answer, plain(gradeQuestion(SAMPLE, ""))]).flat();
      return left > 0 ? [{ ...NO_USAGE, cacheWrite: tokensOf(question) }, ...each] : [];
    }),
  ];
  return {
    ...costOfUsages(usages, choice, { factor: HIGH_FACTOR, thinking: THINKING_TOKENS }),
    questions,
    answers: questions * options.repeats * settings.size,
    answered: paid.length,
    requests: [
      ...quizzes,
      ...openings.map(({ condition, question }) => ({
        ...question,
        title: `Each answer: ${CONDITION_LABELS[condition].toLowerCase()}`,
      })),
    ].map(toShownRequest),
  };
}
