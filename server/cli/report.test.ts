import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { crowdedScenario } from "../testing/crowded";
import { scratchHome } from "../testing/harness";
import { readTree, writeFiles } from "../testing/scratch-home";

function tick(home, ids) {
  const file = join(home.homeDir, "r.md");
  const mark = (line) => (ids.some((id) => line.includes(`${id}\``)) ? line.replace("[ ]", "[x]") : line);
  writeFileSync(file, readFileSync(file, "utf8").split("\n").map(mark).join("\r\n"));
}

test("a dream prints at most 15 lines, and one when it has no news", () => {
  const home = scratchHome();
  home.addProject("shed", crowdedScenario());
  const lines = () => home.run("dream", "all").stdout.trimEnd().split("\n");
  const first = lines();
  expect([first.length, first[0]]).toEqual([
    15,
    "shed: 7 memory changes, 7 new rules, 3 mechanical repairs, 3 on the watch list. No memory was changed.",
  ]);
  expect(lines()).toEqual([expect.stringContaining("nothing new since the last dream")]);
});

test("apply takes what is ticked in a report, from the watch list too, and takes it once", () => {
  const home = scratchHome();
  const { projectDir, memoryDir } = home.addProject("shed", crowdedScenario());
  const before = readTree(memoryDir);
  const { deferred } = home.json("dream", "--project", projectDir, "--report", "r.md");
  expect(home.run("apply", "r.md")).toMatchObject({ status: 0, stdout: expect.stringContaining("No box is ticked") });
  expect(readTree(memoryDir)).toEqual(before);

  const [{ id, notes }] = deferred;
  tick(home, [id]);
  expect(home.json("apply", "r.md")).toMatchObject({ applied: [id], changed: notes, skipped: [] });
  expect(home.json("apply", "--report", "r.md")).toMatchObject({ backup: null, skipped: [{ id }] });
});

test("a report of several stores applies to each, and to none if one of its dreams is unknown", () => {
  const home = scratchHome();
  for (const name of ["barn", "shed"]) home.addProject(name, crowdedScenario({ changes: 1, rules: 0, orphans: 0 }));
  const { dreams } = home.json("dream", "all");
  home.run("report", "all", "--out", "r.md");
  tick(home, [dreams[0].proposals[0].id]);
  const unknown = readFileSync(join(home.homeDir, "r.md"), "utf8").replaceAll(dreams[1].run, "20200101T000000000-0000");
  writeFiles(home.homeDir, { "unknown.md": unknown });
  expect(home.json("apply", "unknown.md").error.message).toContain("There is no dream 20200101T000000000-0000");
  expect(home.json("apply", "r.md").applies).toMatchObject(dreams.map(({ run }) => ({ run, changed: ["anvil.md"] })));
});

test("a report overwrites nothing but a report, and never lands in a memory folder", () => {
  const home = scratchHome();
  const { projectDir, memoryDir } = home.addProject("shed", crowdedScenario({ changes: 1, rules: 0 }));
  writeFiles(home.homeDir, { "mine.md": "My own words" });
  const refusal = (file) => home.json("dream", "--project", projectDir, "--report", file).error.message;
  expect(refusal("mine.md")).toContain("is not a report");
  expect(refusal(join(memoryDir, "report.md"))).toContain("would become a note");
  expect(home.json("apply", "gone.md").error.message).toContain("there is no such file");
});
