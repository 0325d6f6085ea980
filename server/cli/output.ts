import type { Command } from "commander";
import type { JobOptions } from "../jobs/run-job";
import { wantsJson } from "./options";

const BAR_WIDTH = 20;

/** Notes and transcripts must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "");
}

export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value).replace(/[\u007F-\u009F]/g, escaped)}\n`);
}

/** Prints one JSON value under --json, and lines for a person otherwise. */
export function answer(command: Command, json: () => unknown, lines: () => string[]): void {
  if (wantsJson(command)) printJson(json());
  else process.stdout.write(`${printable(lines().join("\n"))}\n`);
}

/** Draws a bar on stderr while a job runs, if a person is watching. */
export async function withProgress<Result>(work: (options: JobOptions) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work({});
  const draw = (line: string): boolean =>
    process.stderr.write(`\r\u001B[2K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  try {
    return await work({
      onProgress: ({ detail, fraction = 0 }) =>
        draw(`${"█".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "░")} ${detail}`),
    });
  } finally {
    draw("");
  }
}
