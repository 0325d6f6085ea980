import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { optimise } from "../jobs/optimise";
import { type Piece, type PieceResult, type PieceTask, TASKS } from "./piece-tasks";
import { createQueue, markTaken, type SharedQueue, tryClaim } from "./shared-queue";

/** Less is read sooner than a thread starts. */
const BYTES_PER_THREAD: Record<PieceTask, number> = { digest: 48 * 2 ** 20, excerpts: 48 * 2 ** 20, readings: 2 ** 18 };
/** Each costs memory, and more would wait for the one writer. */
const MOST_THREADS = 3;
/** Readers get no further ahead, so that memory stays flat. */
const MOST_AHEAD = 24;

export type ReaderInput<Task extends PieceTask> = { task: Task; pieces: Piece<Task>[]; queue: SharedQueue };

export type ReaderMessage<Task extends PieceTask> = { at: number; result: PieceResult<Task> };

/**
 * Reads pieces on the spare cores, and gives each with its result, in order. This thread reads too whenever it would
 * wait. `meanwhile` is called once other threads are reading, if any are. Nothing holds them back then, so it is only
 * for a task with small results.
 */
export async function* readPieces<Task extends PieceTask>(
  task: Task,
  pieces: Piece<Task>[],
  bytes: number,
  meanwhile?: () => unknown,
): AsyncGenerator<[Piece<Task>, PieceResult<Task>]> {
  if (pieces.length === 0) return;
  const queue = createQueue(meanwhile ? pieces.length : MOST_AHEAD);
  const results = new Map<number, PieceResult<Task>>();
  let hasLostThread = false;
  let wake = (): void => {};
  const workerData: ReaderInput<Task> = { task, pieces, queue };
  const length = Math.min(MOST_THREADS, availableParallelism() - 1, Math.floor(bytes / BYTES_PER_THREAD[task]));
  // Each thread sets this back once it has started.
  if (length > 0) optimise("as usual");
  const threads = Array.from({ length }, () =>
    new Worker(new URL("./reader.js", import.meta.url), {
      workerData,
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
      .on("message", ({ at, result }: ReaderMessage<Task>) => {
        if (!hasLostThread) results.set(at, result);
        wake();
      })
      .on("error", () => {
        hasLostThread = true;
        wake();
      }),
  );

  try {
    if (threads.length > 0) await meanwhile?.();
    const read = await TASKS[task]();
    for (const [at, piece] of pieces.entries()) {
      while (!results.has(at)) {
        if (threads.length > 0) await nextTurn();

        if (results.has(at)) break;
        // A thread that failed may have claimed this piece. If the piece is at fault, it fails here too.
        const claimed = hasLostThread ? at : tryClaim(queue);
        const own = claimed === null ? undefined : pieces[claimed];
        if (claimed !== null && own) results.set(claimed, read(own));
        else
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
      }
      yield [piece, results.get(at) as PieceResult<Task>];
      results.delete(at);
      markTaken(queue);
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}
