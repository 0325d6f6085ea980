import { Worker } from "node:worker_threads";
import type { Progress } from "@/lib/api/views";
import { failure } from "@/lib/contract/failure";
import type { Job, Report, WorkerInput, WorkerMessage } from "./job";
import { optimise } from "./optimise";

export type JobOptions = { onProgress?: (progress: Progress) => void; signal?: AbortSignal };

/** Node 20's own size. Node 24 lets short-lived objects take 100 MB more. */
const LIMITS_OF_WORKER = { maxYoungGenerationSizeMb: 48 };

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Does a job's work on this thread, for a process that has nothing else to do meanwhile. That spares it a second
 * loading of the code and a second reading of the store. A signal ends it at once, as no listener could run.
 */
export async function runHere<Result>(
  work: (report: Report) => Promise<Result>,
  { onProgress }: JobOptions,
): Promise<Result> {
  optimise("late");
  const listeners = SIGNALS.flatMap((signal) => process.listeners(signal).map((listener) => ({ signal, listener })));
  for (const { signal, listener } of listeners) process.off(signal, listener);
  try {
    return await work((progress) => onProgress?.(progress));
  } finally {
    for (const { signal, listener } of listeners) process.once(signal, listener);
  }
}

/** Runs a job on its own thread, so that pages keep answering. */
export function runJob<Input, Result>(
  { name }: Job<Input, Result>,
  input: NoInfer<Input>,
  { onProgress, signal }: JobOptions = {},
): Promise<Result> {
  const task: WorkerInput = { name, input, cancelled: new Int32Array(new SharedArrayBuffer(4)) };
  signal?.addEventListener("abort", () => Atomics.store(task.cancelled, 0, 1));
  return new Promise((resolve, reject) => {
    let settle = (): void =>
      reject(failure("unexpected", "The background job stopped without a result. No memory was changed."));
    optimise("as usual");
    // The build puts worker.js beside this code.
    new Worker(new URL("./worker.js", import.meta.url), { resourceLimits: LIMITS_OF_WORKER })
      .on("message", (message: WorkerMessage) => {
        if ("progress" in message) onProgress?.(message.progress);
        else if ("error" in message) settle = () => reject(failure(message.error.code, message.error.message));
        else settle = () => resolve(message.result as Result);
      })
      .on("error", reject)
      // Only after the thread has closed its database may the process end.
      .on("exit", () => {
        optimise("as usual");
        settle();
      })
      .postMessage(task);
  });
}
