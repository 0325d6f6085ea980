import { closeSync, openSync } from "node:fs";
import { type Output, outputsIn } from "@/lib/transcript/outputs";
import { statOf } from "../disk";
import { readLines } from "./line-reader";

const TOOL_RESULT = Buffer.from('"tool_result"');

/** Tool output is not indexed, so it is read from the transcript. Only lines that pass `mayMatter` are parsed. */
export function* readOutputs(
  path: string,
  range: { from: number; to: number },
  mayMatter: (line: string) => boolean,
): Generator<Output> {
  if (!statOf(path)) return;
  const descriptor = openSync(path, "r");
  try {
    for (const { bytes } of readLines(descriptor, range.from, range.to)) {
      const line = bytes?.includes(TOOL_RESULT) ? bytes.toString("utf8") : "";
      if (line && mayMatter(line)) yield* outputsIn(line);
    }
  } finally {
    closeSync(descriptor);
  }
}
