import { setImmediate as nextTurn } from "node:timers/promises";

/** How long the work may keep other requests waiting. */
const SLICE_MS = 5;

/** Gives a function to await in a long loop, which lets other requests in once a slice of time is used up. */
export function createPacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await nextTurn();
    since = performance.now();
  };
}
