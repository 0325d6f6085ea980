import {
  appendFileSync,
  chmodSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storeDataDir } from "../storage/records";
import { readTree, writeFiles } from "../testing/scratch-home";
import { UNTIDY, untidyStore } from "../testing/tidy-store";
import { BACKUPS } from "./backups";
import { listRetired } from "./retired";

test("taking back a rename keeps the note when its old name has been taken", async () => {
  const { folder, history, write, restore, read } = await untidyStore();
  renameSync(join(folder, "watering.md"), join(folder, "barrel.md"));
  const [{ id }] = await history();
  write("watering.md", "Another note.\n");
  expect(await restore(id)).toMatchObject({ changed: [], conflicts: ["barrel.md", "watering.md"] });
  expect(read("barrel.md")).toBe(UNTIDY["watering.md"]);
});

test("taking back a restore keeps text in the index when its note cannot be made again", async () => {
  const { apply, restore, write, read } = await untidyStore();
  const restored = await restore((await apply()).backup);
  write("trays.md", "Another note.\n");
  await restore(restored.backup);
  expect(read("MEMORY.md")).toContain("- tray 219\n");
});

test("restoring twice adds nothing twice, and a later chmod stays", async () => {
  const { folder, history, write, restore, read } = await untidyStore({
    "a.md": "First.\n\nKeep.\n\nLast.\n",
    "b.md": "Old.\n",
  });
  write("a.md", "First.\n\nLast.\n");
  write("b.md", "New.\n");
  const [{ id }] = await history();
  appendFileSync(join(folder, "a.md"), "Later.\n");
  chmodSync(join(folder, "b.md"), 0o600);
  for (const _ of [1, 2]) await restore(id);
  expect([read("a.md"), read("b.md"), statSync(join(folder, "b.md")).mode & 0o777]).toEqual([
    "First.\n\nKeep.\n\nLast.\nLater.\n",
    "Old.\n",
    0o600,
  ]);
});

test("a note that could not be read for a while, one whose name is reused and a linked one all come back from Retired", async () => {
  const { folder, history, write, restore, read, workspace, store, home } = await untidyStore({
    "big.md": "Big.\n",
    "reused.md": "First use.\n",
  });
  symlinkSync(join(writeFiles(home.homeDir, { "real.md": "Linked.\n" }), "real.md"), join(folder, "linked.md"));
  truncateSync(join(folder, "big.md"), 2 ** 25);
  await history();
  for (const name of ["big.md", "reused.md", "linked.md"]) rmSync(join(folder, name));
  await history();
  write("reused.md", "Second use.\n");
  await history();
  const retired = listRetired(workspace, store, "");
  expect(retired.map(({ text }) => text)).toEqual(["Big.\n", "Linked.\n", "First use.\n"]);
  for (const { backup, path } of retired) await restore(backup, { only: [path] });
  expect(["big.md", "linked.md", "reused.md"].map(read)).toEqual(["Big.\n", "Linked.\n", "Second use.\n"]);
});

test("a store that has been moved, with a link left in its place, can still be restored", async () => {
  const { folder, apply, restore } = await untidyStore();
  const before = readTree(folder);
  const { backup } = await apply();
  renameSync(folder, `${folder}-moved`);
  symlinkSync(`${folder}-moved`, folder);
  await restore(backup);
  expect(readTree(`${folder}-moved`)).toEqual(before);
});

test("a damaged snapshot hides no later change, and a damaged journal says how to go on", async () => {
  const { folder, history, write, workspace, store, home } = await untidyStore();
  write("new.md", "New.\n");
  writeFileSync(
    join(workspace.dataDir, "snapshots", `${BACKUPS.find(workspace, (await history())[0].id).after}.json`),
    "",
  );
  writeFileSync(join(storeDataDir(workspace, store.id), "authors.json"), "");
  rmSync(join(folder, "lamps.md"));
  expect((await history())[0].changed).toContain("lamps.md");

  writeFileSync(join(storeDataDir(workspace, store.id), "journal.json"), "");
  const { status, stderr } = home.run("dream", "--memory", folder);
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/To go on with the store as it is, delete .*journal\.json/),
  ]);
});
