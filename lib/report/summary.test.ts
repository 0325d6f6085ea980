import { expect, test } from "vitest";
import { loadIndex } from "../memory/index-load";
import { writeReport } from "./markdown";
import { summarise } from "./summary";

const { size } = loadIndex("");

/** Each row is a kind, an action and the notes at fault. */
function dreamt(name, rows, more = {}) {
  const proposals = rows.map(([kind, action, ...notes], at) => ({
    id: `p${at}`,
    kind,
    action,
    notes,
    grade: "likely",
    origin: "rule",
    state: "open",
    title: "Change it",
    reason: "A reason.",
    evidence: [],
    losses: [],
  }));
  const review = { run: "RUN", time: "2026-04-01T09:00:00Z", proposals, deferred: [], findings: [] };
  return {
    store: { name, kind: "project" },
    index: { before: size, after: size },
    review: { ...review, dismissals: {}, notChecked: [] },
    diffsOf: () => [],
    ...more,
  };
}

test.each([true, false])(
  "among several stores, the one with a secret is named and comes first (repeat: %s)",
  (isRepeat) => {
    const stores = [
      dreamt("anvil", [["drift", "fix", "a.md"]], { isRepeat }),
      dreamt("zither", [["secret", "fix", "key.md"]], { isRepeat }),
    ];
    const text = summarise(stores).join("\n");
    expect(text).toContain("Look first at 1 secret in zither.");
    expect(text).toMatch(isRepeat ? /Still open: zither and anvil/ : /\n {2}zither: .*\n {2}anvil: /);
  },
);

test("rows are put in the dashboard's words, and taking all of them is said to remove notes only where it does", () => {
  const lines = summarise([
    dreamt("anvil", [
      ["expired", "delete", "old.md"],
      ["gap", "add"],
    ]),
  ]);
  expect(lines).toEqual(
    expect.arrayContaining([
      "  remove    old.md: A reason.",
      "  add       missing note: A reason.",
      "To take every proposal, removals too: dreamproof apply RUN --all",
    ]),
  );
  expect(summarise([dreamt("anvil", [["gap", "add"]])]).at(-1)).toBe(
    "To take every proposal: dreamproof apply RUN --all",
  );
});

test("a report opens with the stores that have something to decide", () => {
  const report = writeReport([dreamt("anvil", []), dreamt("zither", [["drift", "fix", "a.md"]])]);
  expect(report.match(/^## .*/gm)).toEqual(["## zither", "## anvil"]);
});
