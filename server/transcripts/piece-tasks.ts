import { closeSync, openSync } from "node:fs";
import type { Digest } from "./digest";
import type { TranscriptPiece } from "./pieces";
import type { TurnRows } from "./turn-rows";

export type PieceResults = { digest: Digest; excerpts: TurnRows };

export type PieceTask = keyof PieceResults;

type Work<Task extends PieceTask> = (descriptor: number, piece: TranscriptPiece) => PieceResults[Task];

/** A thread loads only the code of the task that it is given. */
const TASKS: { [Task in PieceTask]: () => Promise<Work<Task>> } = {
  digest: async () => (await import("./digest")).digestPiece,
  excerpts: async () => (await import("./excerpts")).excerptsOfPiece,
};

/** Null if the file cannot be opened. */
export function withFile<Result>(path: string, work: (descriptor: number) => Result): Result | null {
  let descriptor: number;
  try {
    descriptor = openSync(path, "r");
  } catch {
    return null;
  }
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The function that it gives answers null for a piece whose file cannot be opened. */
export async function loadTask<Task extends PieceTask>(
  task: Task,
): Promise<(piece: TranscriptPiece) => PieceResults[Task] | null> {
  const work = await TASKS[task]();
  return (piece) => withFile(piece.path, (descriptor) => work(descriptor, piece));
}
