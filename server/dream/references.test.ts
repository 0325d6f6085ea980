import { describe, expect, test } from "vitest";
import { plan } from "@/lib/edits/plan";
import { fakeToken } from "@/lib/testing/memory";
import { readStore } from "../stores/read";
import { filler, repositoryOf } from "../testing/repository";
import { readTree, writeFiles } from "../testing/scratch-home";

const moving = (from, to) => [{ [from]: filler("a") }, { [from]: null, [to]: filler("a") }];
const editing = (path, ...versions) => versions.map((text) => ({ [path]: `${text}\n` }));
const scripts = (names) => JSON.stringify({ scripts: names }, null, 2);

describe("where history shows a successor, the row has the fix and the commit", () => {
  test.each([
    ["a path with a line", moving("src/parse.py", "lib/parse.py"), "See `src/parse.py:4`.", "See `lib/parse.py:4`."],
    [
      "a path in a bare bullet",
      moving("docs/billing.md", "docs/payments.md"),
      "- docs/billing.md",
      "- docs/payments.md",
    ],
    [
      "a source file whose old path the code still has",
      [
        { "ci.yml": 'run: "tools/seed.py"\n', "tools/seed.py": filler("a") },
        { "tools/seed.py": null, "tools/fill.py": filler("a") },
      ],
      "Run `tools/seed.py`.",
      "Run `tools/fill.py`.",
    ],
    [
      "a file whose name changed only in case",
      [{ "plan.md": "1", "PLAN.md": "2" }, { "plan.md": null }],
      "Read `plan.md`.",
      "Read `PLAN.md`.",
    ],
    [
      "an entry of a drawn folder",
      moving("jobs/pull.py", "jobs/fetch.py"),
      "```\n└── pull.py\n```",
      "```\n└── fetch.py\n```",
    ],
    ["a bare file name", moving("src/cart.ts", "app/basket.ts"), "Totals: `cart.ts`.", "Totals: `basket.ts`."],
    ["a partial path", moving("web/src/ui/tab.tsx", "web/src/kit/tab.tsx"), "Use `ui/tab.tsx`.", "Use `kit/tab.tsx`."],
    ["an import", moving("src/ui/tab.tsx", "src/kit/tab.tsx"), "Import `@/ui/tab`.", "Import `@/kit/tab`."],
    ["a folder", moving("ops/jobs/a.sh", "cron/a.sh"), "Keep them in `ops/jobs/`.", "Keep them in `cron/`."],
    ["a pattern", moving("ops/jobs/a.sh", "cron/a.sh"), "Lint `ops/jobs/*.sh`.", "Lint `cron/*.sh`."],
    ["a Windows path", moving("src/Cart.cs", "core/Cart.cs"), "See `src\\Cart.cs`.", "See `core\\Cart.cs`."],
    [
      "a path that is not ASCII",
      moving("docs/größe.md", "docs/maße.md"),
      "Siehe `docs/größe.md`.",
      "Siehe `docs/maße.md`.",
    ],
    [
      "a path beside a file that only adds an extension",
      [
        { "a/Cart.cs": filler("a"), "a/Cart.cs.meta": "1" },
        { "a/Cart.cs": null, "b/Cart.cs": filler("a") },
      ],
      "See `a/Cart.cs`.",
      "See `b/Cart.cs`.",
    ],
    [
      "a file that moved twice",
      [...moving("a/x.go", "b/x.go"), { "b/x.go": null, "c/x.go": filler("a") }],
      "See `a/x.go`.",
      "See `c/x.go`.",
    ],
    [
      "a file rewritten as it moved",
      [{ "a/x.go": filler("a") }, { "a/x.go": null, "b/x.go": "new\n" }],
      "See `a/x.go`.",
      "See `b/x.go`.",
    ],
    [
      "a file that changed its language",
      [{ "a/x.js": filler("a") }, { "a/x.js": null, "a/x.ts": "new\n" }],
      "See `a/x.js`.",
      "See `a/x.ts`.",
    ],
    [
      "a file that became a folder",
      [{ "a/tax.py": filler("a") }, { "a/tax.py": null, "a/tax/one.py": "1\n" }],
      "See `a/tax.py`.",
      "See `a/tax/`.",
    ],
    [
      "a function",
      editing("a.js", "export function pullRows() {}", "export function fetchRows() {}"),
      "Call `pullRows()`.",
      "Call `fetchRows()`.",
    ],
    [
      "a function renamed twice",
      editing("a.py", "def pull_rows(a): pass", "def get_rows(a): pass", "def load_rows(a): pass"),
      "Call `pull_rows`.",
      "Call `load_rows`.",
    ],
    [
      "a class in prose",
      editing("a.rb", "class TaxTable", "class RateTable"),
      "All is in TaxTable.",
      "All is in RateTable.",
    ],
    [
      "a field",
      editing("a.ts", "type A = {\n  retryCount: number;\n};", "type A = {\n  attemptCount: number;\n};"),
      "Read `job.retryCount`.",
      "Read `job.attemptCount`.",
    ],
    [
      "a flag",
      editing("a.py", 'p.add_argument("--dry-sync")', 'p.add_argument("--dry-run")'),
      "Pass `--dry-sync`.",
      "Pass `--dry-run`.",
    ],
    [
      "a test",
      editing("test_a.py", "def test_rounds_up():\n    assert f(1)", "def test_rounds_half_up():\n    assert f(1)"),
      "See `test_rounds_up`.",
      "See `test_rounds_half_up`.",
    ],
    [
      "a name that left its file",
      [{ "a.py": "def add_tax(): pass\n" }, { "a.py": "x = 1\n", "b.py": "def add_tax():\n    return 1\n" }],
      "See `a.py::add_tax`.",
      "See `b.py::add_tax`.",
    ],
    [
      "a constant",
      editing("a.ts", "const RETRY_LIMIT = 3;", "const RETRY_LIMIT = 8;"),
      "`RETRY_LIMIT = 3`. There are 3 workers.",
      "`RETRY_LIMIT = 8`. There are 3 workers.",
    ],
    [
      "a version on a line of its own",
      editing(
        "pom.xml",
        ...["42.6.0", "42.7.3"].map((v) => `<artifactId>pgjdbc</artifactId>\n<version>${v}</version>`),
      ),
      "Driver: pgjdbc 42.6.0",
      "Driver: pgjdbc 42.7.3",
    ],
    [
      "a constant changed twice",
      editing("a.go", "const MaxRows = 30", "const MaxRows = 50", "const MaxRows = 70"),
      "`MaxRows` is 30.",
      "`MaxRows` is 70.",
    ],
    [
      "a string",
      editing("a.php", "const QUEUE_NAME = 'mail';", "const QUEUE_NAME = 'post';"),
      '`QUEUE_NAME = "mail"`',
      '`QUEUE_NAME = "post"`',
    ],
    [
      "a nested key",
      editing("a.yml", "server:\n  port: 8080", "server:\n  port: 8085"),
      "`server.port: 8080`",
      "`server.port: 8085`",
    ],
    [
      "a script",
      editing("package.json", scripts({ "test:ui": "playwright test" }), scripts({ "test:e2e": "playwright test" })),
      "Run `npm run test:ui`.",
      "Run `npm run test:e2e`.",
    ],
    [
      "a make target whose name many functions have lost since",
      [
        ...editing("Makefile", "migrate:\n\tflyway up", "db-migrate:\n\tflyway up"),
        ...[1, 2, 3, 4, 5, 6, 7].flatMap((at) => editing(`step${at}.py`, "def migrate():\n    pass", "x = 1")),
      ],
      "Run `make migrate`.",
      "Run `make db-migrate`.",
    ],
    [
      "a make target",
      editing("Makefile", "migrate:\n\tgoose up", "db-migrate:\n\tgoose up"),
      "Run `make migrate`.",
      "Run `make db-migrate`.",
    ],
    [
      "a dependency",
      editing(
        "package.json",
        '{ "dependencies": {\n"react": "^18.2.0"\n} }',
        '{ "dependencies": {\n"react": "^19.1.0"\n} }',
      ),
      "- React 18.2",
      "- React 19.1",
    ],
    [
      "a value beside its successor's number",
      editing("a.py", "MAX_FORKS = 3", "MAX_FORKS = 2"),
      "Half is n/2. It uses `MAX_FORKS = 3`.",
      "Half is n/2. It uses `MAX_FORKS = 2`.",
    ],
    [
      "a runtime",
      editing("go.mod", "module x\n\ngo 1.22.0", "module x\n\ngo 1.25.1"),
      "Written in Go 1.22.",
      "Written in Go 1.25.",
    ],
    [
      "a pull request",
      [{ a: "1" }, { subject: "Add the export (#212)" }],
      "It is in PR #212, pending merge.",
      "It is in PR #212, merged.",
    ],
    [
      "a pull request in Korean",
      [{ a: "1" }, { subject: "Merge pull request #9 from x/y" }],
      "내보내기: PR #9 머지 대기",
      "내보내기: PR #9 머지 완료",
    ],
  ])("%s", async (_, commits, before, after) => {
    const { dream, ids } = repositoryOf(...commits);
    const result = await dream({ facts: before });
    expect(result.after["facts.md"]).toBe(after);
    expect(result.rows).toMatchObject([
      { preselected: false, evidence: [{ source: "git", commit: ids[1] }, { source: "note" }] },
    ]);
  });
});

test.each([
  ["a path", moving("src/parse.py", "lib/parse.py"), "See `src/parse.py`.", false],
  ["a value", editing("app.py", "MAX_BATCH_SIZE = 50", "MAX_BATCH_SIZE = 80"), "`MAX_BATCH_SIZE` is 50.", true],
])("a note looks fresh only after a change of fact: %s", async (_, commits, facts, changesFacts) => {
  const { rows, store } = await repositoryOf(...commits).dream({ facts });
  expect(plan(readStore(store).memory, rows).files.get("facts.md")).toMatchObject({ changesFacts });
});

describe("what was never true, or is still true, raises nothing", () => {
  test.each([
    [
      "a count beside a package's name",
      editing("package.json", '{\n"eslint": "^8.2.0"\n}', '{\n"eslint": "^9.2.0"\n}'),
      "Gate: eslint 8 warnings.",
    ],
    ["a word that is also a key", editing("a.yml", "role: viewer", "role: admin"), "Demo account: `role=viewer`."],
    [
      "a value that the key never had",
      editing("a.py", "MAX_MB = 20", "MAX_MB = 25"),
      "For big files, set `MAX_MB=900`.",
    ],
    ["a value in another spelling", editing("a.py", "MAX_MS = 500", "MAX_MS = 30_000"), "`MAX_MS = 30000`"],
    ["a value that is now computed", editing("a.py", "MAX_MB = 20", 'MAX_MB = int(env("MB", 20))'), "`MAX_MB = 20`"],
    ["a value that came back", editing("a.py", "MAX_MB = 20", "MAX_MB = 25", "MAX_MB = 20"), "`MAX_MB = 20`"],
    ["a value that only a test set", editing("tests/a.py", "MAX_MB = 20", "MAX_MB = 25"), "`MAX_MB = 20`"],
    [
      "two spellings of one version",
      editing("build.gradle", "sourceCompatibility = JavaVersion.VERSION_1_8"),
      "Built with Java 8.",
    ],
    [
      "a file that is now ignored",
      [{ "conf/local.json": "{}" }, { "conf/local.json": null, ".gitignore": "local.json\n" }],
      "Each has a `conf/local.json`.",
    ],
    [
      "a path relative to a package",
      [{ "src/routes.ts": "1" }, { "src/routes.ts": null, "web/src/routes.ts": "other" }],
      "See `src/routes.ts`.",
    ],
    ["a file that came back", [{ "a/x.go": "1" }, { "a/x.go": null }, { "a/x.go": "2" }], "See `a/x.go`."],
    [
      "a file that the program writes",
      [{ "state.json": "{}", "a.py": 'open("state.json")' }, { "state.json": null }],
      "Keep `state.json`.",
    ],
    [
      "a whole path that the program writes",
      [{ "db/app.duck": "1", "a.py": 'open("db/app.duck")' }, { "db/app.duck": null }],
      "The data is in `db/app.duck`.",
    ],
    [
      "a folder that moved, and that the program makes elsewhere",
      [
        { "1-out/a.md": filler("a"), "a.py": 'join(client, "1-out")' },
        { "1-out": null, "data/a.md": filler("a") },
      ],
      "Save to `1-out/`.",
    ],
    [
      "a range that allows the new version",
      editing("package.json", '{\n"koa": "^3.1.1"\n}', '{\n"koa": "^3.4.0"\n}'),
      "Koa ^3.1.1",
    ],
    [
      "a queue's folder that is empty",
      [
        { "jobs/open/a.txt": filler("a"), "jobs/open/b.txt": filler("b") },
        { "jobs/open/a.txt": null, "jobs/shut/a.txt": filler("a") },
        { "jobs/open": null, "jobs/shut/b.txt": filler("b") },
      ],
      "Take work from `jobs/open/`.",
    ],
    [
      "a moved file that the code still looks for in its old place",
      [
        { "app/data/x.conf": filler("a"), "app/a.py": 'open("data/x.conf")' },
        { "app/data": null, "etc/x.conf": filler("a") },
      ],
      "It reads `app/data/x.conf`.",
    ],
    [
      "a package that another one still brings in",
      [
        { "package.json": '{\n"web-hooks": "^1.0.0"\n}\n', "package-lock.json": '{ "node_modules/web-hooks": {} }' },
        { "package.json": "{}" },
      ],
      "Signatures are checked by `web-hooks`.",
    ],
    [
      "a path outside the project",
      [{ "etc/app.conf": "1" }, { "etc/app.conf": null }],
      "See `/etc/app.conf` and `~/etc/app.conf`.",
    ],
    ["a value in an example of data", editing("a.py", "MAX_MB = 20", "MAX_MB = 25"), "Send `{ MAX_MB: 20 }`."],
    [
      "a name that the note defines itself",
      [{ "a.py": "CARD_BG = 1\n" }, { "a.py": null }],
      "`CARD_BG = 'navy'`\n\nFill with `CARD_BG`.",
    ],
    ["a web address", moving("docs/a.md", "docs/b.md"), "See https://example.com/docs/a.md now."],
    ["a comment and struck words", moving("docs/a.md", "docs/b.md"), "<!-- docs/a.md -->\n\n~~See `docs/a.md`.~~"],
    [
      "a deleted note in the project's copy of the notes",
      [{ "mem/MEMORY.md": "x", "mem/old.md": "y" }, { "mem/old.md": null }],
      "See `mem/old.md`.",
    ],
    [
      "a library's name that the code stopped using",
      editing("a.js", "import { useMemo } from 'react';\nuseMemo(f);", "f();"),
      "Avoid waste with `useMemo`.",
    ],
    [
      "a library's name that a local one shared",
      editing("a.js", "function getClient() {}", "f();"),
      "`Sentry.getClient()` is null.",
    ],
    [
      "a variable inside a function",
      editing("a.js", "function f() {\n  const rowCount = 1;\n}", "function f() {}"),
      "Log `rowCount`.",
    ],
    [
      "a name that only a comment defined",
      editing("a.js", "/**\nfunction oldWay() {}\n */", "f();"),
      "Call `oldWay()`.",
    ],
    [
      "a name that moved to another file",
      [{ "a.py": "def add_tax(): pass\n" }, { "a.py": "\n", "b.py": "def add_tax():\n    return 1\n" }],
      "Call `add_tax`.",
    ],
    [
      "a name that a pattern still bans",
      [{ "a.py": "def old_db(): pass\n" }, { "a.py": 'BAN = r"\\bold_db\\b"\n' }],
      "The audit bans `old_db`.",
    ],
    [
      "English that reads like a command",
      editing("Makefile", "sure:\n\tx", "b:\n\ty"),
      "Always make sure that it builds.",
    ],
    ["an issue that is open", [{ a: "1" }, { subject: "Start on it (#7)" }], "Issue #7 is open."],
    ["a pull request that still waits", [{ a: "1" }, { subject: "Other (#21)" }], "PR #212, pending merge."],
    [
      "a sentence that tells of the rename",
      moving("cli/rerun.py", "cli/replay.py"),
      "Names: cli/rerun.py → replay.py, no alias.",
    ],
    [
      "a sentence that tells of the removal",
      [{ "tools/seed.sh": "1" }, { "tools/seed.sh": null }],
      "We removed `tools/seed.sh`.",
    ],
    [
      "a warning against bringing it back",
      [{ "tools/seed.sh": "1" }, { "tools/seed.sh": null }],
      "Never write `tools/seed.sh` again.",
    ],
  ])("%s", async (_, commits, body) => {
    const { rows, hints } = await repositoryOf(...commits).dream({ facts: body });
    expect([...rows, ...hints]).toEqual([]);
  });

  test("a script that only another branch has", async () => {
    const { git, commit, dream } = repositoryOf({ "package.json": scripts({ test: "x" }) });
    git("checkout", "-qb", "seeding");
    commit({ "package.json": scripts({ test: "x", "seed:demo": "y" }) });
    git("checkout", "-q", "main");
    expect((await dream({ facts: "Run `npm run seed:demo`." })).rows).toEqual([]);
  });

  test("a name that is back, and not committed yet", async () => {
    const { root, dream } = repositoryOf(...editing("a.py", "def add_tax(): pass", "x = 1"));
    writeFiles(root, { "a.py": "def add_tax(): pass\n" });
    expect((await dream({ facts: "Call `add_tax`." })).rows).toEqual([]);
  });
});

describe("with no successor, only an entry that is about nothing else is dropped", () => {
  const COMMITS = [
    {
      "tools/seed.sh": "1",
      "tools/dump.sh": "2",
      "a.py": "def add_tax(): pass\ndef add_cut(): pass\ndef add_fee(): pass\ndef add_tip(): pass\n",
      "app.js": 'app.get("/api/beets/recent", f);\n',
    },
    { "tools/seed.sh": null, "a.py": "def add_fee(): pass\ndef add_tip(): pass\n", "app.js": "\n" },
  ];
  test.each([
    ["Fixtures are random. Load them with `tools/seed.sh`.", null],
    ["Used in `add_fee`, `add_tax`, `add_tip`.", null],
    ["Tools:\n\n- `tools/seed.sh` fills it. Slow.\n- `a.py` sums.\n", "Tools:\n\n- `a.py` sums.\n"],
    [
      "| Route | Job |\n|---|---|\n| `/api/beets/recent` | lists |\n| b | c |\n",
      "| Route | Job |\n|---|---|\n| b | c |\n",
    ],
    ["`add_tax` runs before `add_fee`.", null],
    ["```sh\ntools/dump.sh\ntools/seed.sh\n```\n", "```sh\ntools/dump.sh\n```\n"],
    ["```sh\n# Fill it\ntools/seed.sh\ntools/dump.sh\n```\n", null],
  ])("%s", async (before, after) => {
    const result = await repositoryOf(...COMMITS).dream({ facts: before });
    expect(result.rows.map(({ edits }) => edits !== undefined)).toEqual([after !== null]);
    expect(result.after["facts.md"]).toBe(after ?? before);
  });
});

test.each([
  [editing("a.py", "TTL_S = 300", "TTL_S = 900"), "`TTL_S = 300` (five minutes)"],
  [editing("a.py", "TTL_S = 300", "TTL_S = 900"), "With `TTL_S = 300`, it runs 12 times an hour."],
  [editing("a.py", "TTL_S = 300", "TTL_S = 900"), "## `TTL_S = 300`\n\nThat is five minutes."],
  [
    editing("a.py", "def send_mail(a): pass", "def send_mail_now(a): pass\ndef send_mail_later(a, b): return b"),
    "All letters go through `send_mail`.",
  ],
  [editing("a.py", 'SYNC_MODE = "manual"', 'SYNC_MODE = "auto"'), 'Syncs are manual, by `SYNC_MODE = "manual"`.'],
  [moving("app/plans/page.tsx", "app/sprints/page.tsx"), "`app/plans/page.tsx` serves `/plans`."],
  [[{ "a/Menu.tsx": "1" }, { "a/Menu.tsx": null, "b/AppMenu.tsx": "2" }], "Parts:\n\n- `a/Menu.tsx` navigates"],
  [editing("a.py", "def add_tax(a): pass", "def levy(b, c): return c"), "Steps:\n\n- `add_tax` comes first"],
  [
    [{ "a/quiz.ts": filler("a") }, { "a/quiz.ts": null, "a/quiz-list.ts": filler("a"), "a/quiz-sum.ts": "1" }],
    "See `a/quiz.ts`.",
  ],
  [moving("docs/specs/a.md", "docs/archive/a.md"), "The last word is `docs/specs/a.md`."],
  [moving("docs/a.md", "docs/_archive-v1/a.md"), "The last word is `docs/a.md`."],
  [editing("a.py", "PLAN_FIRST = True", "PLAN_FIRST = False"), "- `PLAN_FIRST = True` — a plan precedes the code"],
  [
    editing(
      "package.json",
      ...["log", "check"].map((name) => `{\n"dependencies": {\n"web-kit-${name}": "1.0.0"\n}\n}`),
    ),
    "Logs go through `web-kit-log`.",
  ],
  [moving("web/kit/tab.tsx", "web/parts/tab.tsx"), "The path of `web/kit/tab.tsx` is unchanged."],
  [moving("docs/a.md", "docs/history/a.md"), "The last word is `docs/a.md`."],
  [moving("app/jobs/pull.py", "app/core/fetch.py"), "```\njobs\n└── pull.py\n```"],
  [
    [
      { "ci/a.yml": "1", "ci/b.yml": "2" },
      { "ci/a.yml": null, "ci/all.yml": "3" },
    ],
    "Jobs:\n\n- `ci/a.yml` ships",
  ],
  [editing("a.py", 'GUARD_MODE = "block"', 'GUARD_MODE = "log"'), "With `GUARD_MODE=block`, each such call fails."],
  [moving("api/mail/send.py", "jobs/post/send.py"), "```\napi/\n  mail/send.py\n```"],
  [[{ "calc/a.py": "1", "b.py": "2" }, { calc: null }], "In its folder:\n\n- `a.py` sums"],
  [
    [...moving("ui/edit.tsx", "ui/form.tsx"), { "ui/form.tsx": filler("b") }],
    "`ui/edit.tsx` strips the focus ring from every field, and gives none a label.",
  ],
  [
    [
      { "jobs/sync/__init__.py": "", "jobs/sync/run.py": "1" },
      { "jobs/sync": null, "core/__init__.py": "" },
    ],
    "It is in `jobs/sync/`.",
  ],
  [moving("stats/runs.csv", "stats/runs.deprecated.csv"), "The hook writes `stats/runs.csv`."],
  [moving("casks/app.rb", "formula/app.rb"), "The cask is `casks/app.rb`."],
  [[{ a: "1" }, { subject: "Add it (#12)" }], "PR #12 is open, not merged."],
  [moving("web/a/x.md", "docs/x.md"), "See [it](a/x.md) and `../a/x.md`."],
])("an edit that could leave the note false is not offered (%#)", async (commits, body) => {
  const { rows, after } = await repositoryOf(...commits).dream({ facts: body });
  expect([rows.length, after["facts.md"]]).toEqual([1, body]);
});

test("a row marks its words, and shows the commit's own lines", async () => {
  const { dream, ids } = repositoryOf(
    { "a.ts": "\nconst MAX_ROWS = 3;\n" },
    { "a.ts": "\nconst MAX_ROWS = 8;\n", subject: "Allow more" },
  );
  const [row] = (await dream({ facts: "\uFEFFLimits\r\n\r\nIt stops at `MAX_ROWS = 3`.\r\n" })).rows;
  expect(row.spans).toEqual([{ path: "facts.md", line: 3, column: 13, text: "MAX_ROWS = 3" }]);
  expect(row.evidence[0]).toMatchObject({
    commit: ids[1],
    subject: "Allow more",
    time: "2026-03-02T12:00:00.000Z",
    lines: [
      { sign: "-", path: "a.ts", line: 2, text: "const MAX_ROWS = 3;" },
      { sign: "+", path: "a.ts", line: 2, text: "const MAX_ROWS = 8;" },
    ],
  });
});

test("a moved folder is one row, which fixes every note and leaves nothing for the next dream", async () => {
  const names = ["tiles", "audio", "saves"];
  const at = (folder) => Object.fromEntries(names.map((name) => [`${folder}/${name}.md`, filler(name)]));
  const notes = (folder) => Object.fromEntries(names.map((name) => [name, `See \`${folder}/${name}.md\`.`]));
  const { dream } = repositoryOf(at(".claude/plans"), { ".claude/plans": null, ...at("docs/plans") });
  const { rows, after } = await dream(notes(".claude/plans"));
  expect(rows).toMatchObject([{ reason: expect.stringContaining("moved `.claude/plans/` to `docs/plans/`") }]);
  expect(names.map((name) => after[`${name}.md`])).toEqual(Object.values(notes("docs/plans")));
  expect((await dream(notes("docs/plans"))).rows).toEqual([]);
});

test("references are counted for each note and for the store", async () => {
  const { dream, ids } = repositoryOf({ "a/x.py": "def add_tax(): pass\n", "a/y.py": "1" }, { "a/y.py": null });
  const body = `\`add_tax\` is in \`a/x.py\` since ${ids[0]}.\n\nSee \`a/y.py\` and \`requests_cache\`.`;
  const { notes, references } = await dream({ facts: body });
  expect(notes).toMatchObject([{ references: { holding: 3, changed: 1, unknown: 1 } }]);
  expect(references).toMatchObject({ changed: 1, commit: ids[1] });
});

test("a commit that was reverted", async () => {
  const { git, ids, dream } = repositoryOf({ a: "1" }, { a: "2" });
  git("revert", "--no-edit", ids[1]);
  const { hints } = await dream({ facts: `The cure is ${ids[1]}.` });
  expect(hints).toMatchObject([{ reason: expect.stringContaining("reverted") }]);
});

test("a value that is a secret is neither offered nor stored", async () => {
  const { home, dream } = repositoryOf(...editing("a.py", 'API_TOKEN = "none"', `API_TOKEN = "${fakeToken()}"`));
  expect((await dream({ facts: '`API_TOKEN = "none"`' })).rows).toEqual([]);
  expect(JSON.stringify(readTree(home.dataDir))).not.toContain(fakeToken());
});

test("a tracked copy of the notes makes no reference hold", async () => {
  const { dream } = repositoryOf({ "mem/MEMORY.md": "x", "mem/facts.md": "Call `add_tax`." });
  expect((await dream({ facts: "Call `add_tax`." })).references).toMatchObject({ holding: 0, unknown: 1 });
});

test("a link to another note is no claim about a file of that name, unless no such note exists", async () => {
  const { dream } = repositoryOf(...moving("docs/setup.md", "manual/start.md"));
  const facts = "Read [the setup](setup.md) first.";
  const linked = await dream({ facts, setup: "Use two terminals." });
  expect([...linked.rows, ...linked.hints]).toEqual([]);
  expect((await dream({ facts })).hints).toHaveLength(1);
});

test("a bare name that the root once had is traced there, though a namesake went later", async () => {
  const { dream, ids } = repositoryOf({ "a.css": "1", "demo/a.css": "2" }, { "a.css": null }, { demo: null });
  expect((await dream({ facts: "Shared: `a.css`" })).rows).toMatchObject([{ evidence: [{ commit: ids[1] }, {}] }]);
});

test("a name in another namespace is not the project's", async () => {
  const rowsOf = async (body) =>
    (await repositoryOf(...editing("geo/a.rs", "pub struct MapUpdater {}", "")).dream({ facts: body })).rows;
  expect(await rowsOf("Port `upstream::MapUpdater`.")).toEqual([]);
  expect(await rowsOf("Port `geo::MapUpdater`.")).toHaveLength(1);
});

test("a folder that held only documents may just be empty, and one that held code is gone", async () => {
  const rowsOf = async (file) =>
    (await repositoryOf({ [file]: "1", a: "2" }, { work: null }).dream({ facts: "Save it in `work/next/`." })).rows;
  expect(await rowsOf("work/next/a.md")).toEqual([]);
  expect(await rowsOf("work/next/a.py")).toHaveLength(1);
});

test("the label of a link to another note is that note's name too", async () => {
  const { dream } = repositoryOf(...moving("docs/terms.md", "docs/words.md"));
  expect((await dream({ facts: "See [terms.md](terms.md).", terms: "A bolt is a ball." })).rows).toEqual([]);
});
