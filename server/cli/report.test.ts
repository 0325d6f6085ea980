import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findStores } from "../stores/find";
import { crowdedScenario, session } from "../testing/crowded";
import { scratchHome } from "../testing/harness";
import { withModel } from "../testing/model-harness";
import { readTree, writeFiles } from "../testing/scratch-home";
import { answerWell } from "../testing/seed-bank";
import { call } from "../testing/stand-in";
import { THREE_PROJECTS } from "../testing/three-projects";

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
  expect([first.length, ...first.slice(0, 2)]).toEqual([
    15,
    expect.stringMatching(/^Warning: The project is not a git repository/),
    "shed: 7 memory changes, 7 new rules, 1 mechanical repair, 3 on the watch list. No memory was changed.",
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

test("a rule for the user's CLAUDE.md is reported beside that file, with no word of an index or of --all", () => {
  const home = scratchHome();
  home.addHome(THREE_PROJECTS);
  writeFiles(home.homeDir, { "AGENTS.md": "# Mine\n" });
  symlinkSync(join(home.homeDir, "AGENTS.md"), join(home.claudeDir, "CLAUDE.md"));
  const { run } = home.json("dream", "all").dreams.at(-1);
  const { summary } = home.json("report", run, "--out", "r.md");
  expect(summary[0]).toContain("Your CLAUDE.md: 1 new rule.");
  expect(summary.join()).not.toMatch(/Index|--all/);
});

test("a rule that the projects share is reported though none of them has memory", () => {
  const home = scratchHome();
  const project = (name) => `== ${name} ==\n${session("{{DAY-2}}", "@user never use default exports")}`;
  home.addHome(["kiln", "loom", "mill"].map(project).join(""));
  for (const { memoryDir } of findStores(home.workspace)) rmSync(memoryDir, { recursive: true });
  home.run("dream", "all", "--report", "r.md");
  const report = readFileSync(join(home.homeDir, "r.md"), "utf8");
  expect([report.includes("[ ] approve"), home.json("report", "all").markdown]).toEqual([true, report]);
});

test("the report of an investigation has each row's stakes, what was refuted and what was not reached", async () => {
  const { dream, home, api, projectDir } = await withModel(() => ({ status: 401 }));
  const report = () => {
    home.run("report", "--project", projectDir, "--out", "r.md");
    return readFileSync(join(home.homeDir, "r.md"), "utf8");
  };
  await dream();
  expect(report()).toMatch(/### Not reached by Claude\n\n(?:- [\w-]+\.md\n){7}/);

  const ruling = (id) => ({ id, stands: !id.startsWith("expired"), why: "So I found." });
  api.respond = (prompt) =>
    prompt.job === "refute" ? call("rule_on", { rulings: prompt.proposals.map(ruling) }) : answerWell(prompt);
  await dream();
  const text = report();
  expect(text).toMatch(/If believed: A session would go wrong\.\n\n(?:- .*\n)+\nThe second reader: So I found\./);
  expect(text).toContain("Without this note: Claude would edit unasked.");
  expect(text).toContain("### Refuted by the second reader\n\n- “A title” (scanner.md): So I found.");
  expect(text).not.toContain("Not reached");
});
