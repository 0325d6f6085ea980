import { expect, test } from "vitest";
import { loadIndex } from "@/lib/memory/index-load";
import { listingOf } from "@/lib/memory/listing";
import { filesAfter, memoryOf, note, review, TARGET } from "@/lib/testing/memory";
import { plan } from "../plan";

const range = (length) => Array.from({ length }, (_, at) => at);
const section = (title, lines) =>
  `## ${title}\n${range(lines)
    .map((at) => `- ${title} fact ${at}\n`)
    .join("")}\n`;
const entries = (length, hook, typeOf = () => "project") => ({
  "MEMORY.md": range(length)
    .map((at) => `- [Note ${at}](n${at}.md) — ${hook(at)}\n`)
    .join(""),
  ...Object.fromEntries(range(length).map((at) => [`n${at}.md`, note(`n${at}`, `Body ${at}`, `type: ${typeOf(at)}`)])),
});

/** Fits the index, and checks what holds for every store. */
function fitted(files) {
  const { after } = review(files);
  const memory = memoryOf(after);
  expect(loadIndex(after["MEMORY.md"]).size.truncated).toBe(false);
  expect(memory.notes.filter(({ path }) => listingOf(memory, path) === "unlisted")).toEqual([]);
  expect(review(after).proposals).toEqual([]);
  return {
    after,
    index: after["MEMORY.md"],
    size: loadIndex(after["MEMORY.md"]).size,
    everything: Object.values(after).join("\n"),
  };
}

test("reference sections move whole and word for word; rules and basics stay loaded", () => {
  const index = `# Memory\n\n${section("Architecture", 40)}${range(8)
    .map((at) => section(`v${at} Quirks`, 25))
    .join("")}## Misc\n- Never run two suites at once.\n`;
  const result = fitted({ "MEMORY.md": index });
  expect(result.size.countedLines).toBeLessThanOrEqual(TARGET.lines);
  expect(result.index).toContain(section("Architecture", 40));
  expect(result.index).toContain("- Never run two suites at once.");
  expect(result.index).toContain("- [Quirks](quirks.md) — v0, v1, v2, v3, v4, v5, v6, v7\n");
  expect(result.after["quirks.md"]).toContain(section("v0 Quirks", 25));
  for (const line of index.split("\n")) expect(result.everything).toContain(line);
});

test("the least needed entries move to a second-level index", () => {
  const { index, size } = fitted(
    entries(
      230,
      (at) => `hook ${at}`,
      (at) => (at % 2 ? "feedback" : "reference"),
    ),
  );
  expect(size.countedLines).toBe(TARGET.lines);
  for (const at of range(230).filter((at) => at % 2)) expect(index).toContain(`(n${at}.md)`);
});

test("long hooks go into their notes before any entry leaves", () => {
  const hook = (at) =>
    `the first clause says what number ${at} is; ${"and then much detail follows, ".repeat(12)}up to the end`;
  const { after, index, size } = fitted(entries(80, hook));
  expect(size.units).toBeLessThanOrEqual(TARGET.units);
  for (const at of range(80)) {
    expect(index).toContain(`(n${at}.md) — the first clause says what number ${at} is`);
    expect(index + after[`n${at}.md`]).toContain(hook(at));
  }
});

test("blank lines between entries go before anything moves", () => {
  const files = entries(120, () => "hook");
  expect(fitted({ ...files, "MEMORY.md": files["MEMORY.md"].replaceAll("\n", "\n\n").trim() }).index).toBe(
    files["MEMORY.md"].trim(),
  );
});

test("fences move whole, and CRLF and a BOM survive", () => {
  const fence = "```sh\n# not a heading\n\n- not a bullet\n```\n";
  const { after, index } = fitted({
    "MEMORY.md": `\uFEFF# Memory\n\n${section("Tools", 210)}${fence}`.replaceAll("\n", "\r\n"),
  });
  expect(index).toMatch(/^\uFEFF# Memory\r\n/);
  expect(after["tools.md"]).toContain(fence.replaceAll("\n", "\r\n"));
  expect(Object.values(after).join("")).not.toMatch(/[^\r]\n/);
});

test("rules give way only to the limit itself", () => {
  const rules = (length) => ({
    "MEMORY.md": range(length)
      .map((at) => `- Never do thing ${at}.\n`)
      .join(""),
  });
  expect(review(rules(190))).toMatchObject({ proposals: [], findings: [{ kind: "index-size" }] });
  expect(fitted(rules(260)).index).toContain("has rules: read it first");
});

test("listing orphans cannot push the index past its limit", () => {
  const files = entries(260, () => "hook");
  expect(fitted({ ...files, "MEMORY.md": "- [Note](n0.md)\n" }).size.countedLines).toBeLessThanOrEqual(TARGET.lines);
});

test("a table gives up only the rows that it must, and they keep their header", () => {
  const header = "| Note | About |\n|---|---|\n";
  const rows = range(180).map((at) => `| [Note ${at}](n${at}.md) | hook ${at} |\n`);
  const { after, index, size } = fitted({ ...entries(180, () => ""), "MEMORY.md": header + rows.join("") });
  expect(size.countedLines).toBe(TARGET.lines);
  expect(index).toContain(header + rows[0]);
  expect(after["more-notes.md"]).toContain(header);
});

const facts = (length) =>
  range(length)
    .map((at) => `- Shelf ${at} holds tins.\n`)
    .join("");
const DROP = "Always wipe the tables first.";

test.each([
  ["an introduction", `On the scratch box only:\n- ${DROP}\n`],
  ["a paragraph", `All of this is about the scratch box.\n\n- ${DROP}\n`],
  ["a bold label", `**Scratch box**\n\n- ${DROP}\n`],
  ["a label that is a bullet", `- **Scratch box**\n- ${DROP}\n`],
  ["an exception", `- ${DROP}\n- The billing ones are another matter.\n`],
  ["a pronoun", "- The old importer is in the attic.\n- Never run it.\n"],
  [
    "the sentence before it",
    `The scratch box is thrown away ${"each and every night, ".repeat(14)}by a job. ${DROP}\n`,
  ],
  ["the text above its subheading", `This is about the scratch box.\n\n### Tables\n- ${DROP}\n`],
  ["words of no known language", `Vain koekoneella:\n- ${DROP}\n`],
])("a rule is never parted from %s", (_, block) => {
  const stays = fitted({ "MEMORY.md": `# Memory\n\n## Data\n${block}${facts(40)}\n${section("Jobs", 170)}` });
  expect(stays.index).toContain(`## Data\n${block}${facts(40)}`);

  const moves = fitted({ "MEMORY.md": `# Memory\n\n## Team\n- We are three.\n\n## Data\n${block}${facts(220)}` });
  expect(moves.after["data.md"]).toContain(`## Data\n${block}${facts(220)}`);
  expect(moves.index).toContain("## Team\n- We are three.\n");
  expect(moves.index).toMatch(/\(data\.md\).*has rules: read it first/);
  expect(moves.index).not.toMatch(/wipe|Never run/);
});

test("entries take a copy of the line that introduces them, and one beside prose stays with it", () => {
  const files = entries(230, () => "hook");
  const remark = "- That last one is for the old cluster.\n";
  const { index, after } = fitted({
    ...files,
    "MEMORY.md": `## Runbooks\nFor staging only:\n${files["MEMORY.md"]}${remark}`,
  });
  expect(index).toContain("## Runbooks\nFor staging only:\n- [Note 0](n0.md)");
  expect(index).toContain(`- [Note 229](n229.md) — hook\n${remark}`);
  const made = Object.keys(after).filter((path) => !(path in files));
  expect(made).toHaveLength(3);
  for (const path of made) expect(after[path]).toMatch(/## Runbooks\n+For staging only:\n- \[Note/);
});

test("a blank line that ends an introduced list stays", () => {
  const files = entries(120, () => "hook");
  const spaced = files["MEMORY.md"].split("\n").slice(3).join("\n\n");
  const head = "## Hosts\nFor staging only:\n- [Note 0](n0.md)\n- [Note 1](n1.md)\n\n- [Note 2](n2.md)\n";
  expect(fitted({ ...files, "MEMORY.md": `${head}\n## Others\n${spaced}` }).index).toContain(head);
});

test("a reference-style link moves with its definition", () => {
  const index = [
    ...range(130).map((at) => `- [Note ${at}][r${at}]`),
    "",
    ...range(130).map((at) => `[r${at}]: n${at}.md`),
    "",
  ].join("\n");
  const { after } = fitted({ ...entries(130, () => ""), "MEMORY.md": index });
  for (const text of Object.values(after))
    for (const [, label] of text.matchAll(/\]\[(r\d+)\]/g)) expect(text).toContain(`[${label}]: `);
});

test("a long paragraph moves whole in an unticked row, and not at all if it holds a rule", () => {
  const story = `The lock table fills up ${"when a nightly job dies without letting go, ".repeat(7)}and plans hang.`;
  const { proposals, after } = review({ "MEMORY.md": `# Memory\n\n## Locks\n${story}\n` });
  expect(proposals).toMatchObject([{ kind: "index-size", preselected: false, losses: [] }]);
  expect([after["locks.md"].includes(story), after["MEMORY.md"].includes(story)]).toEqual([true, false]);
  expect(review({ "MEMORY.md": `# Memory\n\n## Locks\n${story} Never unlock it.\n` }).proposals).toEqual([]);
});

const filler = "with a good many more words to make it long, ".repeat(5);
const overLimit = range(8)
  .map((at) => section(`v${at} Quirks`, 28))
  .join("");

test.each([
  [
    "a nested list",
    `- Old clients must work. Check:\n  1. The ping, ${filler}and so on. Never pin it.\n  2. The codec.\n`,
  ],
  ["one bullet", `- The cache fills up, ${filler}and so on. Never flush it by hand.\n`],
  [
    "a numbered list",
    `To release:\n1. The tag comes first, ${filler}and so on.\n2. Never skip the canary.\n3. The notes.\n`,
  ],
  [
    "a long list under a rule",
    `- Never touch these:\n${range(14)
      .map((at) => `  - folder ${at}\n`)
      .join("")}`,
  ],
])("a rule in %s stays whole and in place", (_, block) => {
  expect(fitted({ "MEMORY.md": `# Memory\n\n## Shipping\n${block}\n${overLimit}` }).index).toContain(
    `## Shipping\n${block}`,
  );
});

test("a numbered list moves with its introduction and all its steps", () => {
  const steps = `The order:\n1. The tag.\n2. The canary, ${filler}and so on.\n3. The notes.\n`;
  const { after } = review({ "MEMORY.md": `# Memory\n\n## Shipping\n${steps}` });
  expect(after["shipping.md"]).toContain(steps);
  expect(after["MEMORY.md"]).not.toMatch(/^\d\. /m);
});

const releases = (lineOf) =>
  `# Memory\n\n${range(8)
    .map((at) => section(`3.${at} Driver Notes`, 28).replace("\n", `\n- ${lineOf(`3.${at}`)}\n`))
    .join("")}`;

test.each([
  ["an absence", (version) => `No opcodes moved since before ${version}.`],
  ["a requirement", () => "The header must be empty."],
  ["a limit", (version) => `**Login ${version.at(-1)}**: the same classes; only the ids differ.`],
  ["an order for that version", (version) => `**Padding**: ${version} reads none, so always leave it out.`],
])("a series of versions moves whole, though each section states %s", (_, lineOf) => {
  const { index, after } = fitted({ "MEMORY.md": releases(lineOf) });
  expect(index).toBe(
    "# Memory\n\n## More, in linked notes\n- [Driver Notes](driver-notes.md) — 3.0, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7\n",
  );
  expect(after["driver-notes.md"]).toContain(`## 3.7 Driver Notes\n- ${lineOf("3.7")}\n`);
});

test.each(["Never flash a live board.", "**Boards**: do not flash a live one.", "Run the self-test first."])(
  "a general order under a version's heading stays loaded: %s",
  (order) => {
    const { index } = fitted({
      "MEMORY.md": releases((version) => (version === "3.4" ? order : `Ships with ${version}.`)),
    });
    expect(index).toContain(`## 3.4 Driver Notes\n- ${order}\n`);
  },
);

test("a new index line names labels and code, and repeats no sentence", () => {
  const opening = [
    "- **Checksums**: advisory.",
    "- The scheduler retries for an hour.",
    "- **Never retry twice**: it pages.",
    "- Snapshots come from `ledger-dump`.",
  ].join("\n");
  const { index } = fitted({ "MEMORY.md": `# Memory\n\n${section("Jobs", 210).replace("\n", `\n${opening}\n`)}` });
  expect(index).toContain("- [Jobs](jobs.md) — Checksums, ledger-dump (has rules: read it first)\n");
});

test("unrelated sections get a note each, named in whole words", () => {
  const titles = ["Internationalisation Considerations Everywhere", "Jar Sources"];
  const { index } = fitted({ "MEMORY.md": `# Memory\n\n${titles.map((title) => section(title, 160)).join("")}` });
  expect(index).toContain(`[${titles[0]}](internationalisation-considerations.md)`);
  expect(index).toContain("[Jar Sources](jar-sources.md)");
});

test("a move starts ticked only if it rewrites no line, and unloads no rule", () => {
  const ticks = (files) => review(files).proposals.map(({ grade, preselected }) => [grade, preselected]);
  expect(ticks({ "MEMORY.md": overLimit })).toEqual([["certain", true]]);
  const large = section("Jobs", 210);
  expect(ticks({ "MEMORY.md": large.replace("\n", `\n- ${DROP}\n`) })).toEqual([["certain", false]]);
  expect(ticks({ "MEMORY.md": `${large}- ${DROP}\n` })).toEqual([["certain", true]]);
  const [rules, exceptions] = [`## Resets\n- ${DROP}\n\n`, section("Hosts that are spared", 210)];
  for (const index of [rules + exceptions, exceptions + rules])
    expect(ticks({ "MEMORY.md": index })).toEqual([["certain", false]]);
  const withFar = (title) => ticks({ "MEMORY.md": `${rules}${section("Hosts", 2)}\n${section(title, 210)}` });
  expect(["Exceptions", "Jobs"].map(withFar)).toEqual([[["certain", false]], [["certain", true]]]);
  const long = entries(100, (at) => `this says what number ${at} is; ${filler}to the end`);
  expect(review(long).proposals.map(({ title }) => title.split(" ")[0])).toEqual(["Make", "Trim"]);
  const cut = ticks(long);
  expect(cut).toEqual([
    ["certain", false],
    ["likely", false],
  ]);
});

const tail = "and that goes on for a while ".repeat(4).trim();
const withHook = (hook) => review(entries(1, () => hook));

test("a hook is cut after a clause that stands alone, and keeps its code span", () => {
  const head = `\`deploy[bot]\` cannot push to a protected branch, for a token is no key, ${tail.slice(0, 92)}`;
  const { after, proposals } = withHook(`${head}; ${tail}`);
  expect(after["MEMORY.md"]).toBe(`- [Note 0](n0.md) — ${head}\n`);
  expect(after["n0.md"]).toContain(`From the index: ${head}; and`);
  expect(proposals).toMatchObject([{ grade: "hint", reason: expect.stringMatching(/^1 index line is .* for it\.$/) }]);
});

test.each([
  [
    "before its exception",
    `- [Note 0](n0.md) — every bug that turns up is mended in the same session; only ${tail} may wait\n`,
  ],
  [
    "by moving it",
    `# Memory\n- [Note 0](n0.md)\n## Bugs\n- The redraw skips a widget, ${tail} ${tail.slice(0, 70)}.\n`,
  ],
])("a line that is barely too long is not shortened %s", (_, index) => {
  expect(Math.max(...index.split("\n").map(({ length }) => length))).toBeGreaterThan(200);
  expect(review({ ...entries(1, () => ""), "MEMORY.md": index }).all.map(({ kind }) => kind)).not.toContain(
    "index-size",
  );
});

test("a long line is cut at its last whole clause, and one with none is left whole", () => {
  const first = "the first part of the sentence";
  expect(withHook(`${first}; ${tail} ${tail}`).after["MEMORY.md"]).toBe(`- [Note 0](n0.md) — ${first}\n`);
  for (const joint of [",", " because"])
    expect(withHook(`${first}${joint} ${tail} ${tail}`).after["MEMORY.md"]).toBe(`- [Note 0](n0.md) — ${first}\n`);
  for (const start of [first, `if ${first},`, "the users of the shop, admins,"])
    expect(withHook(`${start} ${tail} ${tail}`).proposals).toEqual([]);
});

test.each([
  ["its warning", `a restart loses the queue, ${tail} or longer`],
  ["a rule", `${tail} ${tail}; check the queue, don't retry`],
  ["open work", `${tail} ${tail}; the rollout is pending`],
  ["the detail of open work", `the rollout is pending; ${tail} ${tail}`],
  ["what is put off", `${tail} ${tail}; a second lock later`],
  ["an order with any verb", `${tail} ${tail}; drain the queue first`],
  ["its figures, where there is room", `${tail} ${tail}; lock time-out 30 s`],
  ["its status", `${tail} ${tail} — a stale lock (FIXED)`],
  ["the last of a list, where there is room", `${tail}; ${tail}; a stale lock after a crash`],
  ["a decision", `${tail} ${tail}; the user chose two files`],
  ["what is in bold", `${tail} ${tail}; **one lock a host**`],
  ["what has a label", `${tail} ${tail}; correct: one lock a host`],
  ["a way that failed", `${tail} ${tail}; a second lock made it worse`],
  ["words that it cannot judge", `잠금 파일은 호스트마다 하나; ${"야간 작업이 죽으면 잠금이 그대로 ".repeat(11)}`],
])("trimming leaves a line %s", (_, rest) => {
  expect(withHook(`the two jobs share one lock file; ${rest}`).proposals).toEqual([]);
});

test("a long rule loses where it comes from, and keeps its dates and colours", () => {
  const rule = `never purge at noon, ${tail}; the tiles of 2026-03-04 in grey (#5a5a5a)`;
  const { after } = withHook(`${rule}; seen in #12 and again in #14`);
  expect(after["MEMORY.md"]).toBe(`- [Note 0](n0.md) — ${rule}\n`);
});

const delivered = `DONE 2026-03-04: PR #12 (${tail}; and more) and PR #13 (${tail})`;

test.each([
  ["its lesson", "Lesson: a tile outlives its key; a purge does not reach the edge"],
  ["its rule", "never purge the whole cache at noon"],
  ["its open work", "only the purge of the old host remains"],
])("a long line of finished work loses what was delivered, and keeps %s", (_, rest) => {
  const { after } = withHook(`${delivered}; ${rest}`);
  expect(after["MEMORY.md"]).toBe(`- [Note 0](n0.md) — ${rest}\n`);
  expect(after["n0.md"]).toContain(`From the index: ${delivered}; ${rest}`);
  expect(review(after).proposals).toEqual([]);
});

test("an opening record stays where the rest would not say what the work was", () => {
  const opening = `PR #12 merged: tiles come from the edge, ${tail.slice(0, 60)}`;
  const { after } = withHook(`${opening}; PR #13 merged, ${tail}; 90 tests pass`);
  expect(after["MEMORY.md"]).toBe(`- [Note 0](n0.md) — ${opening}\n`);
});

test("a record stays where the next remark leans on it", () => {
  expect(withHook(`${delivered}; but the purge of the old host is pending`).proposals).toEqual([]);
});

test("trimming leaves advice its end, which says what to do", () => {
  const hook = `a job that waits at a gate is killed, ${tail}; polling keeps it alive ${tail.slice(0, 40)}`;
  const trims = (type) =>
    review(
      entries(
        1,
        () => hook,
        () => type,
      ),
    ).proposals.length;
  expect([trims("project"), trims("feedback")]).toEqual([1, 0]);
  expect(withHook(hook.replace("polling", "fix: polling")).proposals).toEqual([]);
});

test("a note that is only now listed pushes no entry out that sessions see today", () => {
  const files = entries(
    172,
    (at) => `fact ${at}`,
    (at) => (at < 140 ? "reference" : "project"),
  );
  const today = files["MEMORY.md"].split("\n").slice(0, 140);
  const { index } = fitted({ ...files, "MEMORY.md": `${today.join("\n")}\n` });
  expect(index.split("\n")).toEqual(expect.arrayContaining(today));
});

test("an entry with open work is among the last to leave", () => {
  const { index } = fitted(entries(190, (at) => (at === 189 ? "the rollout is pending" : `fact ${at}`)));
  expect(index).toContain("the rollout is pending");
  expect(index).not.toContain("fact 188");
});

test("making room takes finished work, then the detail of a status, and only then that of a lesson", () => {
  const detail = `${tail} and so on`;
  const hooks = [
    (at) => `a merge of branch ${at} exits with an error; ${detail}`,
    (at) => `import ${at} is in progress on the old host; PR #${at} merged ${detail}`,
    (at) => `DONE 2026-03-04 with release number ${at}; ${detail}`,
  ];
  const memory = memoryOf(entries(30, (at) => hooks[at % 3](at)));
  const wholeAt = (units) => {
    const edits = [{ op: "fit-index", target: { lines: 200, units } }];
    const index = plan(memory, [{ id: "", kind: "index-size", edits }]).files.get("MEMORY.md").text;
    expect(index).not.toContain("…");
    const counts = hooks.map((hook) => range(30).filter((at) => index.includes(hook(at))).length);
    return counts.map((whole) => ({ 0: "none", 10: "all" })[whole] ?? "some");
  };
  expect(wholeAt(5000)).toEqual(["all", "all", "some"]);
  expect(wholeAt(3500)).toEqual(["all", "some", "none"]);
  expect(wholeAt(2200)).toEqual(["some", "none", "none"]);
});

function trimmedAlone(index) {
  const planned = plan(memoryOf({ "MEMORY.md": index }), [
    { id: "", kind: "index-size", edits: [{ op: "trim-lines" }] },
  ]);
  return filesAfter({}, planned);
}

const longLine = `- **Lock table**: ${filler}and so on.\n`;

test.each([
  ["a whole section", `## Locks\n${longLine}\n${overLimit}`],
  ["an index that just fits", `## Locks\n${longLine}${section("Jobs", 197)}`],
])("trimming alone keeps loaded text within reach, from %s", (_, index) => {
  const loadedOf = (text) => text.split("\n").slice(0, 200);
  const after = trimmedAlone(index);
  const [path] = Object.keys(after).filter((file) => after[file].includes(filler));
  expect(listingOf(memoryOf(after), path)).toBe("loaded");
  expect(loadedOf(after["MEMORY.md"])).toEqual(
    expect.arrayContaining(loadedOf(index).filter((line) => !line.includes(filler))),
  );
});

test.each([
  ["open work", "Work", (at) => `rollout ${at} is pending`, "project"],
  ["orders", "Work", (at) => `deploy host ${at} from a tag only`, "project"],
  ["feedback", "Work", (at) => `short answers ${at}`, "feedback"],
  ["what stands under a heading of open work", "In progress", (at) => `topic ${at}`, "project"],
  ["the same in Korean", "진행 중", (at) => `주제 ${at}`, "project"],
])("%s leaves only an index that would be cut", (_, heading, hook, type) => {
  const left = (length) => {
    const files = entries(length, hook, () => type);
    const { index } = fitted({ ...files, "MEMORY.md": `## ${heading}\n${files["MEMORY.md"]}` });
    return index.match(/\(n\d+\.md\)/g).length;
  };
  expect(left(180)).toBe(180);
  expect(left(210)).toBeLessThan(170);
});

test("what is called done leaves first, though its note is in doubt", () => {
  const files = entries(175, (at) => (at === 0 ? "DONE" : `fact ${at}`));
  const { index } = fitted({ ...files, "n0.md": note("n0", "## Open questions\nNone.") });
  expect(index).not.toContain("(n0.md)");
  expect(index).toContain("(n1.md)");
});

test("a rule that is only now listed gets a loaded line, and a link to many entries counts them", () => {
  const files = entries(
    172,
    (at) => `fact ${at}`,
    (at) => (at === 171 ? "feedback" : "project"),
  );
  const { index } = fitted({ ...files, "MEMORY.md": `${files["MEMORY.md"].split("\n").slice(0, 140).join("\n")}\n` });
  expect(index).toContain("(n171.md)");
  expect(index).toContain("- [More notes](more-notes.md) — 23 entries\n");
});

test.each([
  "warm the cache before switching hosts",
  "a new key must pass the collision test on every host that serves tiles to the public, whatever its zone or its age",
  "a tile's key = its path and its zoom",
])("making room takes a line's status, and keeps: %s", (lesson) => {
  const hook = `2026-03-04 all of the nine changes deployed; the tile cache held stale keys for a week on two hosts; ${lesson}`;
  const files = entries(1, () => hook);
  const edits = [{ op: "fit-index", target: { lines: 200, units: hook.length } }];
  const after = filesAfter(files, plan(memoryOf(files), [{ id: "", kind: "index-size", edits }]));
  expect(after["MEMORY.md"]).toContain(lesson);
  expect(after["MEMORY.md"]).not.toContain("deployed");
});
