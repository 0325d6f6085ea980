import { constants } from "node:os";
import { CommanderError } from "commander";
import { describeFailure, type FailureData } from "@/lib/contract/failure";
import { maskSecrets } from "@/lib/text/secrets";
import { SIGNALS } from "../jobs/run-job";
import { errorCodeOf } from "../storage/disk";
import { createProgram } from "./program";
import { printJson, warn } from "./shared/output";

function explain(error: unknown): FailureData {
  if (!(error instanceof CommanderError)) return describeFailure(error);
  // Commander puts its own guess at an option on a second line, in brackets.
  const said = error.message.replace(/^error: /, "").replace(/\n\((Did you mean .*)\)$/, ". $1");
  return {
    code: "wrong-call",
    message: `${said.replace(/(?<![.?])$/, ".")} Nothing was changed. See "dreamproof --help".`,
  };
}

// Through `exit`, so that a demo's folder is removed.
for (const signal of SIGNALS) process.once(signal, () => process.exit(128 + constants.signals[signal]));

// The reader has gone, as in `dreamproof said | head`.
process.stdout.on("error", (error) => process.exit(errorCodeOf(error) === "EPIPE" ? 0 : 1));

createProgram()
  .parseAsync()
  .catch((thrown: unknown) => {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = explain(thrown);
    if (process.argv.includes("--json")) printJson({ error: { ...error, message: maskSecrets(error.message) } });
    else warn(error.message);
    process.exitCode = error.code === "wrong-call" || error.code === "not-found" ? 2 : 1;
  });
