import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { note } from "@/lib/testing/memory";
import { createScratchHome, writeFiles } from "../testing/scratch-home";

const PASSWORD = ["Zq8", "xv71Kd02mP"].join("");

function dreamt() {
  const home = createScratchHome();
  onTestFinished(home.remove);
  const folder = writeFiles(join(home.homeDir, "memory"), {
    "MEMORY.md": "- [Db](db.md) — the database\n",
    "db.md": note("db", `The reporting database has the password: ${PASSWORD}`),
    "login.md": note("login", `Log in with \`${PASSWORD}\`, see [[db]].`),
    "release.md": note("release", "Release 4.12.1 of 2026-03-02 went to host_alpha."),
  });
  const rows = () => {
    const { proposals, deferred, findings } = home.json("dream", "--memory", folder, "--max-proposals", "0");
    return [...proposals, ...deferred, ...findings];
  };
  const first = rows();
  const cacheDir = join(home.dataDir, "cache", "notes");
  return { home, folder, rows, first, cache: join(cacheDir, readdirSync(cacheDir)[0]) };
}

function lossesOf(rows, path) {
  return rows.flatMap((row) => row.parts ?? row).find(({ action, notes }) => action === "delete" && notes[0] === path)
    .losses;
}

test("a dream is the same with what the last one kept, with that damaged, and without it", () => {
  const { rows, first, cache } = dreamt();
  expect(lossesOf(first, "release.md")).toEqual(expect.arrayContaining(["4.12.1", "2026-03-02", "host_alpha"]));
  expect(rows()).toEqual(first);
  writeFileSync(cache, readFileSync(cache, "utf8").replace(/(?<=\[)\d+/g, "0"));
  expect(rows()).toEqual(first);
  rmSync(cache);
  expect(rows()).toEqual(first);
});

test("a note that has changed is read again", () => {
  const { folder, rows } = dreamt();
  writeFiles(folder, { "release.md": note("release", "Release 4.12.1 of 2026-03-02 went to host_gamma too.") });
  expect(lossesOf(rows(), "release.md")).toContain("host_gamma");
});

test("other commands answer the same with what a dream kept, also of a note that has changed since", () => {
  const { home, folder, cache } = dreamt();
  writeFiles(folder, { "release.md": note("release", `Release with \`${PASSWORD}\`, see [[gone]].`) });
  const answers = () => [home.json("check", "--memory", folder), home.run("report", "--memory", folder).stdout];
  const recalled = answers();
  expect(JSON.stringify(recalled)).toContain("gone");
  expect(JSON.stringify(recalled)).not.toContain(PASSWORD);
  rmSync(cache);
  expect(answers()).toEqual(recalled);
});

test("no word of a note is kept, so no secret either", () => {
  const kept = readFileSync(dreamt().cache, "utf8");
  expect(kept).toMatch(/"details":\[[[\d]/);
  for (const word of [PASSWORD, "host_alpha", "4.12.1"]) expect(kept).not.toContain(word);
});
