import { expect, test } from "vitest";
import { memoryOf, storeOf } from "../testing/memory";
import { findRiskyClaims } from "./risky-claims";

test("a status is asked about, and a log or finished work is not", () => {
  const memory = memoryOf(
    storeOf({
      status: "The importer rewrite is in progress.",
      "daily-2026-03-01": "Two reviews are pending.",
      log: "- 2026-03-01: Set up the queue. The worker is not yet named.",
      plan: "Add the view (done, commit 3fa82d1).",
    }),
  );
  const asked = findRiskyClaims(memory, new Set(), [], "2026-06-01T00:00:00Z");
  expect(asked.map(({ statement }) => statement.passage.note.path)).toEqual(["status.md"]);
});
