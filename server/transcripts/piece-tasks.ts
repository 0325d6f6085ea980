import { closeSync, openSync } from "node:fs";
import type { Reading, Unread } from "@/lib/conversation/reading";
import type { Digest } from "./digest";
import type { TranscriptPiece } from "./pieces";
import type { TurnRows } from "./turn-rows";

type Tasks = {
  /** These two give null for a piece whose file cannot be opened. */
  digest: [TranscriptPiece, Digest | null];
  excerpts: [TranscriptPiece, TurnRows | null];
  readings: [Unread[], (Reading | null)[]];
};

export type PieceTask = keyof Tasks;
export type Piece<Task extends PieceTask> = Tasks[Task][0];
export type PieceResult<Task extends PieceTask> = Tasks[Task][1];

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

function inFile<Result>(work: (descriptor: number, piece: TranscriptPiece) => Result) {
  return (piece: TranscriptPiece): Result | null => withFile(piece.path, (descriptor) => work(descriptor, piece));
}

/** A thread loads only the code of the task that it is given. */
export const TASKS: { [Task in PieceTask]: () => Promise<(piece: Piece<Task>) => PieceResult<Task>> } = {
  digest: async () => inFile((await import("./digest")).digestPiece),
  excerpts: async () => inFile((await import("./excerpts")).excerptsOfPiece),
  readings: async () => {
    const { readIfWanted } = await import("@/lib/conversation/reading");
    return (messages) => messages.map(readIfWanted);
  },
};
