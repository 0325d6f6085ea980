import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { evidenceKeyOf, quoteKeysOf, rowKeyOf } from "@/lib/review/decisions";
import { applyDream } from "../dream/apply";
import { reviewOf } from "../dream/review";
import { headsOf, updateDecisions } from "../saved/decisions";
import { dreamOf, dreamtFolder } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";
import { dismiss } from "./dismiss";

const note = (name, body) => `---\nname: ${name}\ndescription: What to know of ${name}\ntype: project\n---\n${body}\n`;
const ofKind = (dream, kind) => headsOf(dream).filter((row) => row.kind === kind);

/** The open rows of a kind, by the notes that they name. */
function openIn(workspace, dream, kind) {
  const { dismissals } = reviewOf(workspace, dream);
  return ofKind(dream, kind).flatMap((row) => (dismissals[rowKeyOf(row)] ? [] : [row.notes.join()]));
}

const decide = (decision) => (workspace, dream, row) =>
  dismiss(workspace, dream, { row: rowKeyOf(row), decision, reason: "" });

/** With only the fields that the first release stored. */
const rejectAsReleased = (workspace, { store, time }, row) =>
  updateDecisions(workspace, store.id, ({ dismissals }) => ({
    dismissals: {
      ...dismissals,
      [rowKeyOf(row)]: { evidence: evidenceKeyOf(row), quotes: quoteKeysOf(row), time, reason: "", until: null },
    },
  }));

const DATED = ["- Ferry: the timetable was replaced yesterday.", "- Harbour: the survey finished last week."];

function crowdedStore() {
  const names = Array.from({ length: 210 }, (_, at) => `berth${at}`);
  return {
    "MEMORY.md": `# Memory\n\n## Berths\n${names.map((name) => `- [${name}](${name}.md) — about ${name}\n`).join("")}\n## History\n${DATED.join("\n")}\n`,
    ...Object.fromEntries(names.map((name, at) => [`${name}.md`, note(name, `Q${at}a q${at}b q${at}c.`)])),
  };
}

describe.each([
  ["a rejection", decide("reject")],
  ["a snooze", decide("snooze")],
  ["a rejection stored by the first release", rejectAsReleased],
])("%s", (_, decline) => {
  test("follows its words when room is made, and can be revived there", async () => {
    const { workspace, store, folder, dream } = await dreamtFolder(crowdedStore());
    expect(openIn(workspace, dream, "relative-date")).toEqual(["MEMORY.md", "MEMORY.md"]);
    for (const row of ofKind(dream, "relative-date")) decline(workspace, dream, row);
    await applyDream(workspace, dream, [ofKind(dream, "index-size")[0].id]);
    expect(readFileSync(join(folder, "MEMORY.md"), "utf8")).not.toContain(DATED[0]);

    const next = await dreamOf(workspace, store);
    const [moved] = ofKind(next, "relative-date");
    expect([next.proposals.filter(({ kind }) => kind === "relative-date"), moved.notes[0]]).toEqual([
      [],
      expect.not.stringMatching(/^MEMORY\.md$/),
    ]);
    expect(openIn(workspace, next, "relative-date")).toEqual([]);
    decide("revive")(workspace, next, moved);
    expect(openIn(workspace, next, "relative-date")).toEqual([moved.notes[0]]);
  });

  test("follows a renamed note, but covers neither a copy nor other words", async () => {
    const body = "The ferry timetable was replaced yesterday.";
    const { workspace, store, folder, dream } = await dreamtFolder({ "a.md": note("ferry", body) });
    decline(workspace, dream, ofKind(dream, "relative-date")[0]);
    const openAfter = async (files) => {
      writeFiles(folder, files);
      return openIn(workspace, await dreamOf(workspace, store), "relative-date");
    };
    expect(await openAfter({ "b.md": note("quay", `Cranes need a permit.\n${body}`) })).toEqual(["b.md"]);
    expect(await openAfter({ "a.md": note("ferry", "Tickets are sold on board.") })).toEqual([]);
    expect(await openAfter({ "b.md": note("quay", "The crane was sold yesterday.") })).toEqual(["b.md"]);
  });
});

test("a rejection follows the hook of a long index line into its note", async () => {
  const hook = `the timetable was replaced yesterday, ${"the crossing keeps to the marked channel in all weather, ".repeat(5)}and with no pilot`;
  const { workspace, store, dream } = await dreamtFolder({
    "MEMORY.md": `- [Ferry](ferry.md) — sailings and their times and fares, for the summer and for the winter season, on both of the routes across the sound, and ${hook}\n`,
    "ferry.md": note("ferry", "Tickets are sold on board."),
  });
  const [row] = ofKind(dream, "relative-date");
  decide("reject")(workspace, dream, row);
  expect((await applyDream(workspace, dream, [ofKind(dream, "index-size")[0].id])).changed).toContain("ferry.md");
  const next = await dreamOf(workspace, store);
  expect(ofKind(next, "relative-date")[0].evidence[0].path).toBe("ferry.md");
  expect(openIn(workspace, next, "relative-date")).toEqual([]);
});

test("a rejected secret does not hide another that is quoted alike", async () => {
  const holding = (part) => note("deploy", `Token: ghp_${part.repeat(3)}`);
  const { workspace, store, folder, dream } = await dreamtFolder({ "a.md": holding("a1B2c3D4e5F6") });
  decide("reject")(workspace, dream, ofKind(dream, "secret")[0]);
  writeFiles(folder, { "a.md": note("deploy", "Ask for a token."), "b.md": holding("z9Y8x7W6v5U4") });
  expect(openIn(workspace, await dreamOf(workspace, store), "secret")).toEqual(["b.md"]);
});

test("a merge says that its note is unlisted, and once it is rejected that has a row", async () => {
  const body = "The platform team owns every deploy of the search service.";
  const { workspace, store, dream } = await dreamtFolder({
    "MEMORY.md": "- [Owners](owners.md) — who owns deploys\n",
    "owners.md": note("owners", body),
    "deploys.md": note("deploys", `${body} Ask them first.`),
  });
  const [merge] = ofKind(dream, "duplicate");
  expect([merge.reason, ofKind(dream, "orphan")]).toEqual([expect.stringContaining("No index lists deploys.md"), []]);
  decide("reject")(workspace, dream, merge);
  const next = await dreamOf(workspace, store);
  expect(["orphan", "duplicate"].map((kind) => openIn(workspace, next, kind))).toEqual([["deploys.md"], []]);
});
