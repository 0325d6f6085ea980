import { readSync } from "node:fs";
import { LIMITS } from "@/lib/contract/limits";

/** Small enough to stay in the processor's cache while it is searched. */
const CHUNK_BYTES = 2 ** 18;
const LARGEST_SPARE = 2 ** 24;
/** Past the range, only its last line is wanted. */
const OVERHANG_BYTES = 2 ** 16;
/** A longer line is passed over unread, so that memory stays bounded. */
const LONGEST_LINE = LIMITS.transcriptLineBytes;
const LINE_FEED = 0x0a;

export type TranscriptLine = {
  /** Null for a line that is too long. Valid only until the next line is read. */
  bytes: Buffer | null;
  start: number;
  /** The offset just past the line. */
  end: number;
  /** False for a last line without its line feed, which may still be being written. */
  isComplete: boolean;
};

/** The lines that start at `from` or later, and before `to`. Nothing at or past `size` is read. */
export type LineRange = {
  from: number;
  to: number;
  size: number;
  /** Whether `from` may lie inside a line, which then belongs to the range before. */
  isCut?: boolean;
};

/** A thread keeps its largest buffer: one that is dropped stays in memory until the next collection. */
let spare: Buffer | null = null;

/** The offset just past the next line feed, or `size`. */
function endOfLine(descriptor: number, buffer: Buffer, from: number, size: number): number {
  for (let position = from; position < size; ) {
    const length = readSync(descriptor, buffer, 0, Math.min(OVERHANG_BYTES, size - position), position);
    if (length === 0) break;
    const feed = buffer.subarray(0, length).indexOf(LINE_FEED);
    if (feed >= 0) return position + feed + 1;
    position += length;
  }
  return size;
}

/** Splits on the byte 0x0A. `readline` would also split on U+2028, in the middle of valid JSON. */
export function* readLines(descriptor: number, { from, to, size, isCut }: LineRange): Generator<TranscriptLine> {
  let buffer = spare ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  spare = null;
  const read = (start: number, length: number): Buffer =>
    buffer.subarray(0, readSync(descriptor, buffer, 0, Math.min(length, size - start), start));

  const lineAt = (start: number, searched: number): TranscriptLine => {
    const end = endOfLine(descriptor, buffer, start + searched, size);
    if (end - start > LONGEST_LINE) return { bytes: null, start, end, isComplete: read(end - 1, 1)[0] === LINE_FEED };
    if (end - start > buffer.length) buffer = Buffer.allocUnsafeSlow(2 ** Math.ceil(Math.log2(end - start)));
    const bytes = read(start, end - start);
    const isComplete = bytes.at(-1) === LINE_FEED;
    return { bytes: isComplete ? bytes.subarray(0, -1) : bytes, start, end: start + bytes.length, isComplete };
  };

  try {
    let start = isCut ? endOfLine(descriptor, buffer, from - 1, to) : from;
    while (start < to) {
      const chunk = read(start, Math.min(CHUNK_BYTES, to - start + OVERHANG_BYTES));
      if (chunk.length === 0) return;
      let at = 0;
      for (let feed = chunk.indexOf(LINE_FEED); feed >= 0 && start < to; feed = chunk.indexOf(LINE_FEED, at)) {
        const end = start + feed + 1 - at;
        yield { bytes: chunk.subarray(at, feed), start, end, isComplete: true };
        start = end;
        at = feed + 1;
      }
      if (at > 0) continue;
      const line = lineAt(start, chunk.length);
      yield line;
      if (!line.isComplete) return;
      start = line.end;
    }
  } finally {
    spare = buffer.length > LARGEST_SPARE ? null : buffer;
  }
}
