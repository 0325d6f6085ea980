import { expect, test } from "vitest";
import { plan } from "@/lib/edits/plan";
import { listingOf } from "@/lib/memory/listing";
import { filesAfter, memoryOf, note, review } from "@/lib/testing/memory";

const lineOf = (name, hook) => `- [${name}](${name}.md) — ${hook}\n`;
const done = (from) =>
  ["import", "export", "search", "billing", "signup"].map((name, at) => [
    `${name}${from}`,
    `DONE 2026-03-0${at + 1}: ${name} is in release ${from + at}`,
  ]);

/** Each entry is a name, a hook, and perhaps a body and a field. */
function storeOf(entries, index = "") {
  return {
    "MEMORY.md": index + entries.map(([name, hook]) => lineOf(name, hook)).join(""),
    ...Object.fromEntries(
      entries.map(([name, , body = `On ${name}.`, fields]) => [`${name}.md`, note(name, body, fields)]),
    ),
  };
}

const archivingsOf = ({ proposals }) => proposals.filter(({ edits }) => edits[0].op === "archive");

function isArchived(...entry) {
  const files = storeOf([...done(1), ["tiles", ...entry]]);
  return !plan(memoryOf(files), archivingsOf(review(files)))
    .files.get("MEMORY.md")
    .text.includes("(tiles.md)");
}

test("finished work is one unticked row, which moves lines word for word and keeps their notes in reach", () => {
  const files = storeOf([...done(1), ["ports", "the API listens on 8080"]]);
  const { joined, after } = review(files);
  expect(joined).toMatchObject([{ action: "move-down", preselected: false, losses: [] }]);
  expect(after["MEMORY.md"].match(/(?<=\()\S+\.md/g)).toEqual(["ports.md", "finished-work.md"]);
  for (const [name, hook] of done(1)) {
    expect(after["finished-work.md"]).toContain(lineOf(name, hook));
    expect(after[`${name}.md`]).toBe(files[`${name}.md`]);
    expect(listingOf(memoryOf(after), `${name}.md`)).toBe("second-level");
  }
  expect(review(after).proposals).toEqual([]);
});

test("a later dream adds to the same archive, and a few entries get no row", () => {
  const first = review(storeOf(done(1))).after;
  expect(review({ ...first, ...storeOf(done(6).slice(1), first["MEMORY.md"]) }).proposals).toEqual([]);
  const { after } = review({ ...first, ...storeOf(done(6), first["MEMORY.md"]) });
  expect(after["MEMORY.md"]).toBe(first["MEMORY.md"]);
  for (const entry of [...done(1), ...done(6)]) expect(after["finished-work.md"]).toContain(lineOf(...entry));
});

test.each([
  ["map tiles shipped 2026-03-04"],
  ["plan 7 (DONE); tiles come from the cache"],
  ["CLOSED 2026-03-04: the nightly job never started, as its timer had the wrong zone after the move to a new host"],
  ["the purge read the wrong zone, so tiles went stale (FIXED)"],
  ["地図タイルの移行完了"],
])("an entry is finished: %s", (hook) => {
  expect(isArchived(hook)).toBe(true);
});

test.each([
  ["describes a thing", "a closed socket drops the tile"],
  ["is a condition", "the cache is flushed when done"],
  ["is denied", "the move is NOT DONE"],
  ["is about a detail", "tile server: three regions, docs complete, port 81"],
  ["is about a part", "phase 1 DONE"],
  ["leaves work", "DONE; the rollout is deferred"],
  ["comes with a rule", "SHIPPED; never flush the cache by hand"],
  ["comes with a lesson", "SHIPPED; cache traps: a stale tile outlives its key"],
  ["is the name of a state", "a tile is QUEUED/DRAWING/COMPLETE"],
  [
    "comes with a long order",
    `resolved: read it before you trust a tile, ${"a key or a purge, ".repeat(5)}or the edge`,
  ],
  ["comes with an obligation", "SHIPPED; tiles must be square"],
  ["hands work on", "CLOSED; follow-up #88"],
  ["leaves a remainder", "CLOSED; leftovers in #88"],
  ["comes with a restriction", "SHIPPED; purge from the edge host only"],
  ["comes with an order of steps", "SHIPPED; warm the cache before switching hosts"],
  ["comes with an order to repeat", "SHIPPED; re-run the purge on each host"],
  ["comes with a stressed denial", "SHIPPED; keys by zoom, NOT by size"],
  ["comes with a lasting fact", "SHIPPED; the edge cannot purge by prefix"],
  ["has a note with an unticked box", "SHIPPED", "- [x] Draw\n- [ ] Cache"],
  ["has a note with more to do", "SHIPPED", "## Next steps\nCache them."],
  ["has a note with a line that was cut", "SHIPPED", "Tiles.\n\nFrom the index: SHIPPED; the rollout is pending"],
  ["is feedback", "DONE", "Tiles.", "type: feedback"],
  ["is pinned", "DONE", "Tiles.", "type: project\npinned: true"],
])("an entry stays whose status %s", (_, ...entry) => {
  expect(isArchived(...entry)).toBe(false);
});

function leftOf(hook, title = "tiles", name = "tiles") {
  const line = `- [${title}](${name}.md) — ${hook}\n`;
  const files = { ...storeOf(done(1), line), [`${name}.md`]: note(name, "On tiles.") };
  const { after } = review(files);
  expect(after["finished-work.md"]).toContain(line);
  expect(after[`${name}.md`]).toBe(files[`${name}.md`]);
  expect(review(after).proposals).toEqual([]);
  return after["MEMORY.md"].split("\n")[0];
}

const RECORD = "SHIPPED 2026-03-04: PR #12 and PR #13 merged; a cache of tiles at the edge";

test.each([
  ["a rule", "never flush the cache by hand"],
  ["an order with any verb", "drain the queue first"],
  ["open work", "the purge of the old host is pending"],
  ["work that is handed on", "follow-up #88"],
  ["a list of lessons", "Lessons: stale keys; 2 hosts in a zone"],
  ["a remark and what it leans on", "one key a zone; but never purge it by hand"],
])("finished work leaves its record in the archive, and %s loaded", (_, rest) => {
  expect(leftOf(`${RECORD}; ${rest}. Tagged v1.2`).replace(/\.$/, "")).toBe(`- [tiles](tiles.md) — ${rest}`);
});

test.each([
  "the edge cannot purge by prefix",
  "a longer time-out did not help",
  "more hosts made it worse",
  "sharding was rejected",
])("a lesson in any tense stays with the status that dates it: %s", (rest) => {
  expect(leftOf(`${RECORD}; ${rest}`)).toBe(`- [tiles](tiles.md) — SHIPPED: ${rest}`);
});

test("a title gives way to its number only where the file's name repeats it", () => {
  const left = (name) => leftOf("2026-03-04: PR #13 deployed; follow-up #88", "Issue #12 tile cache", name);
  expect(left("12-tile-cache")).toBe("- [#12](12-tile-cache.md) — follow-up #88");
  expect(leftOf("SHIPPED 2026-03-04 in PR #13; follow-up #88", "Tile cache (#12)", "edge")).toContain(
    "[Tile cache (#12)]",
  );
  expect(left("edge")).toBe("- [Issue #12 tile cache](edge.md) — follow-up #88");
});

test("in another language, only what shows itself a record goes", () => {
  const rest = "타일은 영역마다 키가 하나";
  expect(leftOf(`타일 캐시 완료 2026-03-04, PR #12와 PR #13 그리고 PR #14; ${rest}`)).toContain(rest);
});

test("a part of the row moves its own entry alone", () => {
  const files = storeOf(done(1));
  const some = archivingsOf(review(files)).filter(({ notes }) => notes[0] !== "search1.md");
  const after = filesAfter(files, plan(memoryOf(files), some));
  expect(after["MEMORY.md"].match(/(?<=\()\S+\.md/g)).toEqual(["search1.md", "finished-work.md"]);
});

test("an entry that was reopened since the dream stays", () => {
  const files = storeOf(done(1));
  const later = { ...files, "MEMORY.md": files["MEMORY.md"].replace("release 1", "release 1; a fix is pending") };
  const after = filesAfter(later, plan(memoryOf(later), archivingsOf(review(files))));
  expect(after["MEMORY.md"].match(/(?<=\()\S+\.md/g)).toEqual(["import1.md", "finished-work.md"]);
});

test("the archive's line is loaded even where the end of the index is not", () => {
  const files = storeOf(done(1), "## Work\n");
  files["MEMORY.md"] += `\n## Rules\n${Array.from({ length: 220 }, (_, at) => `- Never do thing ${at}.\n`).join("")}`;
  const after = filesAfter(files, plan(memoryOf(files), archivingsOf(review(files))));
  expect(listingOf(memoryOf(after), "finished-work.md")).toBe("loaded");
});

test("a small number in brackets is no ticket, and stays", () => {
  const rest = "never use the thin cable (#2)";
  expect(leftOf(`${RECORD}; ${rest}`)).toContain(rest);
  expect(leftOf(`${RECORD}; never use the thin cable (#212)`)).not.toContain("#212");
});
