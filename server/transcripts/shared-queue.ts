/** What threads share: the next piece to read, the next whose result is to be taken, and how far apart these may be. */
export type SharedQueue = Int32Array;

const NEXT = 0;
const TAKEN = 1;
const MOST_AHEAD = 2;

export function createQueue(mostAhead: number): SharedQueue {
  const queue = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  queue[MOST_AHEAD] = mostAhead;
  return queue;
}

/** The number of a piece that no other thread reads. Null while too many results wait. */
export function tryClaim(queue: SharedQueue): number | null {
  const isAhead = Atomics.load(queue, NEXT) - Atomics.load(queue, TAKEN) >= Atomics.load(queue, MOST_AHEAD);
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
