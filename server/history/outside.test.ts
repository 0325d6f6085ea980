import { appendFileSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { headlineOf } from "@/lib/api/headline";
import { storeOfProject } from "../stores/target";
import { scratchHome } from "../testing/harness";
import { readTree } from "../testing/scratch-home";
import { UNTIDY, untidyStore } from "../testing/tidy-store";
import { hasExpired } from "../transcripts/evidence";
import { BACKUPS } from "./backups";
import { detailOf } from "./detail";
import { conflictsOf } from "./restore";
import { listRetired } from "./retired";
import { vanishedStores } from "./vanished";

const RECENTLY = () => new Date(Date.now() - 120_000).toISOString();

function projectStore() {
  const home = scratchHome();
  const project = home.addProject(
    "app",
    "-- memory/MEMORY.md --\n- [A](a.md)\n- [B](b.md)\n-- memory/a.md --\nApples keep.\n-- memory/b.md --\nBeets freeze.\n",
  );
  return { ...project, home, history: () => home.json("history", "--project", project.projectDir).backups };
}

test("a change by another program enters History with what it lost, and can be restored", async () => {
  const { folder, write, history, restore, workspace } = await untidyStore();
  const before = readTree(folder);
  expect(await history()).toEqual([]);
  rmSync(join(folder, "watering.md"));
  write("lamps.md", `${UNTIDY["lamps.md"]}They hum.\n`);
  const [entry, ...older] = await history();
  expect([entry, older]).toMatchObject([{ cause: "outside", by: "unknown", changed: ["lamps.md", "watering.md"] }, []]);
  expect(detailOf(workspace, BACKUPS.find(workspace, entry.id))).toMatchObject({
    losses: ["2140"],
    lostSentences: [{ file: "watering.md", text: "It holds 2140 litres." }],
    brokenLinks: expect.arrayContaining([{ file: "lamps.md", target: "watering" }]),
  });
  await restore(entry.id);
  expect(readTree(folder)).toEqual(before);
  expect((await history()).map(({ cause, isUndone }) => [cause, isUndone])).toEqual([
    ["restore", false],
    ["outside", true],
  ]);
});

test("dream, apply, restore and history each enter what has changed before they act", async () => {
  const { home, folder, dream, workspace, store } = await untidyStore();
  const causes = () => BACKUPS.ids(workspace, store.id).map((id) => BACKUPS.read(workspace, store.id, id).cause);
  const after = (...args) => {
    appendFileSync(join(folder, "other.md"), "A line.\n");
    const known = causes().length;
    return { ...home.json(...args), entered: causes().slice(0, -known).reverse() };
  };
  const { backup, entered } = after("apply", dream.run, "--all");
  expect(entered).toEqual(["outside", "apply"]);
  expect(after("restore", backup).entered).toEqual(["outside", "restore"]);
  for (const command of ["dream", "history"]) expect(after(command, "--memory", folder).entered).toEqual(["outside"]);
});

test("the session that wrote or removed a note is named, also once its transcript has gone", () => {
  const { home, memoryDir, history } = projectStore();
  history();
  const call = (tool, input) =>
    `-- session ${RECENTLY()} --\n@user go on\n@tool ${tool} ${JSON.stringify(input)}\n@result ok\n`;
  home.addProject("app", call("Write", { file_path: join(memoryDir, "a.md"), content: "Apples rot." }));
  writeFileSync(join(memoryDir, "a.md"), "Apples rot.\n");
  history();
  home.addProject("app", call("Bash", { command: `rm ${join(memoryDir, "b.md")}` }));
  rmSync(join(memoryDir, "b.md"));
  history();
  home.addProject(
    "app",
    call("Bash", { command: `cat ${join(memoryDir, "a.md")} > copy.txt; rm ${join(memoryDir, "extra.md")}` }).replace(
      /session \S+/,
      `session ${new Date(Date.now() - 60_000).toISOString()}`,
    ),
  );
  appendFileSync(join(memoryDir, "a.md"), "By hand.\n");
  const entries = history();
  expect(entries.map(({ by, sessions }) => [by, sessions.length])).toEqual([
    ["unknown", 0],
    ["claude", 1],
    ["claude", 1],
  ]);

  const [{ session, at }] = entries[2].sessions;
  expect(hasExpired(home.workspace, session, at)).toBe(false);
  for (const name of readdirSync(join(memoryDir, "..")))
    if (name.endsWith(".jsonl")) rmSync(join(memoryDir, "..", name));
  expect([hasExpired(home.workspace, session, at), history()]).toEqual([true, entries]);
});

test("a change is put down to the built-in dream only while its lock is fresh", () => {
  const { memoryDir, history } = projectStore();
  history();
  writeFileSync(join(memoryDir, ".consolidate-lock"), "1");
  rmSync(join(memoryDir, "a.md"));
  history();
  utimesSync(join(memoryDir, ".consolidate-lock"), new Date(2020, 0), new Date(2020, 0));
  rmSync(join(memoryDir, "b.md"));
  expect(history().map(({ by }) => by)).toEqual(["unknown", "built-in-dream"]);
});

test("a folder that was deleted whole stays listed, and comes back", () => {
  const { home, memoryDir, projectDir, history } = projectStore();
  const before = readTree(memoryDir);
  history();
  rmSync(memoryDir, { recursive: true });
  expect(vanishedStores(home.workspace)).toEqual([storeOfProject(home.workspace, projectDir)]);
  home.json("restore", history()[0].id);
  expect([readTree(memoryDir), vanishedStores(home.workspace)]).toEqual([before, []]);
});

test("retired notes are searchable, and one comes back alone with its index line", async () => {
  const { folder, apply, history, restore, read, workspace, store } = await untidyStore();
  await apply();
  rmSync(join(folder, "lamps.md"));
  renameSync(join(folder, "trays.md"), join(folder, "renamed.md"));
  await history();
  const retired = (query) => listRetired(workspace, store, query);
  expect(retired("")).toMatchObject([
    { path: "lamps.md", cause: "outside" },
    { path: "watering.md", mergedInto: "water.md" },
  ]);
  expect(retired("2140 LITRES").map(({ path }) => path)).toEqual(["watering.md"]);

  const merged = read("water.md");
  expect(await restore(retired("litres")[0].backup, { only: ["watering.md"] })).toMatchObject({
    changed: ["MEMORY.md", "watering.md"],
    conflicts: [],
  });
  expect([read("watering.md"), read("water.md"), retired("litres")]).toEqual([UNTIDY["watering.md"], merged, []]);
  expect(read("MEMORY.md")).toContain("- [Watering](watering.md)\n");
  expect((await history()).at(-1)).toMatchObject({ cause: "apply", isUndone: false });
});

test("a note that took in another's text is not restored without that one", async () => {
  const { apply, restore, read } = await untidyStore();
  const { backup } = await apply();
  await restore(backup, { only: ["water.md"] });
  expect([read("water.md"), read("watering.md")]).toEqual([UNTIDY["water.md"], UNTIDY["watering.md"]]);
  await expect(restore(backup, { only: ["../x.md"] })).rejects.toThrow("has no change to ../x.md");
});

test("a real conflict is shown against the backup, and one file can be overwritten", async () => {
  const { apply, restore, read, write, workspace } = await untidyStore();
  const { backup } = await apply();
  write("lamps.md", read("lamps.md").replace("dawn", "noon"));
  write("later.md", "Later.\n");
  await restore(backup);
  const conflicts = () => conflictsOf(workspace, BACKUPS.find(workspace, backup));
  expect(conflicts()).toMatchObject([
    { file: "lamps.md", patch: expect.stringMatching(/-Lamps run from noon.*\n\+Lamps run from dawn/) },
  ]);
  await restore(backup, { exact: true, only: ["lamps.md"] });
  expect([conflicts(), read("lamps.md"), read("later.md")]).toEqual([[], UNTIDY["lamps.md"], "Later.\n"]);
});

test.each([
  ["record", ({ id }) => ["stores", "*", "backups", `${id}.json`]],
  ["snapshot", ({ before }) => ["snapshots", `${before}.json`]],
])("a backup whose %s is damaged is refused by name, and hides no other", async (_, partsOf) => {
  const { apply, home, folder, history, workspace, store } = await untidyStore();
  const { backup } = await apply();
  const path = join(
    workspace.dataDir,
    ...partsOf(BACKUPS.find(workspace, backup)).map((part) => (part === "*" ? store.id : part)),
  );
  writeFileSync(path, "{");
  const before = readTree(folder);
  expect(home.json("restore", backup).error).toMatchObject({ code: "damaged", message: expect.stringContaining(path) });
  expect(readTree(folder)).toEqual(before);
  appendFileSync(join(folder, "lamps.md"), "More.\n");
  expect((await history()).map(({ id }) => id).slice(1)).toEqual([backup]);
});

test("of a change to several files, Claude is credited only with those that its session names", () => {
  const { home, memoryDir, history } = projectStore();
  history();
  home.addProject("app", `-- session ${RECENTLY()} --\n@user go on\n@write a.md\n`);
  for (const name of ["a.md", "b.md"]) appendFileSync(join(memoryDir, name), "More.\n");
  const [entry] = history();
  expect([headlineOf(entry), entry.sessions[0].files]).toEqual(["Claude and others changed 2 files", ["a.md"]]);
});
