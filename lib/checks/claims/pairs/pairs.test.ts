import { expect, test } from "vitest";
import { plan } from "@/lib/edits/plan";
import { filesAfter, memoryOf, note, review, storeOf } from "@/lib/testing/memory";

test("duplicates merge with no fact lost, and every link is repaired", () => {
  const files = storeOf({
    signing:
      "Sign every release tag with the team key.\n\n**Why:** Tag v1.4.2 went out unsigned, and the long story of that is known to all.",
    tags: "Sign each release tag with the team key.\n\n**Why:** The mirror refused 9f31c0d.",
    flow: "Merge, then [[signing]], then [[signing|again]] and [tag](tags.md).",
  });
  const { proposals, after } = review(files);
  expect(proposals).toMatchObject([{ kind: "duplicate", action: "merge", losses: [] }]);
  expect(after).toEqual({
    "MEMORY.md": "- [signing](signing.md)\n- [flow](flow.md)\n",
    "signing.md": `${files["signing.md"]}The mirror refused 9f31c0d.\n`,
    "flow.md": files["flow.md"].replace("tags.md", "signing.md"),
  });
});

test("notes that become twins by a correction merge in the same dream", () => {
  const files = storeOf({
    a: "Password reset links expire after 30 minutes.",
    b: "Password reset links expire after 45 minutes.",
  });
  const said = ["password reset links expire after 45 minutes, not 30"];
  const { proposals, after } = review(files, { said });
  expect(proposals.map(({ kind }) => kind)).toEqual(["corrected", "duplicate"]);
  expect(review(after, { said }).proposals).toEqual([]);
});

test.each([
  [{ a: "The staging queue holds at most 500 jobs.", b: "The production queue holds at most 900 jobs." }],
  [
    {
      ios: "The ios build needs a clean cache folder first.",
      android: "The android build needs a clean cache folder first.",
    },
  ],
  [
    {
      "proto-v27": "The login packet has 12 bytes of header.",
      "proto-v45": "The login packet has 16 bytes of header.",
    },
  ],
  [
    {
      a: "Squash commits before merging a branch.",
      b: "Never squash commits before merging a branch, except for typos.",
    },
  ],
  [{ a: "Never write the unlock code to the log.", b: "A wrong unlock code locks the door." }],
  [
    {
      "2026-01-01": "All nightly checks passed without warnings.",
      "2026-01-02": "All nightly checks passed without warnings.",
    },
  ],
])("alike by design: %j", (bodies) => {
  expect(review(storeOf(bodies)).alarms.filter(({ kind }) => kind !== "frontmatter")).toEqual([]);
});

const RIVALS = storeOf({ a: "API requests time out after 30 seconds.", b: "API requests time out after 60 seconds." });

test("a contradiction is a choice of three, and the user's own words decide the recommendation", () => {
  const { proposals, after, notes } = review(RIVALS, { said: ["api requests time out after 30 seconds here"] });
  expect(proposals.map(({ title }) => title)).toEqual([
    expect.stringMatching(/^Keep a\.md/),
    expect.stringMatching(/^Keep b\.md/),
    expect.stringMatching(/^Keep both/),
  ]);
  expect(Object.keys(after)).toEqual(["MEMORY.md", "a.md"]);
  expect(notes.map(({ verdict }) => verdict)).toEqual(["confirmed", "outdated"]);
});

test("keeping both settles the contradiction", () => {
  const both = review(RIVALS).proposals.at(-1);
  expect(review(filesAfter(RIVALS, plan(memoryOf(RIVALS), [both]))).alarms).toEqual([]);
});

test("opposite rules contradict", () => {
  expect(
    review(storeOf({ a: "Always rebase feature branches onto main.", b: "Never rebase feature branches onto main." }))
      .proposals[0].kind,
  ).toBe("contradiction");
});

test("a hook that its note has moved on from is mended", () => {
  const files = {
    "MEMORY.md": "- [Limit](a.md) — uploads are capped at 10 MB\n",
    "a.md": note("a", "Uploads are capped at 25 MB."),
  };
  expect(review(files).after["MEMORY.md"]).toBe("- [Limit](a.md) — uploads are capped at 25 MB\n");
});

test("a line repeated in the index goes, unless it stands under another version", () => {
  const line = "- Block state numbers stay unchanged here.\n";
  expect(review({ "MEMORY.md": `## Notes\n${line}- Other.\n${line}` }).after["MEMORY.md"]).toBe(
    `## Notes\n${line}- Other.\n`,
  );
  expect(review({ "MEMORY.md": `## v1\n${line}## v2\n${line}` }).all).toEqual([]);
});

test("a note that disagrees with an instruction file is mended, and the file is only named", () => {
  const { proposals } = review(storeOf({ a: "Wrap source lines at 100 columns." }), {
    project: { ".claude/rules/style.md": "- Wrap source lines at 120 columns.\n" },
  });
  expect(proposals[0]).toMatchObject({
    instructionFile: ".claude/rules/style.md",
    edits: [{ file: "a.md", text: "120" }],
  });
});

test("a copy of CLAUDE.md is derivable; a note with its own reason is not", () => {
  const project = {
    "CLAUDE.md": "- Store money as integer cents.\n",
  };
  const kinds = (body) => review(storeOf({ a: body }), { project }).all.map(({ kind }) => kind);
  expect(kinds("Store money as integer cents.")).toEqual(["derivable"]);
  expect(kinds("Store money as integer cents.\n\n**Why:** Invoice 4471 lost a cent in rounding.")).toEqual([]);
});

test("a pinned note is reported on and never changed", () => {
  const files = { "MEMORY.md": "[[a]]", "a.md": note("a", "The cache listens on port 6379.", "pinned: true") };
  expect(review(files, { said: ["cache port is 6390 not 6379"] })).toMatchObject({
    proposals: [],
    findings: [{ kind: "corrected" }],
  });
});

test("a note that was pinned after the dream is spared", () => {
  const files = storeOf({ facts: "The freeze lasts until 2026-03-20. Tags are signed." });
  const [proposal] = review(files).proposals;
  const pinned = { ...files, "facts.md": files["facts.md"].replace("type:", "pinned: true\ntype:") };
  expect(plan(memoryOf(pinned), [proposal], (path) => files[path]).skipped).toEqual([
    { id: proposal.id, reason: "facts.md has been pinned since the dream" },
  ]);
});

const kindsOf = (files, options) => review(files, options).alarms.map(({ kind }) => kind);
const BANNER = "Fieldwork handbook, kept by the survey crew. Leave this line at the top of each page. ~=~";
const described = (description, body) =>
  `---\nname: ${body.slice(-12, -1)}\ndescription: ${description}\ntype: project\n---\n${body}\n`;

test.each([
  ["its own description", ["Drone batteries", "Map exports"], BANNER],
  ["the banner as its description", [BANNER, BANNER], BANNER],
  ["a banner with another day in it", ["Drone batteries", "Map exports"], BANNER.replace("crew", "crew on Monday")],
])("two notes that share a banner are no duplicates, each with %s", (_, [one, other], banner) => {
  const files = {
    "MEMORY.md": "- [A](a.md)\n- [B](b.md)\n",
    "a.md": described(one, `${BANNER}\n\nCharge the drone overnight.`),
    "b.md": described(other, `${banner}\n\nExport maps as GeoTIFF.`),
  };
  expect(kindsOf(files)).toEqual([]);
});

test("notes under one banner are duplicates where the rest is alike too, and only those", () => {
  const { alarms } = review(
    storeOf({
      a: BANNER,
      b: `${BANNER}\n\nExport maps as GeoTIFF.`,
      c: `${BANNER}\n\nCharge the drone batteries overnight.`,
    }),
  );
  expect(alarms.filter(({ notes }) => notes.includes("b.md") && notes.includes("c.md"))).toEqual([]);
  const twins = {
    a: `${BANNER}\n\nCharge the drone batteries overnight.`,
    b: `${BANNER}\n\nAlways charge drone batteries overnight.`,
  };
  expect(kindsOf(storeOf(twins))).toEqual(["duplicate"]);
});

test("notes that only list their parts are no duplicates", () => {
  const list = (stem) => `# Overview\n- [Setup: tools and keys](${stem}-1.md) — also folders; build; deploy\n`;
  const part = (from) => note(`${from}-1`, `The ${from} part.`, `type: project\nsplitFrom: ${from}.md`);
  const files = { ...storeOf({ a: list("a"), b: list("b") }), "a-1.md": part("a"), "b-1.md": part("b") };
  expect(kindsOf(files)).toEqual([]);
});

test.each([
  "Added:\n- src/flows/personality-display.test.ts (new)\n\nCommitted:\n- src/flows/personality-display.test.ts (new)",
  "1. Flush the resolver cache completely.\n2. Swap the zone.\n1. Flush the resolver cache completely.",
])("a line under another lead-in, or a step that is taken twice, is no repetition (%#)", (body) => {
  expect(kindsOf(storeOf({ a: body }))).toEqual([]);
});

test("a rule that the index gives for two platforms stays under both", () => {
  const rule = "- Always clear the build cache before a release.\n";
  expect(kindsOf({ "MEMORY.md": `## Android\n${rule}## Desktop\n${rule}` })).toEqual([]);
  expect(review({ "MEMORY.md": `## Rules\n${rule}## Desktop\n${rule}- Other.\n` }).after["MEMORY.md"]).toBe(
    `## Rules\n${rule}## Desktop\n- Other.\n`,
  );
});

test("a shared sentence that both notes are named for is no banner", () => {
  const rule = "Invoices go out as signed PDF files only.";
  const files = storeOf({ "signed-invoices": `${rule} Attach the terms.`, "pdf-invoices": `${rule} Keep a copy.` });
  expect(kindsOf(files)).toEqual(["duplicate"]);
});

test("notes that link to each other, and long documents that only open alike, are no duplicates", () => {
  const lead = "Sign every release tag with the team key.";
  expect(kindsOf(storeOf({ a: lead, b: `${lead} See [[a]].` }))).toEqual([]);
  const document = (...words) => `${lead}\n\n**Why:** ${`${words.join(" ")}. `.repeat(50)}`;
  const [mirror, audit] = [
    document("Mirrors", "refuse", "unsigned", "pushes"),
    document("Auditors", "trace", "each", "shipment"),
  ];
  expect(kindsOf(storeOf({ a: mirror, b: audit }))).toEqual([]);
  expect(kindsOf(storeOf({ a: mirror, b: `${mirror}Again.` }))).toEqual(["duplicate"]);
});

test("the same indented line under two others is no repetition", () => {
  const result = "     -> survived with every check green, 77 passed and none failed";
  const hasRow = (body) => review(storeOf({ trials: body })).all.some(({ kind }) => kind === "duplicate");
  const between = `Trials:\n  first, with the guard\n${result}\n  second, with the fixture\n${result}`;
  const bullet = "- survived with every check green, 77 passed and none failed";
  expect([hasRow(between), hasRow(`${bullet}\n- and another\n${bullet}`)]).toEqual([false, true]);
});

test("two notes of one name that open with other values of a field are no duplicates", () => {
  const report = (verdict) =>
    `---\nname: crawler gate\ndescription: The gate of the archive crawler story\ntype: project\n---\n**Verdict:** ${verdict}\n`;
  const kindsWith = (verdict) =>
    review({ "MEMORY.md": "[[a]] [[b]]", "a.md": report("passed"), "b.md": report(verdict) }).all.map(
      ({ kind }) => kind,
    );
  expect(kindsWith("passed today")).toContain("duplicate");
  expect(kindsWith("blocked")).not.toContain("duplicate");
});
