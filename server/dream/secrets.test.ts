import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { note } from "@/lib/testing/memory";
import { scratchHome } from "../testing/harness";
import { proposing, withModel } from "../testing/model-harness";
import { repositoryOf } from "../testing/repository";
import { readTree } from "../testing/scratch-home";
import { change, edit, said } from "../testing/seed-bank";

const password = ["Otter", "Lane", "582", "!"].join("");
const token = ["ghp", "r7Tq2Vx9Lm4K".repeat(3)].join("_");

function scenarioOf(bodies, ...sessions) {
  const listed = Object.keys(bodies).map((name) => `- [Note](${name}.md) — about it\n`);
  return [
    `-- memory/MEMORY.md --\n${listed.join("")}`,
    ...Object.entries(bodies).map(([name, body]) => `-- memory/${name}.md --\n${note(name, body)}`),
    ...sessions.map((turns, day) => `-- session 2026-04-1${day}T09:00:00Z --\n${turns}\n`),
  ].join("");
}

function projectOf(scenario, home = scratchHome(), name = "app") {
  const { projectDir, memoryDir } = home.addProject(name, scenario);
  return {
    home,
    memoryDir,
    on: (...args) => home.json(...args, "--project", projectDir),
    read: (path) => readFileSync(join(memoryDir, path), "utf8"),
  };
}

const secretRows = ({ proposals, deferred, findings }) =>
  [...proposals, ...deferred, ...findings].filter(({ kind }) => kind === "secret");

/** The files below a folder that hold some words, in any case. */
const holders = (folder, words) =>
  Object.entries(readTree(folder))
    .filter(([path, { bytes }]) => `${path}${bytes}`.toLowerCase().includes(words.toLowerCase()))
    .map(([path]) => path);

test("a password that one note labels is masked in other notes, turns and projects, and after the fix too", () => {
  const bodies = { reports: `The password is ${password}.`, depot: `Sign in to the depot with \`${password}\`.` };
  const { home, on, read } = projectOf(scenarioOf(bodies, `@user try ${password} again`));
  const other = projectOf(
    scenarioOf({ dock: "The dock opens at six." }, `@user is it ${password} here?`),
    home,
    "dock",
  );
  expect(on("said").turns.map(({ text }) => text)).toEqual(["try [redacted] again"]);
  const dream = on("dream");
  expect(JSON.stringify(dream)).not.toContain("OtterLane");
  expect(secretRows(dream).map(({ notes }) => notes)).toEqual([["reports.md", "depot.md"]]);
  expect(holders(home.dataDir, "OtterLane582").filter((path) => !path.startsWith("blobs/"))).toEqual([]);
  home.json("apply", dream.run, "--only", secretRows(dream)[0].id);
  expect(read("depot.md")).toContain("with `<removed>`");
  rmSync(
    dirname(
      join(
        home.dataDir,
        holders(home.dataDir, "is it ").find((path) => path.startsWith("cache/")),
      ),
    ),
    {
      recursive: true,
    },
  );
  expect(other.on("said").turns.map(({ text }) => text)).toEqual(["is it [redacted] here?"]);
});

test("a password that a turn labels is masked in earlier and later turns, and found in a note", () => {
  const scenario = scenarioOf(
    { depot: `Sign in with ${password} at the gate.` },
    `@user try ${password}`,
    `@user the password is ${password}`,
  );
  const { home, on, memoryDir } = projectOf(scenario);
  on("said");
  const transcript = join(
    memoryDir,
    "..",
    readdirSync(dirname(memoryDir)).find((name) => name.endsWith(".jsonl")),
  );
  const record = JSON.parse(
    readFileSync(transcript, "utf8")
      .split("\n")
      .find((line) => line.includes(password)),
  );
  const later = {
    ...record,
    uuid: "later",
    timestamp: "2026-04-20T09:00:00.000Z",
    message: { role: "user", content: `still ${password}` },
  };
  appendFileSync(transcript, `${JSON.stringify(later)}\n`);
  expect(on("said").turns.map(({ text }) => text)).toEqual([
    "try [redacted]",
    "the password is [redacted]",
    "still [redacted]",
  ]);
  expect(holders(home.dataDir, "OtterLane582")).toEqual([]);
  const dream = on("dream");
  expect(secretRows(dream).map(({ notes }) => notes)).toEqual([["depot.md"]]);
  expect(JSON.stringify(dream)).not.toContain("OtterLane");
});

test("a password that is a plain word is masked only beside its label", () => {
  const { on } = projectOf(
    scenarioOf({ db: "Start it with POSTGRES_PASSWORD=postgres set." }, "@user restart postgres"),
  );
  on("dream");
  expect(on("said").turns.map(({ text }) => text)).toEqual(["restart postgres"]);
});

test("no reason quotes a part of a masked value", () => {
  const lock = (digits) => `The staging gate password is ${["dev", digits].join("!")}.`;
  const { on } = projectOf(
    scenarioOf({
      gate: lock(48213),
      "gate-staging": lock(77165),
      freeze: `The freeze lasts until password=${["dev", "2020-03-14"].join("!")}`,
    }),
  );
  const dream = on("dream", "--max-proposals", "0");
  expect(dream.notes).toHaveLength(3);
  expect(JSON.stringify(dream)).not.toMatch(/48213|77165|2020-03/);
});

test("a password that a commit changed is quoted neither as it was nor as it is", async () => {
  const [old, fresh] = ["Otter48213x", "Stoat77165y"].map((value) => `DB_PASSWORD = "${value}"`);
  const { dream } = repositoryOf({ "conf.py": `${old}\n` }, { "conf.py": `${fresh}\n` });
  const { after: _, ...result } = await dream({ db: `In \`conf.py\`, \`${old}\`.\n` });
  expect(secretRows(result)).toHaveLength(1);
  expect(JSON.stringify(result)).not.toMatch(/48213|77165/);
});

test("listing a note copies no part of its key into the index", () => {
  const key = ["sk", "ant", "api03", "mellow", "quartz9", "harbor7", "Tq2Vx9Lm4K"].join("-");
  const unlisted = {
    named: `---\nname: ${key}\ndescription: The billing account\n---\nIt is for billing.\n`,
    cut: `${"The mail relay is slow and ".repeat(36)}uses ${key}\n`,
    bare: `Use ${password} to open the relay's console.\n\n| Who | Password |\n|---|---|\n| ops | ${password} |\n`,
  };
  const more = Object.entries(unlisted).map(([name, text]) => `-- memory/${name}.md --\n${text}`);
  const { home, on, read } = projectOf(scenarioOf({ dock: "The dock opens at six." }) + more.join(""));
  const { run, proposals } = on("dream", "--max-proposals", "0");
  const listings = proposals.filter(({ kind, action }) => kind === "orphan" && action === "reindex");
  expect(listings.flatMap(({ notes }) => notes)).toHaveLength(3);
  home.json("apply", run, "--only", listings.map(({ id }) => id).join());
  expect(read("MEMORY.md").match(/\.md\)/g)).toHaveLength(4);
  expect(read("MEMORY.md")).not.toMatch(/mellow|quartz|OtterLane/i);
});

test("a name that holds a secret reaches no output or prompt, a model can still mend that note, and the fix renames it", async () => {
  const name = `deploy-${token}`;
  const bodies = { [name]: "Deploys run on Fridays.", ops: `See [[${name}]] before a release.` };
  const { home, api, projectDir, memoryDir, read } = await withModel(
    proposing(({ judges }) =>
      change({
        kind: "corrected",
        evidence: [said("deploys are not weekly, they run whenever a tag is pushed")],
        edits: [
          edit(
            judges.find((each) => each.startsWith("deploy-")),
            "passage",
            "whenever a tag is pushed",
            "on Fridays",
          ),
        ],
      }),
    ),
    scenarioOf(bodies, `@read ${name}.md\n@user deploys are not weekly, they run whenever a tag is pushed`),
  );
  const { stdout } = await home.finish("dream", "--project", projectDir, "--engine", "api", "--json");
  const dream = JSON.parse(stdout);
  const applied = home.json("apply", dream.run, "--all");
  const sent = JSON.stringify(api.requests.map(({ body }) => body));
  expect(stdout + JSON.stringify(applied) + sent).not.toMatch(/r7Tq2Vx9/i);
  expect(sent).toMatch(/deploy-\[redacted-\w{4}\]\.md/);

  expect(readdirSync(memoryDir).sort()).toEqual(["MEMORY.md", "deploy-removed.md", "ops.md"]);
  expect(holders(memoryDir, "r7Tq2Vx9")).toEqual([]);
  expect(read("deploy-removed.md")).toContain("whenever a tag is pushed");
  expect(read("MEMORY.md")).toContain("(deploy-removed.md)");
  expect(read("ops.md")).toContain("[[deploy-removed]]");

  const row = secretRows(dream).find(({ title }) => title.startsWith("Rename"));
  home.json("forget", dream.run, "--only", row.id);
  expect(holders(home.dataDir, "r7Tq2Vx9")).toEqual([]);
  expect(home.json("restore", applied.backup).conflicts).toEqual([]);
  const [restored] = readdirSync(memoryDir).filter((path) => path.startsWith("deploy-"));
  expect(restored).toMatch(/^deploy-ERASED_\w+\.md$/);
  expect(read("MEMORY.md")).toContain(`(${restored})`);
});

test("a proposal from elsewhere may name a note by its alias", () => {
  const { home, on } = projectOf(
    scenarioOf({ [`deploy-${token}`]: "Deploys run on Fridays." }, "@user deploys run nightly these days"),
  );
  const [id] = secretRows(on("dream"))[0].notes;
  const file = join(home.homeDir, "proposals.json");
  const evidence = [{ from: "user", quote: "deploys run nightly these days" }];
  const edits = [{ note: id, part: "passage", old: "on Fridays", new: "nightly" }];
  writeFileSync(
    file,
    JSON.stringify([{ kind: "corrected", notes: [id], evidence, reason: "You said so.", title: "Mend it", edits }]),
  );
  expect(on("propose", file).proposals.filter(({ origin }) => origin === "skill")).toMatchObject([{ notes: [id] }]);
});

test("after forget no byte of the data folder holds the secret, and dreams and backups still work", () => {
  const key = [
    "-----BEGIN PRIVATE",
    " KEY-----\n",
    "MIIq".repeat(12),
    "\n",
    "z8Kd".repeat(12),
    "\n-----END PRIVATE KEY-----",
  ].join("");
  const bodies = {
    reports: `Café: the password is ${password}\n\n${key}\n\nSee [the dock](reference_dock.md).`,
    dock: `The dock takes ${token}.`,
  };
  const { home, on, read, memoryDir } = projectOf(scenarioOf(bodies, `@user try x${password}x`));
  const dream = on("dream");
  const [ofDock, ofReports] = ["dock.md", "reports.md"].map(
    (path) => secretRows(dream).find(({ notes }) => notes[0] === path).id,
  );
  const before = read("reports.md");
  const applied = home.run("apply", dream.run, "--only", ofReports).stdout;
  expect(applied).toContain(`dreamproof forget ${dream.run} --only ${ofReports}`);
  const [history, fixed] = [on("history").backups, readTree(memoryDir)];

  expect(home.json("forget", dream.run, "--only", ofReports)).toEqual({ erased: 1, stillIn: [] });
  for (const words of ["OtterLane", "MIIqMIIq", "z8Kdz8Kd"]) expect(holders(home.dataDir, words)).toEqual([]);
  expect(holders(home.dataDir, token)).toHaveLength(1);
  expect(readTree(memoryDir)).toEqual(fixed);
  expect(home.json("forget", dream.run, "--only", ofReports).erased).toBe(0);

  // An edit that lies behind the secret in its file still finds its place.
  const link = [...dream.proposals, ...dream.deferred].find(({ kind }) => kind === "dead-link").id;
  expect(home.json("apply", dream.run, "--only", link).applied).toEqual([link]);
  expect(read("reports.md")).toContain("See [the dock](dock.md).");
  expect(
    on("history")
      .backups.slice(1)
      .map(({ id }) => id),
  ).toEqual(history.map(({ id }) => id));
  home.json("restore", history[0].id, "--exact");
  expect(read("reports.md").replace(/ERASED_\w+/g, "*")).toBe(
    before.replace(password, "*").replace(/(?:MIIq|z8Kd)+/g, "*"),
  );
  expect(secretRows(on("dream")).filter(({ notes }) => notes.includes("reports.md"))).toEqual([]);

  expect(home.json("forget", dream.run, "--only", ofDock).stillIn).toEqual(["dock.md"]);
  expect(home.run("forget", dream.run, "--only", link).status).toBe(2);
});

test("a secret that only conversations still hold is erased from the copy of a note that once had it", () => {
  const { home, on, memoryDir } = projectOf(scenarioOf({ dock: `The dock takes ${token}.` }, `@user ${token}`));
  on("dream");
  writeFileSync(join(memoryDir, "dock.md"), note("dock", "The dock takes a token."));
  const dream = on("dream");
  expect(home.json("forget", dream.run, "--only", secretRows(dream)[0].id).erased).toBe(1);
  expect(holders(home.dataDir, token)).toEqual([]);
});

test("a forgotten password stays masked in the transcripts that repeat it, even in a new index", () => {
  const { home, on } = projectOf(scenarioOf({ depot: `The password is ${password}` }, `@user try ${password} again`));
  const dream = on("dream");
  home.json("apply", dream.run, "--all");
  home.json("forget", dream.run, "--only", secretRows(dream)[0].id);
  rmSync(join(home.dataDir, "cache"), { recursive: true });
  expect(on("said").turns).toMatchObject([{ text: "try [redacted] again" }]);
  expect(holders(home.dataDir, "OtterLane")).toEqual([]);
});

test("the next command finishes a forget that was cut off", () => {
  const { home, on } = projectOf(scenarioOf({ dock: `The dock takes ${token}.` }));
  const { backup } = home.json("apply", on("dream").run, "--all");
  const pending = join(home.dataDir, "forgetting.json");
  writeFileSync(pending, JSON.stringify({ format: "forgetting", version: 1, values: [token] }));
  expect(home.json("restore", backup).changed).toEqual(["dock.md"]);
  expect([existsSync(pending), holders(home.dataDir, token)]).toEqual([false, []]);
});

test("the words of a deleted transcript leave the cache's bytes, and the others are still found", () => {
  const many = (word) =>
    Array.from({ length: 300 }, (_, at) => `@user the ${word} plan, part ${at} ${word}${at}`).join("\n");
  const { home, on } = projectOf(scenarioOf({ dock: "It opens at six." }, many("quincetree"), many("medlartree")));
  on("dream");
  expect(holders(home.dataDir, "quincetree")).not.toEqual([]);
  for (const path of holders(home.claudeDir, "quincetree")) rmSync(join(home.claudeDir, path));
  home.json("sync");
  expect(holders(home.dataDir, "quincetree")).toEqual([]);
  expect(on("search", "medlartree7 part").turns.length).toBeGreaterThan(0);
});
