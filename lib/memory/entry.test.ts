import { expect, test } from "vitest";
import { memoryOf } from "../testing/memory";
import { formatEntry } from "./entry";

const { index } = memoryOf({ "MEMORY.md": "" });

test.each([
  ["Rollout plan for the gateway (stage 2: shadow traffic in every region)", "Rollout plan for the gateway…"],
  ['Why the importer logs "no rows were found in any of the uploaded sheets"', "Why the importer logs…"],
  [
    "Plan (stage 2: shadow traffic in every region, then the cut-over itself)",
    "Plan (stage 2: shadow traffic in every region, then the…)",
  ],
  [
    "Rollout plan (stage 2) for the gateway and for every service behind it",
    "Rollout plan (stage 2) for the gateway and for every…",
  ],
])("a title is not cut with a bracket left open: %s", (title, label) => {
  expect(formatEntry(index, "a.md", title, "")).toBe(`- [${label}](a.md)`);
});

test("a hook is not cut inside a code span", () => {
  const words = "the nightly job has to be started by hand after each restore with";
  expect(formatEntry(index, "a.md", "A", `${words} \`run ${"--flag ".repeat(20)}\``)).toBe(`- [A](a.md) — ${words}…`);
});
