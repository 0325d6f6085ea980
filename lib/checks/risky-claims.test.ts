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

const risksOf = (text) =>
  findRiskyClaims(memoryOf({ "MEMORY.md": `- ${text}\n` }), new Set(), [], "2026-06-01T00:00:00Z").map(
    ({ risk }) => risk,
  );

test.each([
  "The exporter writes a temporary file first.",
  'The server logs "waiting for peers, not yet ready" at boot.',
  "The parser drops the remaining bytes.",
  "When the user is working on a branch, stay off it.",
  "Never merge what is in review.",
  "Postgres 9.5+ has upserts.",
])("a word of status in a lasting sentence is not asked about: %s", (text) => {
  expect(risksOf(text)).toEqual([]);
});

test.each([
  "The workaround is temporary.",
  "Waiting for the vendor's keys.",
  "Two migrations are still pending.",
  "Remaining: the export screen.",
  "Never deploy the worker for now.",
])("a statement of status is asked about: %s", (text) => {
  expect(risksOf(text)).toEqual(["Work in progress"]);
});
