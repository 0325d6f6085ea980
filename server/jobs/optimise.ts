import { setFlagsFromString } from "node:v8";

/** How many bytes of a function's bytecode Node 20 runs before it thinks of optimising it. */
const BUDGETS = { "as usual": 67_584, late: 2_000_000 };

/**
 * A job runs much code a few thousand times and ends. By default V8 spends a third of a large dream on optimising code
 * that will hardly run again. Real hot loops still reach the late threshold at once. Later versions gain little.
 *
 * The flag holds for the whole process, and a new thread can use cached bytecode only while it is as usual.
 */
export function optimise(when: keyof typeof BUDGETS): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString(`--interrupt-budget=${BUDGETS[when]}`);
}
