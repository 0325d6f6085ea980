import { parentPort, workerData } from "node:worker_threads";
import { optimise } from "../jobs/optimise";
import { type PieceTask, TASKS } from "./piece-tasks";
import type { ReaderInput, ReaderMessage } from "./readers";
import { claim } from "./shared-queue";

async function serve<Task extends PieceTask>({ task, pieces, queue }: ReaderInput<Task>): Promise<void> {
  const read = await TASKS[task]();
  for (;;) {
    const at = claim(queue);
    const piece = pieces[at];
    if (!piece) return;
    const message: ReaderMessage<Task> = { at, result: read(piece) };
    parentPort?.postMessage(message);
  }
}

optimise("late");
await serve(workerData as ReaderInput<PieceTask>);
