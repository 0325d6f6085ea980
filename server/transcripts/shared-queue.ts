/** Two counters that threads share: the next piece to read, and the next whose result is to be taken. */
export type SharedQueue = Int32Array;

const NEXT = 0;
const TAKEN = 1;
/** Readers get no further ahead, so that memory stays flat. */
const MOST_AHEAD = 24;

export function createQueue(): SharedQueue {
  return new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
}

/** The number of a piece that no other thread reads. Null while too many results wait. */
export function tryClaim(queue: SharedQueue): number | null {
  const isAhead = Atomics.load(queue, NEXT) - Atomics.load(queue, TAKEN) >= MOST_AHEAD;
  return isAhead ? null : Atomics.add(queue, NEXT, 1);
}

/** The same, but it blocks until there is room. */
export function claim(queue: SharedQueue): number {
  for (;;) {
    const taken = Atomics.load(queue, TAKEN);
    const claimed = tryClaim(queue);
    if (claimed !== null) return claimed;
    Atomics.wait(queue, TAKEN, taken);
  }
}

export function markTaken(queue: SharedQueue): void {
  Atomics.add(queue, TAKEN, 1);
  Atomics.notify(queue, TAKEN);
}
