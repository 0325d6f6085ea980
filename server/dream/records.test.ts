import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { citeCommit } from "@/lib/repo/commit-excerpt";
import { dismissalsOf, evidenceKeyOf, NO_DECISIONS, quoteKeysOf } from "@/lib/review/decisions";
import { memoryOf } from "@/lib/testing/memory";
import { verify } from "@/lib/verify/verify";
import { openProject, withRepo } from "../repo/open";
import { filler, repositoryOf } from "../testing/repository";

const RENAME = [{ "a.py": "def pull_rows(a): pass\n" }, { "a.py": "def load_rows(a): pass\n" }];
const MOVE = [{ "a/x.go": filler("x") }, { "a/x.go": null, "b/x.go": filler("x") }];
const summedUp = (description, type = "project") =>
  `---\nname: import\ndescription: ${description}\ntype: ${type}\n---\nIt hangs in \`pull_rows\`.\n`;

test.each([
  ["a dated paragraph", { facts: "On 2026-02-03 it hung in `pull_rows`." }],
  ["a paragraph with a month", { facts: "As of February 2026 it hangs in `pull_rows`." }],
  ["a heading with a month in digits", { facts: "## Импорт, 2026-02\n\nЗависает `pull_rows`." }],
  ["a dated heading", { facts: "## 2026-02-03\n\n### Hang\n\nIt hangs in `pull_rows`." }],
  ["a dated lead", { facts: "Найдено 2026-02-03:\n\n- зависает `pull_rows`" }],
  ["a dated name", { "hang-2026-02-03": "It hangs in `pull_rows`." }],
  ["a running log", { facts: "2026-02-01: begun.\n\nIt hangs in `pull_rows`.\n\n2026-02-03: over." }],
  ["a file under a banner", { facts: "> **Устарело 2026-02-03.**\n\nЗависает `pull_rows`." }],
  ["a numbered task", { project_t36_import: "It hangs in `pull_rows`." }],
  ["a note summed up as a numbered task", { import: summedUp("Этап 8: импорт") }],
  ["a numbered part of a specification", { facts: "## 4.1 Импорт\n\n### Строки\n\nЗависает `pull_rows`." }],
  ["a paragraph on a ticket", { facts: "- SHOP-26: it hangs in `pull_rows`." }],
  ["a note named as finished", { "import-done": "It hangs in `pull_rows`." }],
  ["a section that is ticked off", { facts: "## ✅ Импорт\n\n### Строки\n\nЗависает `pull_rows`." }],
  ["a section with a short date", { facts: "## Импорт (30/6)\n\nЗависает `pull_rows`." }],
  ["a plan", { "import-plan": "Wrap `pull_rows` in a retry." }],
  ["a note summed up with a day", { import: summedUp("State of the import on 2026-02-03") }],
  ["a retrospective", { "retros/import": "It hangs in `pull_rows`." }],
  ["the report of a pull request", { facts: "PR #4 brings `pull_rows`." }],
  ["the story of a bug", { facts: "**Root cause**: `pull_rows` never ends." }],
  ["the story of a rule", { facts: "Set a timeout.\n\n**Why:** `pull_rows` never ends." }],
  ["a change log's line", { facts: "- Added `pull_rows` for the import." }],
  ["a list of what was added", { facts: "**Helpers added:** `pull_rows`" }],
  ["finished work", { facts: "- Phase 1 (done): `pull_rows`" }],
  ["the first sighting of a pattern", { facts: "First seen in `pull_rows`." }],
  ["a ticked step", { facts: "- [x] Time `pull_rows`" }],
  ["the past", { facts: "`pull_rows` was slow." }],
  ["a note that tells of the change further down", { facts: "Call `pull_rows`.\n\n`pull_rows` is `load_rows` now." }],
])("%s is a hint with its commit and successor, and is never rewritten", async (_, notes) => {
  const { dream, ids } = repositoryOf(...RENAME);
  const { rows, hints } = await dream(notes);
  expect(rows).toEqual([]);
  expect(hints).toMatchObject([
    {
      reason: expect.stringContaining("`load_rows`"),
      spans: [{ text: "pull_rows" }],
      evidence: [{ commit: ids[1] }, {}],
    },
  ]);
  expect(hints[0].edits).toBeUndefined();
});

test.each([
  "Rows come from `pull_rows` (a cache was tried).",
  `Rows come from \`pull_rows\`. ${"They are sorted by their key. ".repeat(30)}Checked 2026-02-03.`,
  "- Used in `pull_rows` only.",
])("a sign of the past elsewhere makes no record (%#)", async (body) => {
  expect((await repositoryOf(...RENAME).dream({ facts: body })).rows).toHaveLength(1);
});

test.each([
  ["the advice of a plan", { "import-plan": "Retry.\n\n**How to apply:** wrap `pull_rows`." }],
  ["a rule that is summed up with a day", { import: summedUp("Agreed on 2026-02-03", "feedback") }],
  ["a section of a numbered procedure", { facts: "## 1. Import\n\nCall `pull_rows`." }],
  ["a section on a version", { facts: "## Python 3.12\n\nCall `pull_rows`." }],
  ["a name with a digit inside", { "e2e-testing": "Rows come from `pull_rows`." }],
  ["a column beside the examples", { facts: "| Call | Example |\n|---|---|\n| `pull_rows` | all |" }],
])("%s is meant for today", async (_, notes) => {
  expect((await repositoryOf(...RENAME).dream(notes)).rows).toHaveLength(1);
});

test("a file in a new place is repointed in the story of finished work too", async () => {
  expect((await repositoryOf(...MOVE).dream({ facts: "Plan: `a/x.go`, done." })).after["facts.md"]).toContain("b/x.go");
});

test("a note that is older than the commit cannot tell of it", async () => {
  const { dream } = repositoryOf(...RENAME);
  const notes = { facts: "We replaced the loop with `pull_rows`." };
  expect((await dream(notes, { saved: "2026-01-10" })).hints).toHaveLength(1);
  expect((await dream(notes)).hints).toEqual([]);
});

test("a line that History first saw after the commit was written knowing of it", async () => {
  const { dream } = repositoryOf(...RENAME);
  const early = "Call `pull_rows` at night.";
  await dream({ facts: early });
  const { rows, hints } = await dream({ facts: `${early}\n\n\`pull_rows\` больше не нужен.` });
  expect([rows[0].spans, hints[0].spans]).toMatchObject([[{ line: 1 }], [{ line: 3 }]]);
});

test("where git keeps the notes, it dates their lines and confirms none", async () => {
  const [early, late] = ["Call `pull_rows` at night.", "`pull_rows` больше не нужен."];
  const { dream } = repositoryOf({ ...RENAME[0], "mem/MEMORY.md": "x", "mem/facts.md": early }, RENAME[1]);
  const { rows, hints } = await dream({ facts: `${early}\n\n${late}` });
  expect([rows[0].spans, hints[0].spans]).toMatchObject([[{ line: 1 }], [{ line: 3 }]]);
});

test("how an old version behaves is not said of the new one", async () => {
  const pinned = (version) => ({ "package.json": `{\n"next": "${version}"\n}\n` });
  const body = "Next 14 caches every fetch on the server by default, which hides what an admin changes.";
  const { rows, hints } = await repositoryOf(pinned("14.2.0"), pinned("15.5.0")).dream({ facts: body });
  expect([rows.length, hints.length]).toEqual([0, 1]);
});

test("a change on a branch is a hint for memory, which all branches share, and a row for the branch's CLAUDE.md", async () => {
  const { git, commit, dream } = repositoryOf({ ...MOVE[0], "CLAUDE.md": "# Layout\nSums are in `a/x.go`.\n" });
  git("checkout", "-qb", "tidy");
  commit(MOVE[1]);
  const { rows, hints } = await dream({ facts: "See `a/x.go`." });
  expect(hints).toMatchObject([{ notes: ["facts.md"], reason: expect.stringContaining("only on this branch") }]);
  expect(rows).toMatchObject([
    {
      notes: [],
      instructionFile: "CLAUDE.md",
      preselected: false,
      spans: [{ source: "file", path: "CLAUDE.md", line: 2, column: 13, text: "a/x.go" }],
      edits: [{ file: "CLAUDE.md", text: "b/x.go" }],
    },
  ]);
});

test("check fails a bare checkout on a stale CLAUDE.md, and names the line", () => {
  const { home, root } = repositoryOf({ ...MOVE[0], "CLAUDE.md": "# Layout\nSums are in `a/x.go`.\n" }, MOVE[1]);
  const { status, stdout } = home.run("check", "--project", root, "--fail-on", "likely");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/CLAUDE\.md:2\b.*moved `a\/x\.go` to `b\/x\.go`/)]);
});

test("what every session loads comes first, and an order before a description", async () => {
  const paths = ["a/told.go", "a/ordered.go", "a/loaded.go"];
  const { dream } = repositoryOf(
    { ...Object.fromEntries(paths.map((path) => [path, filler(path)])), "CLAUDE.md": "Sums are in `a/loaded.go`.\n" },
    ...paths.map((path) => ({ [path]: null, [path.replace("a/", "b/")]: filler(path) })),
  );
  const { rows } = await dream({ first: "Fees are in `a/told.go`.", second: "Always edit `a/ordered.go` by hand." });
  expect(rows.map(({ spans }) => spans[0].text)).toEqual(paths.toReversed());
});

test("the verifier takes any commit, and only for what it shows", async () => {
  const { home, root, git, commit, ids } = repositoryOf(
    { "a.py": "LIMIT = 3\nKEPT = 1\n" },
    { "a.py": "LIMIT = 8\nKEPT = 1\n", subject: "Allow more" },
  );
  git("checkout", "-qb", "side");
  const aside = commit({ "b.py": "SIDE = 1\n" });
  git("checkout", "-q", "main");
  const project = await withRepo(home.workspace, openProject(root), root);
  const faultsOf = (evidence) =>
    verify(
      { kind: "drift", evidence: [evidence] },
      [],
      { memory: memoryOf({}), project, turnsAt: () => [] },
      "model",
    ).map(({ detail }) => detail);
  const cite = (id, quote) => citeCommit(project.repo, id.slice(0, 8), quote, (paths) => new Set(paths));
  expect([cite(ids[1], "LIMIT = 8"), cite(ids[1], "Allow more"), cite(aside, "SIDE = 1")].flatMap(faultsOf)).toEqual(
    [],
  );
  const forged = { ...cite(ids[1], "LIMIT = 8"), lines: [{ sign: "+", path: "a.py", line: 1, text: "LIMIT = 9" }] };
  for (const evidence of [
    cite(ids[1], "KEPT = 1"),
    forged,
    { ...forged, lines: [], files: [{ from: "a.py", to: null }] },
  ])
    expect(faultsOf(evidence)).toEqual([expect.stringContaining("is not in commit")]);
  expect(faultsOf(cite("0".repeat(40), "LIMIT"))).toEqual(["it cites an unknown commit"]);
});

test("a rejection holds under a new id, until its evidence changes", async () => {
  const { dream, commit } = repositoryOf(...MOVE);
  const notes = { facts: "See `a/x.go`." };
  const [row] = (await dream(notes)).rows;
  const dismissal = { evidence: evidenceKeyOf(row), quotes: quoteKeysOf(row), time: "", reason: "", until: null };
  const isDismissed = ({ rows }) =>
    rows[0].id in dismissalsOf(rows, { ...NO_DECISIONS, dismissals: { [row.id]: dismissal } }, "2026-06-02");
  commit({ "b/x.go": null });
  const later = await dream(notes);
  expect([later.rows[0].id === row.id, isDismissed(later)]).toEqual([false, true]);
  const [cited, quote] = later.rows[0].evidence;
  expect(isDismissed({ rows: [{ ...later.rows[0], evidence: [cited, { ...quote, quote: "Edit `a/x.go`." }] }] })).toBe(
    false,
  );
});

test.each([
  "Keep helpers small (e.g. `pull_rows`).",
  "Keep helpers small, such as `trim`, `pad_left` and `pull_rows`.",
  "Keep helpers small (e.g. one line in all, as `pull_rows` is).",
  "Keep helpers small (one line or two in all, e.g. the way that `pull_rows` is).",
  "| Kind | Example |\n|---|---|\n| Functions | `pull_rows` |",
  "```\n<feature>/\n  jobs/pull.ts\n```",
  "Compose it so:\n\n```ts\nimport { x } from './jobs/pull';\n```",
])("an example makes its point after what it names is gone (%#)", async (body) => {
  const { rows, hints } = await repositoryOf({ ...RENAME[0], "jobs/pull.ts": "1" }, { "a.py": null, jobs: null }).dream(
    { facts: body },
  );
  expect([rows, hints]).toMatchObject([[], [{ reason: expect.stringContaining("an example") }]]);
});

test("a log gets a hint for each type of change, and no counts", async () => {
  const { dream } = repositoryOf(
    { ...RENAME[0], ...MOVE[0], "b.py": "MAX_MB = 20\n", Makefile: "migrate:\n\tgoose up\n" },
    { ...RENAME[1], ...MOVE[1], "b.py": "MAX_MB = 25\n", Makefile: "db-migrate:\n\tgoose up\n", subject: "Tidy (#4)" },
  );
  const bodies = ["`pull_rows`", "`a/x.go`", "`MAX_MB = 20`", "`make migrate`", "PR #4, pending merge", "`b.py`"];
  const { rows, hints, references } = await dream(
    Object.fromEntries(bodies.map((body, at) => [`log-2026-02-0${at + 1}`, body])),
  );
  expect([rows, hints.flatMap(({ spans }) => spans).length, references.changed]).toEqual([[], 5, 0]);
});

test("a folder that became a link is out of sight, with all that it defined", async () => {
  const { root, commit, dream } = repositoryOf({ "jobs/a.py": "def pull_rows(a): pass\n" }, { jobs: null, b: "" });
  const notes = { facts: "Jobs are in `jobs/`.\n\nCall `pull_rows` first." };
  expect((await dream(notes)).references.changed).toBe(2);
  symlinkSync("../shared/jobs", join(root, "jobs"));
  commit({});
  expect(await dream(notes)).toMatchObject({ rows: [], references: { changed: 0 } });
});

test("the name of a linked note does not keep a rename from its fix", async () => {
  const { after } = await repositoryOf(...RENAME).dream({
    facts: "Call `pull_rows`, as [this](pull.md) tells.",
    pull: "Slowly.",
  });
  expect(after["facts.md"]).toBe("Call `load_rows`, as [this](pull.md) tells.");
});

test("a note about an issue is a record of the commit that closes it, and of no other", async () => {
  const notes = { import: summedUp("Work for issue #16") };
  const rowsAfter = async (subject) => (await repositoryOf(RENAME[0], { ...RENAME[1], subject }).dream(notes)).rows;
  expect(await rowsAfter("Load rows in batches (#16)")).toEqual([]);
  expect(await rowsAfter("Load rows in batches (#160)")).toHaveLength(1);
});

test("a pull request in an example is not called merged", async () => {
  const { dream } = repositoryOf({ a: "1" }, { subject: "Add the export (#212)" });
  const { rows, hints } = await dream({ facts: "Two branches may be live (e.g. a fix, while PR #212 is open)." });
  expect([rows.length, hints.length]).toEqual([0, 1]);
});

test("an old value is left where its note also has the new one", async () => {
  const { dream } = repositoryOf({ "a.py": "MAX_MB = 200\n" }, { "a.py": "MAX_MB = 250\n" });
  const rowsOf = async (other) => (await dream({ facts: `Сначала \`MAX_MB = 200\`.\n\nПотом \`${other}\`.` })).rows;
  expect(await rowsOf("MAX_MB = 250")).toEqual([]);
  expect(await rowsOf("MIN_MB = 250")).toHaveLength(1);
});

test("a new patch release is only a hint", async () => {
  const pinned = (version) => ({ "package.json": `{\n"koa": "${version}"\n}\n` });
  const { rows, hints } = await repositoryOf(pinned("3.1.1"), pinned("3.1.2")).dream({ facts: "Koa 3.1.1" });
  expect([rows, hints]).toMatchObject([[], [{ reason: expect.stringContaining("to 3.1.2") }]]);
});

test("an example keeps its point when what it names is renamed", async () => {
  const { rows, hints } = await repositoryOf(...RENAME).dream({ facts: "Use snake case (e.g. `pull_rows`)." });
  expect([rows, hints]).toMatchObject([[], [{ reason: expect.stringContaining("`load_rows`") }]]);
});

test("what a sentence tells of a function is not said of one that replaced it", async () => {
  const { dream } = repositoryOf(RENAME[0], { "a.py": "def pull_rows_since(a, day): pass\n" });
  const { rows, after } = await dream({ facts: "`pull_rows` reads it all." });
  expect(rows).toMatchObject([{ reason: expect.stringContaining("replaced `pull_rows` with `pull_rows_since`") }]);
  expect(after["facts.md"]).toBe("`pull_rows` reads it all.");
});

test("instruction files in a series of folders without code each briefed one piece of work", async () => {
  const briefs = (extra) =>
    Object.fromEntries(
      ["a", "b", "c"].flatMap((name) => [
        [`work/${name}/CLAUDE.md`, "Call `pull_rows`.\n"],
        [`work/${name}/${extra}`, "x = 1\n"],
      ]),
    );
  const countsWith = async (extra) => {
    const { rows, hints } = await repositoryOf({ ...RENAME[0], ...briefs(extra) }, RENAME[1]).dream({ facts: "Hi." });
    return [rows.length, hints.length];
  };
  expect(await countsWith("spec.md")).toEqual([0, 3]);
  expect(await countsWith("main.py")).toEqual([3, 0]);
});

test("a plan that CLAUDE.md imports is a record, and another import is not", async () => {
  const rowsWith = async (name) => {
    const files = { ...RENAME[0], "CLAUDE.md": `@${name}\n`, [name]: "Wrap `pull_rows` in a retry.\n" };
    return (await repositoryOf(files, RENAME[1]).dream({ facts: "Hi." })).rows;
  };
  expect(await rowsWith("PLAN.md")).toEqual([]);
  expect(await rowsWith("STYLE.md")).toHaveLength(1);
});
