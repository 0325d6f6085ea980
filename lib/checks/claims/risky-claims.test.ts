import { expect, test } from "vitest";
import { memoryOf, storeOf } from "@/lib/testing/memory";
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

const risksOfNote = (body) =>
  findRiskyClaims(memoryOf(storeOf({ facts: body }, "reference")), new Set(), [], "2026-06-01T00:00:00Z").map(
    ({ risk }) => risk,
  );

test.each([
  "The leak is fixed in version 1.4.",
  "The leak is fixed in 1.14.",
  "Streaming: added in v2.10.1.",
  "The flag exists since Node 20.11.",
  "Version 3.12 fixes the crash on resume.",
  "Firmware 2.0-2.3 = protocol 9.",
  "See [[v0.4.1-baseline]] for the shape.",
  "Das Leck ist in Version 1.14 behoben.",
  "El fallo está corregido en v1.14.",
  "このリークは v1.14 で修正。",
])("what stays true of a version is not asked about: %s", (body) => {
  expect(risksOfNote(body)).toEqual([]);
});

test.each([
  ["The workers run Node 20.11.", "A version"],
  ["Postgres 15.4 is the database.", "A version"],
  ["We are stuck on Django 3.2.", "A version"],
  ["We run Redis 7.2, as the leak is fixed in v7.1.", "A version"],
  ["Since v2.1 the gateway is at 10.0.4.17.", "An address or a figure"],
])("what is in use is asked about: %s", (body, risk) => {
  expect(risksOfNote(body)).toEqual([risk]);
});

test.each([
  "| Field name | Legacy (v2.1) | Current release (v3.0) |\n|---|---|---|\n| id | a | b |",
  "Field name | Since forever | Now on Node 20.11\n--- | --- | ---\nid | a | b",
  "| Tool | Remark |\n|---|---|\n| Lint | It is slow. The rewrite is in progress. See the log |",
  "| Build | Tag |\n|---|---|\n| Nightly v1.4 | 2210 |",
  "- build-20417",
  "**Hosts**: web01, web02, db11",
  "These are still pending:",
])("what cannot be judged alone is not asked about: %s", (body) => {
  expect(risksOfNote(body)).toEqual([]);
});

test.each([
  "**Date:** 2026-05-06.",
  "The import was signed off on 25/03/2026.",
  "The design is in `docs/plans/008-tiles.md`.",
  "Issue #570 holds both defects, as does commit 5a8ae6d7.",
  "The gateway answers HTTP 403 to a guest.",
  "On 2026-05-02 the export held 6,900 rows.",
  "Phase 1.2 asks about the users.",
  "The guide went from v1.5 → v2.3 over six rounds.",
  "Legend: what has a star is in progress.",
  "✅ done, 🚧 in progress, ❌ not started",
  "A card moves todo → in progress → done.",
  "**TODO (deferred by the user).**",
])("a date, a name or a legend is no claim: %s", (body) => {
  expect(risksOfNote(body)).toEqual([]);
});

test("a plan is meant by someone or for some time, unlike what always follows", () => {
  const risks = (facts) => findRiskyClaims(memoryOf(storeOf({ facts })), new Set(), [], "").map(({ risk }) => risk);
  expect(risks("We will move the queue to the new host.")).toEqual(["A plan"]);
  expect(risks("The beta launches in September.")).toEqual(["A plan"]);
  expect(risks("A walk of the whole tree will descend into old worktrees.")).toEqual([]);
  expect(risks("The limit is in the driver.")).toEqual([]);
});

test.each([
  ["The pool holds 24 connections.", "An address or a figure"],
  ["Staging: https://staging.example.com", "An address or a figure"],
  ["Uses Node 20.11", "A version"],
  ["| Job | State |\n|---|---|\n| Importer | in progress |", "Work in progress"],
  ["迁移正在进行中。", "Work in progress"],
])("a terse claim is asked about: %s", (body, risk) => {
  expect(risksOfNote(body)).toEqual([risk]);
});
