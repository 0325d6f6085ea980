import { expect, test } from "vitest";
import { conversationsOf, fakeToken, memoryOf, note } from "@/lib/testing/memory";
import { rowsFor } from "./graduate";
import { findPatterns } from "./patterns";
import { findStalled } from "./stalled";

const NOW = "2026-04-20T12:00:00Z";
const NO_PAST = { earlier: [], markOf: () => undefined };

function project(name, { said = [], notes, instructions, errors = [] }) {
  const conversations = conversationsOf([said].flat(), { session: name });
  const failures = errors.map((text, at) => {
    const turn = { session: `${name}${at}`, uuid: `e${at}`, time: "2026-04-10T09:00:00Z" };
    return { failure: { ...turn, speaker: "tool", text } };
  });
  return {
    name,
    store: name,
    conversations: { ...conversations, failures },
    memory: notes ? memoryOf(notes) : null,
    notesAt: `~/${name}`,
    instructions: instructions ? [{ path: `~/${name}/CLAUDE.md`, text: instructions }] : [],
    logs: [],
  };
}

/** Each entry is one project: what was said in it, or all that it has. */
function allProjectsOf(entries, more = {}) {
  const projects = entries.map((entry, at) =>
    project("abcdef"[at], typeof entry === "string" || Array.isArray(entry) ? { said: entry } : entry),
  );
  return { projects, everywhere: [], logs: [], trackers: [], now: NOW, ...more };
}

const patternsOf = (entries, more) => findPatterns(allProjectsOf(entries, more), NO_PAST, 0);
const rulesOf = (entries, more) => patternsOf(entries, more).flatMap(({ rule, mark }) => (rule && !mark ? rule : []));
const feedback = (body) => ({ notes: { "rule.md": note("rule", body, "type: feedback") } });

test.each([
  [
    [
      "never put emojis in commit messages",
      "no emojis in the commit message please",
      "again: stop adding emojis to commit messages",
    ],
    /emojis in commit messages/,
  ],
  [["always use pnpm", "use pnpm, not npm", "please use pnpm instead of yarn"], /^Always use pnpm\.$/],
  [
    ["Never add Co-Authored-By lines", "no Co-Authored-By trailer please", "stop with the co-authored-by footer"],
    /Co-Authored-By/,
  ],
  [
    [
      "always ask before deleting files, I lost work once",
      "you must ask before you delete files because they are not tracked",
      feedback("Ask before deleting files."),
    ],
    /sk before deleting files\.$/,
  ],
  [
    [
      "I prefer short pull request descriptions",
      "keep pull request descriptions short please",
      feedback("The user wants short pull request descriptions."),
    ],
    /^I prefer short/,
  ],
  [
    [
      "nunca uses abreviaturas en los nombres de variables",
      "no uses abreviaturas en nombres de variables",
      "por favor, nunca abreviaturas en los nombres de las variables",
    ],
    /abreviaturas/,
  ],
])("one preference in three projects is offered: %j", (entries, rule) => {
  expect(rulesOf(entries)).toEqual([expect.stringMatching(rule)]);
  expect(patternsOf(entries)).toMatchObject([
    { standing: "graduation-candidate", projects: ["a", "b", "c"], mentions: 3 },
  ]);
});

test.each([
  [
    "three values",
    [
      "always write commit messages in English",
      "always write commit messages in Spanish",
      "always write commit messages in German",
    ],
  ],
  [
    "one word apart",
    [
      "never run the seeds without asking me first",
      "never run the migrations without asking me first",
      "never run the backfill without asking me first",
    ],
  ],
  [
    "one opposite",
    [
      "never squash the commits of a branch",
      "always squash the commits of a branch",
      "never squash the commits of a branch",
    ],
  ],
  [
    "a dislike",
    [
      "always use emojis in changelog headings",
      "always use emojis in changelog headings",
      "I hate emojis in changelog headings",
    ],
  ],
  [
    "different numbers",
    ["always wrap lines at 80 columns", "always wrap lines at 100 columns", "always wrap lines at 120 columns"],
  ],
  ["everyday requests", Array(3).fill("please run the tests and fix the lint errors")],
  ["steering", Array(3).fill("don't touch the lockfile yet")],
  ["bans for one task", Array(3).fill("don't edit the schema, just explain the diff")],
  ["symptoms", Array(3).fill("the watcher never stops after a rebuild")],
  [
    "one project each",
    [
      "in this repo always use tabs for indentation",
      "always use tabs for indentation here",
      "always use tabs for indentation",
    ],
  ],
  ["Claude's words", Array(3).fill("Claude: I will never use emojis in commit messages")],
  ["one project, three times", [Array(3).fill("never use emojis in commit messages")]],
  ["cloned instruction files", Array(3).fill({ instructions: "- Never use emojis in commit messages." })],
  [
    "a narrower opposite in a fourth",
    [...Array(3).fill("never squash commits"), "always squash commits when merging a branch"],
  ],
  ["personal data", Array(3).fill("always send the weekly report to lead@corp.example")],
  ["a secret", Array(3).fill(`always publish the package with ${fakeToken()}`)],
  [
    "an opposite in a fourth",
    [...Array(3).fill("always add docstrings to private helpers"), "never add docstrings to private helpers"],
  ],
])("no rule is offered for %s", (_, entries) => {
  expect(rulesOf(entries)).toEqual([]);
  expect(JSON.stringify(patternsOf(entries))).not.toContain(fakeToken());
});

test.each([
  ['never write "made by a robot" in a changelog', 'Never write "made by a robot" in a changelog.'],
  ['always sign letters with "yours as ever"', 'Always sign letters with "yours as ever".'],
  ["never commit .envrc files", "Never commit .envrc files."],
  ["never stage with git add .", "Never stage with git add ."],
  ["never say please in error messages, thanks", "Never say please in error messages."],
  ["**always** glob sources as src/**/*.ts 🙏", "Always glob sources as src/**/*.ts."],
  ["argh, for the third time, don't reorder imports!!", "Don't reorder imports."],
  ["fine. from now on use tabs for indentation", "Use tabs for indentation."],
  ["in tests, never mock the clock", "In tests, never mock the clock."],
])("the rule keeps its inside and loses what stands around it: %s", (said, rule) => {
  expect(rulesOf([said, said, said])).toEqual([rule]);
});

test.each([
  "you never update the changelog",
  "you keep adding emojis to headings",
  "I never asked for a refactor",
  "you should never have deleted the lockfile",
  "the modal is always empty after login",
  "every time I reload the sidebar flickers",
  "I like the new layout",
  "I prefer option B",
  "never mind the warning",
  "don't forget to bump the version",
  "always put them in the fixtures folder",
  "always follow the house rules:",
  feedback("The user is a senior backend engineer."),
  feedback("Every service must have:\n\n- a health check"),
  feedback("See [[testing]] for details on mocks."),
])("a complaint, a remark or half a rule is no preference, however often it comes: %j", (said) => {
  expect(patternsOf([said, said, said])).toEqual([]);
});

test.each([
  ["always use small, focused commits", "always use small, pure functions", "always use small, square icons"],
  ["always update the changelog", "please update the changelog", "update the changelog please"],
  ["always test before you commit", "always commit before you test", "please test and commit"],
  [
    "always git push after committing",
    "always sign git tags with the hardware key",
    "always read the git log for commit and push hooks of vendored modules",
  ],
  ["Rule: sort the imports.", "Rule: pin the versions.", "Rule: squash the fixups."].map(feedback),
])("words in common are no preference in common: %j", (...entries) => {
  expect(rulesOf(entries)).toEqual([]);
});

test.each([
  ["never add a gem without asking me", "always ask before adding gems", "ask me before you add a gem"],
  ["always run the tests before committing", "never commit without running the tests", "run tests before each commit"],
  ["always keep replies brief", "I prefer short answers", "keep your responses concise"],
  ["always use fetch instead of axios", "use fetch, not axios", "I prefer fetch over axios"],
  ["always store prices in cents", "prices must be in cents", "use cents for all prices"],
  ["never push directly to main", "don't push to master", "do not push straight to the main branch"],
])("one preference in different words is offered, and is no conflict: %j", (...entries) => {
  expect(patternsOf(entries)).toMatchObject([{ standing: "graduation-candidate", projects: ["a", "b", "c"] }]);
});

test("one word in common is no opposite", () => {
  expect(rulesOf([...Array(3).fill("never use semicolons"), "always quote semicolons in exported tables"])).toEqual([
    "Never use semicolons.",
  ]);
});

test("two projects make a watch, and what the user's CLAUDE.md holds is marked", () => {
  const said = "never use default exports";
  expect(patternsOf([`fine. and ${said}, they hide typos`, `also ${said} for anything`])).toMatchObject([
    { standing: "watch", projects: ["a", "b"] },
  ]);
  const everywhere = [{ path: "~/.claude/CLAUDE.md", text: "# Me\n- No default exports.\n" }];
  expect(patternsOf([said, said, said], { everywhere })).toMatchObject([{ mark: { as: "written", at: { line: 2 } } }]);
});

test.each([
  [feedback("Always write commit messages in English."), feedback("Write commit messages in Spanish.")],
  [{ instructions: "- Always indent with tabs." }, "always indent with spaces"],
  ["never mock the database in integration tests", feedback("Always mock the database in integration tests.")],
  ["never squash commits; keep the history", "always squash commits"],
  [{ instructions: "- Never rebase feature branches." }, { instructions: "- Always rebase feature branches." }],
  ["always wrap lines at 80 columns", "always wrap lines at 120 columns"],
  ["always use pnpm, never npm", "always use npm, never pnpm"],
])("rules that conflict between projects are an insight: %j", (...entries) => {
  expect(patternsOf(entries)).toMatchObject([{ kind: "conflict", standing: "insight", projects: ["a", "b"] }]);
});

test.each([
  ["always run the linter before a commit", "always run the formatter before a commit"],
  ["always start the dev server on port 3000", "always start the dev server on port 8080"],
  ["always write error messages in English", "always answer me in German"],
  ["always indent Makefiles with tabs", "always indent YAML with spaces"],
  ["never commit secrets", "always scan commits for secrets"],
  ["never mock the clock in browser tests", "always mock the clock in unit tests"],
  ["never commit .env files", "always commit .env.example files"],
  ["never merge without a review", "always merge your own reviews"],
  ["never ignore type errors", "always fix type errors"],
  ["always use snake_case for column names", "always use kebab-case for file names"],
  [{ instructions: "- Never edit generated files." }, { instructions: "- Generated files live in gen/." }],
  [{ instructions: "- The API does not need a token." }, { instructions: "- The API needs a token." }],
  [{ instructions: "- Use single quotes." }, { instructions: "- Use double quotes." }],
  ["never deploy on Fridays", "always deploy from the release branch"],
  ["never upload keys, dumps, or logs", "never upload logs, keys, or dumps"],
  [
    "never push directly to main - always use a feature branch",
    "Branching: always branch from main - never commit directly",
  ],
  ["never start the dev server on port 3000", "always start the dev server on port 8080"],
  [
    { instructions: "- Install packages with npm." },
    { instructions: "- Install packages with pnpm; never edit the lockfile." },
  ],
  [{ instructions: "- Never edit generated files." }, { instructions: "## Don't\n- Edit generated files." }],
  ["never run a worker", "always run the worker directive"],
])("rules that can both be kept are no conflict: %j", (...entries) => {
  expect(patternsOf(entries)).toEqual([]);
});

test("a blocker is the same fault of the machine, or the same wait, in several projects", () => {
  const daemon = (socket) =>
    `Exit code 1\nCannot connect to the Docker daemon at ${socket}. Is the docker daemon running?`;
  const own = ["Exit code 1\nnpm ERR! code ELIFECYCLE", "AssertionError: expected 'token expired' to be null"];
  const found = patternsOf([
    {
      errors: [daemon("/var/run/docker.sock"), "bash: jq: command not found", ...own],
      said: "we're blocked on the security review from the platform team",
    },
    {
      errors: [daemon("/run/user/1000/docker.sock"), "bash: yq: command not found", ...own],
      said: "still waiting for the security review, so do the docs",
    },
    { said: "we are no longer blocked on the security review" },
    {
      notes: {
        "queue.md": note(
          "queue",
          "Jobs run in order.\n\nA job waiting on the security review holds no lock.",
          "modified: 2026-04-10",
        ),
      },
    },
  ]);
  expect(found.map(({ kind, theme, projects }) => [kind, theme.slice(0, 27), projects.join("")])).toEqual([
    ["blocker", "Cannot connect to the Docke", "ab"],
    ["blocker", "Waiting on the security rev", "ab"],
  ]);
  expect(patternsOf([{ errors: [daemon("/a")] }, { errors: [daemon("/a")] }], { now: "2026-06-01T00:00:00Z" })).toEqual(
    [],
  );
});

test.each([
  ["the test hangs waiting for the cache connection", "the worker is waiting for a cache connection"],
  ["dim the list while waiting for search results", "show a hint when waiting for search results"],
  ["the request is blocked by the content policy", "fetch gets blocked by the content policy"],
  ["I'm waiting for your final answer", "still waiting for your final answer"],
  ["we're blocked on the billing API key", "still waiting for the maps API key"],
  ["we're blocked on the staging database password", "the staging database is still slow"],
])("waits that share only words are no blocker: %j", (...entries) => {
  expect(patternsOf(entries)).toEqual([]);
});

test("a wait counts when it is told of vaguely, and no more once it is over", () => {
  const waits = ["we're blocked on the export licence", "nothing ships until the export licence is granted"];
  expect(patternsOf(waits)).toMatchObject([{ kind: "blocker", projects: ["a", "b"] }]);
  expect(patternsOf([[waits[0], "the export licence came through"], waits[1]])).toEqual([]);
});

test("the cap defers the rest, and a pattern keeps its id and its age as it grows", () => {
  const said = [
    "never use default exports",
    "always sort imports alphabetically",
    "never abbreviate variable names",
    "always pin dependency versions",
  ];
  const first = findPatterns(allProjectsOf([said, said, said.slice(1)]), NO_PAST, 3);
  expect(first.map(({ isDeferred, standing }) => [isDeferred, standing]).at(-1)).toEqual([true, "watch"]);
  expect(first.filter(({ isDeferred }) => isDeferred)).toHaveLength(1);

  const grown = allProjectsOf(
    [
      ["never use default exports in modules"],
      ["never use default exports in modules"],
      ["never use default exports in modules"],
    ],
    { now: "2026-05-01T00:00:00Z" },
  );
  const rejected = { earlier: first, markOf: (id) => (id === first[3].id ? { as: "rejected" } : undefined) };
  expect(findPatterns(grown, rejected, 3)).toMatchObject([{ id: first[3].id, since: NOW, mark: { as: "rejected" } }]);
});

test("a stalled project is 70% done and untouched for three weeks, by its tracker and by its sessions", () => {
  const rows = [
    "kiln | 70% | 2026-03-30",
    "loom | 69% | 2026-01-01",
    "mill | 95% | 2026-03-31",
    "a | 90% | 2026-01-01",
    "oven | 100% | 2026-01-01",
  ];
  const trackers = [
    {
      path: "~/plans.md",
      mtimeMs: Date.parse(NOW),
      text: `| Project | Progress | Updated |\n|-|-|-|\n${rows.map((row) => `| ${row} |`).join("\n")}`,
    },
  ];
  expect(findStalled(allProjectsOf(["carry on with the export"], { trackers }))).toMatchObject([
    { name: "kiln", idleDays: 21, evidence: { line: 3 } },
  ]);
});

test.each(["`/release`", "/release", "`release`"])(
  "a rule about %s is backed only where that very name is said",
  (name) => {
    const rule = feedback(`Always run ${name} before merging.`);
    const projectsWith = (other) => patternsOf([rule, feedback(other)]).map(({ projects }) => projects);
    expect(projectsWith("Always run release before merging a branch.")).toEqual([["a", "b"]]);
    expect(projectsWith("Before releasing a lock, always run the merged checks.")).toEqual([]);
  },
);

test("a pattern's theme does not run into its reason", () => {
  const offers = patternsOf(Array(2).fill("we are blocked on the vendor sandbox account"));
  const { findings } = rowsFor(offers, "CLAUDE.md", { memory: memoryOf({}), project: null, turnsAt: () => [] });
  expect(findings[0].reason).toContain("sandbox account. This held up 2 projects");
});

test.each([
  ["always run the linter before you commit", "always run the linter after you commit"],
  ["always run the linter before you commit", "after every commit, always run the linter"],
  ["always run the linter before you commit", "always run the linter after each git commit"],
  ["always run the linter before you commit", "always run the linter once you have committed"],
  ["always run the linter before you commit", "always run the linter following a commit"],
  ["always run the linter before you commit", "always commit, and run the linter afterwards"],
  ["always run the linter before you commit", "always commit first, then run the linter"],
  ["always turn telemetry off in generated configs", "always turn telemetry on in generated configs"],
  ["always build docker images with the cache", "always build docker images without the cache"],
  ["always put the docstring above the decorator", "always put the decorator above the docstring"],
  ["always merge from upstream into the fork", "always merge from the fork into upstream"],
  ["führe immer den Linter vor dem Commit aus", "führe immer den Linter nach dem Commit aus"],
])("%s is not backed by: %s", (rule, turned) => {
  expect(rulesOf([rule, rule, rule])).toHaveLength(1);
  expect(patternsOf([rule, rule, turned])).toMatchObject([{ standing: "watch", projects: ["a", "b"] }]);
});

test.each(["before you commit, always run the linter", "always run the linter first, then commit"])(
  "a rule is backed by the same order in other words: %s",
  (other) => {
    const rule = "always run the linter before you commit";
    expect(rulesOf([rule, rule, other])).toHaveLength(1);
  },
);
