import { readSync } from "node:fs";
import { LIMITS } from "@/lib/memory/limits";

const CHUNK_BYTES = 4 * 2 ** 20;
/** A longer line is passed over unread, so that memory stays bounded. */
const LONGEST_LINE = LIMITS.transcriptLineBytes;
const LINE_FEED = 0x0a;

export type Line = {
  /** Null for a line that is too long. Valid only until the next line is read. */
  bytes: Buffer | null;
  /** The offset just past the line. */
  end: number;
  /** False for a last line without its line feed, which may still be being written. */
  isComplete: boolean;
};

/** Splits on the byte 0x0A. `readline` would also split on U+2028, in the middle of valid JSON. */
export function* readLines(descriptor: number, from: number, to: number): Generator<Line> {
  const chunk = Buffer.allocUnsafe(Math.max(1, Math.min(CHUNK_BYTES, to - from)));
  let carried: Buffer[] = [];
  let lineStart = from;
  let position = from;
  const joined = (last: Buffer, end: number): Buffer | null => {
    if (end - lineStart > LONGEST_LINE) return null;
    return carried.length === 0 ? last : Buffer.concat([...carried, last]);
  };

  while (position < to) {
    const read = chunk.subarray(0, readSync(descriptor, chunk, 0, Math.min(chunk.length, to - position), position));
    if (read.length === 0) break;
    let start = 0;
    for (let feed = read.indexOf(LINE_FEED); feed >= 0; feed = read.indexOf(LINE_FEED, start)) {
      const end = position + feed + 1;
      yield { bytes: joined(read.subarray(start, feed), end), end, isComplete: true };
      [carried, lineStart, start] = [[], end, feed + 1];
    }
    position += read.length;
    if (position - lineStart > LONGEST_LINE) carried = [];
    else if (start < read.length) carried.push(Buffer.from(read.subarray(start)));
  }
  if (position > lineStart) yield { bytes: joined(Buffer.alloc(0), position), end: position, isComplete: false };
}
