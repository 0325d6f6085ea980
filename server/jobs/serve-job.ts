import { parentPort } from "node:worker_threads";
import { describeFailure, failure } from "@/lib/contract/failure";
import type { Job, Report, WorkerInput, WorkerMessage } from "./job";
import { optimise } from "./optimise";

type Handler = { name: string; run: (input: unknown, report: Report) => unknown };

export function handle<Input, Result>(
  { name }: Job<Input, Result>,
  run: (input: NoInfer<Input>, report: Report) => NoInfer<Result | Promise<Result>>,
): Handler {
  return { name, run: (input, report) => run(input as Input, report) };
}

function send(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

/** The worker's side of `runJob`: waits for one job, runs `prepare` and the job, and answers. */
export async function serveJob(handlers: Handler[], prepare: (input: unknown) => void): Promise<void> {
  const { name, input, cancelled } = await new Promise<WorkerInput>((resolve) => parentPort?.once("message", resolve));
  const report: Report = (progress) => {
    if (Atomics.load(cancelled, 0) === 1) throw failure("cancelled", "Cancelled. Nothing was changed.");
    send({ progress });
  };
  optimise("late");
  try {
    const handler = handlers.find((each) => each.name === name);
    if (!handler) throw new Error(`The worker has no handler for the job "${name}".`);
    prepare(input);
    send({ result: await handler.run(input, report) });
  } catch (error) {
    send({ error: describeFailure(error) });
  }
}
