// Behaves as `claude -p` has been observed to. STAND_IN_BEHAVIOUR picks the case, and each call is logged to STAND_IN_LOG.

import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { answerByIndex } from "./herbarium";
import { answerWell } from "./seed-bank";
import { EMPTY_ANSWERS, readPrompt } from "./stand-in";

const { STAND_IN_BEHAVIOUR: behaviour, STAND_IN_LOG: log, CLAUDE_CODE_DISABLE_ATTACHMENTS } = process.env;
const ofType = (type, names) => Object.fromEntries(names.split(" ").map((name) => [name, { type }]));
const { values: options } = parseArgs({
  options: {
    print: { type: "boolean", short: "p" },
    ...ofType("boolean", "safe-mode strict-mcp-config disable-slash-commands no-session-persistence"),
    ...ofType("string", "tools system-prompt-file output-format json-schema model max-budget-usd"),
  },
});
const prompt = readFileSync(0, "utf8");
const call = {
  options,
  prompt,
  cwd: process.cwd(),
  files: readdirSync("."),
  sendsAttachments: CLAUDE_CODE_DISABLE_ATTACHMENTS !== "1",
};
appendFileSync(log, `${JSON.stringify(call)}\n`);

const asked = readPrompt(
  readFileSync(options["system-prompt-file"], "utf8"),
  prompt,
  prompt.split("You answered:").slice(1),
);
const failed = { is_error: true, subtype: "success" };
const RESULTS = {
  valid: { structured_output: { ...EMPTY_ANSWERS[asked.job], ...(answerByIndex(asked) ?? answerWell(asked)).answer } },
  textOnly: { result: "Here is my answer." },
  schemaViolated: { ...failed, subtype: "error_max_structured_output_retries", errors: ["no"] },
  loggedOut: { ...failed, result: "Not logged in · Please run /login" },
  rateLimited: { ...failed, api_error_status: 429 },
  overloaded: { ...failed, api_error_status: 529 },
  tooLong: { ...failed, terminal_reason: "prompt_too_long" },
  overBudget: { ...failed, subtype: "error_max_budget_usd" },
};

if (behaviour === "silent") setInterval(() => {}, 1000);
else if (behaviour === "tooOld" || options["json-schema"].includes("2020-12")) {
  console.error(behaviour === "tooOld" ? "error: unknown option '--safe-mode'" : "Invalid schema");
  process.exitCode = 1;
} else {
  const usage = { input_tokens: 100, output_tokens: 10 };
  const result = {
    is_error: false,
    subtype: "success",
    total_cost_usd: 0.125,
    usage,
    modelUsage: { "an-older-model": {} },
    ...RESULTS[behaviour],
  };
  console.log(JSON.stringify(result));
  process.exitCode = Number(result.is_error);
}
