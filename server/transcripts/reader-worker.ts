import { parentPort, workerData } from "node:worker_threads";
import { loadTask, type PieceTask } from "./piece-tasks";
import type { ReaderInput, ReaderMessage } from "./readers";
import { claim } from "./shared-queue";

const { task, pieces, queue } = workerData as ReaderInput;
const read = await loadTask(task);

for (;;) {
  const at = claim(queue);
  const piece = pieces[at];
  if (!piece) break;
  const message: ReaderMessage<PieceTask> = { at, result: read(piece) };
  parentPort?.postMessage(message);
}
