import { setFlagsFromString } from "node:v8";

/** The budget is how many bytes of a function's bytecode run before V8 thinks of optimising it. */
const FLAGS = {
  "as usual": "--interrupt-budget=67584 --parallel-scavenge --heap-growing-percent=0",
  early: "--interrupt-budget=67584 --no-parallel-scavenge",
  late: "--interrupt-budget=2000000 --no-parallel-scavenge",
  // Left alone, V8 lets the heap grow fourfold before it collects again.
  "in less memory": "--heap-growing-percent=40",
};

/**
 * A job runs much code a few thousand times and ends. By default V8 spends a third of a large dream on optimising code
 * that will hardly run again, though real hot loops reach a higher threshold at once. And the threads that help it
 * collect short-lived objects save no time, as they mostly wait for each other. Versions after Node 20 gain little.
 *
 * The flags hold for the whole process, and a new thread can use cached bytecode only while they are as usual.
 */
export function optimise(how: keyof typeof FLAGS): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString(FLAGS[how]);
}
