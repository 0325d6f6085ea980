import { parentPort, workerData } from "node:worker_threads";
import { describeFailure, failure } from "@/lib/failure";
import { runDream } from "../dream/run";
import { syncTranscripts } from "../transcripts/sync";
import type { Report, WorkerInput, WorkerMessage } from "./job";

const { job, cancelled } = workerData as WorkerInput;

function send(message: WorkerMessage): void {
  parentPort?.postMessage(message);
}

const report: Report = (progress) => {
  if (Atomics.load(cancelled, 0) === 1) throw failure("cancelled", "Cancelled. Nothing was changed.");
  send({ progress });
};

try {
  send({ result: await (job.name === "sync" ? syncTranscripts(job.workspace, report) : runDream(job, report)) });
} catch (error) {
  send({ error: describeFailure(error) });
}
