import { Worker } from "node:worker_threads";
import type { Progress } from "@/lib/api/views";
import { failure } from "@/lib/failure";
import type { Job, JobResults, WorkerInput, WorkerMessage } from "./job";

export type JobOptions = { onProgress?: (progress: Progress) => void; signal?: AbortSignal };

/** Runs a job on its own thread, so that pages keep answering. The build puts worker.js beside this code. */
export function runJob<Kind extends Job>(
  job: Kind,
  { onProgress, signal }: JobOptions = {},
): Promise<JobResults[Kind["name"]]> {
  const workerData: WorkerInput = { job, cancelled: new Int32Array(new SharedArrayBuffer(4)) };
  signal?.addEventListener("abort", () => Atomics.store(workerData.cancelled, 0, 1));
  return new Promise((resolve, reject) => {
    let settle = (): void =>
      reject(failure("unexpected", "The background job stopped without a result. No memory was changed."));
    new Worker(new URL("./worker.js", import.meta.url), { workerData })
      .on("message", (message: WorkerMessage) => {
        if ("progress" in message) onProgress?.(message.progress);
        else if ("error" in message) settle = () => reject(failure(message.error.code, message.error.message));
        else settle = () => resolve(message.result as JobResults[Kind["name"]]);
      })
      .on("error", reject)
      // Only after the thread has closed its database may the process end.
      .on("exit", () => settle());
  });
}
