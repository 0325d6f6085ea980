import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storeOfProject } from "../stores/target";
import { scratchHome } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";
import { draftEdit, readInstructions } from "./own-edits";

test("an instruction file that links out of the project is neither read nor edited", () => {
  const { workspace, homeDir, addProject } = scratchHome();
  const { projectDir } = addProject("app", "-- project/AGENTS.md --\ninside\n");
  writeFiles(homeDir, { "away/private.md": "outside" });
  mkdirSync(join(projectDir, ".claude"));
  symlinkSync("AGENTS.md", join(projectDir, "CLAUDE.md"));
  symlinkSync("../away/private.md", join(projectDir, "CLAUDE.local.md"));
  symlinkSync("../../away", join(projectDir, ".claude/rules"));
  const store = storeOfProject(workspace, projectDir);
  expect(readInstructions(workspace, store, "CLAUDE.md")).toBe("inside\n");
  for (const file of ["CLAUDE.local.md", ".claude/rules/private.md"]) {
    const edit = { change: "instructions", file, from: "outside", text: "changed" };
    expect(() => readInstructions(workspace, store, file)).toThrow("leads out");
    expect(() => draftEdit(workspace, store, edit)).toThrow("leads out");
  }
});

test("an instruction file that is a link to nothing is called that, and only an absent one missing", () => {
  const { workspace, addProject } = scratchHome();
  const { projectDir } = addProject("app", "-- project/README.md --\nApp\n");
  symlinkSync("AGENTS.md", join(projectDir, "CLAUDE.md"));
  const store = storeOfProject(workspace, projectDir);
  const edit = { change: "instructions", file: "CLAUDE.md", from: "", text: "Use tabs." };
  const message = "CLAUDE.md is a link to AGENTS.md, which leads nowhere";
  expect(() => readInstructions(workspace, store, "CLAUDE.md")).toThrow(message);
  expect(() => draftEdit(workspace, store, edit)).toThrow(message);
  expect(() => readInstructions(workspace, store, "CLAUDE.local.md")).toThrow("is missing");
});
