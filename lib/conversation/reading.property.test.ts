import fc from "fast-check";
import { expect, test } from "vitest";
import { isLasting, mayLast, readMessage } from "./reading";

const PIECES = [
  ...[
    "5432",
    "5433",
    "`a`",
    "`b`",
    "pnpm",
    "npm",
    "src/a.ts",
    "the port",
    "is",
    "not",
    "instead of",
    "moved from",
    "to",
  ],
  ...["now", "->", "anymore", "remember that", "my bad", "always", "can you", "and", "不是", "nicht"],
  ...[",", ".", "?", ":", "\n", "\n\n", "```", '"', "  "],
];
const messages = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(" "));

test("the quick test passes over no message that lasts", () => {
  expect(["5432, not 5433", "not that one"].map(mayLast)).toEqual([true, false]);
  fc.assert(fc.property(messages, (message) => mayLast(message) || !isLasting(readMessage(message))));
});

test("a reading holds places in its message, and none of its words", () => {
  fc.assert(
    fc.property(messages, (message) => {
      const { sentences = [], asks = [] } = readMessage(message);
      for (const [start, end, ...marks] of [...sentences, ...asks]) {
        expect([start >= 0, start < end, end <= message.length]).toEqual([true, true, true]);
        expect(marks.join(" ")).toMatch(
          /^(?:(?:corrects|announces|revokes|remembers|stands|repeats|instructs|frames) ?)*$/,
        );
      }
    }),
  );
});
