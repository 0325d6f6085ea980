import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { slugOf } from "@/lib/memory/slug";
import { scratchHome } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";
import { scopeOf } from "../transcripts/ownership";
import { syncTranscripts } from "../transcripts/sync";
import { findSaid } from "../transcripts/turns";
import { findStores } from "./find";
import { storeOfProject, storesInScope } from "./target";

const NOTE = { "MEMORY.md": "- a fact\n" };
const slugDir = (home, path) => join(home.claudeDir, "projects", slugOf(path));

function addSession(home, cwd, text, ...more) {
  const records = [
    { type: "user", uuid: text, cwd, timestamp: "2026-04-01T09:00:00Z", message: { content: text } },
    ...more,
  ];
  writeFiles(slugDir(home, cwd), {
    [`${text}.jsonl`]: records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  });
}

test("finds project, shared and subagent memory, and names each by its real path", () => {
  const home = scratchHome();
  const [app, site] = [join(home.homeDir, "my_app.v2"), join(home.homeDir, "site")];
  writeFiles(join(slugDir(home, app), "memory"), NOTE);
  writeFiles(app, { ".claude/agent-memory/reviewer/MEMORY.md": "", ".claude/agent-memory-local/tester/MEMORY.md": "" });
  writeFiles(site, {
    ".claude/settings.local.json": '{"autoMemoryDirectory":"~/site-notes"}',
    ".claude/settings.json": '{"autoMemoryDirectory":"~/unused"}',
  });
  addSession(home, site, "hello");
  writeFiles(home.claudeDir, {
    "settings.json": '{"autoMemoryDirectory":"~/everything"}',
    "agent-memory/writer/MEMORY.md": "",
  });
  for (const folder of ["site-notes", "unused", "everything"]) writeFiles(join(home.homeDir, folder), NOTE);

  expect(findStores(home.workspace).map(({ name, kind, projectDir }) => [name, kind, projectDir])).toEqual([
    ["my_app.v2", "project", app],
    ["my_app.v2 / reviewer", "subagent", app],
    ["my_app.v2 / tester", "subagent", app],
    ["Shared memory", "shared", null],
    ["site", "project", site],
    ["writer", "subagent", null],
  ]);
  expect(storeOfProject(home.workspace, site).memoryDir).toBe(join(home.homeDir, "site-notes"));
  expect(storesInScope(home.workspace, "user").map(({ name }) => name)).toEqual(["Shared memory", "writer"]);
});

test("a deleted project is named from history.jsonl", () => {
  const home = scratchHome();
  writeFiles(join(slugDir(home, "/gone/my-app"), "memory"), NOTE);
  writeFiles(home.claudeDir, { "history.jsonl": '{"display":"hi","project":"/gone/my-app/src"}\n' });
  expect(findStores(home.workspace)).toMatchObject([{ name: "my-app", projectDir: "/gone/my-app" }]);
});

test("sessions in subfolders and worktrees are the project's evidence; a neighbour's and a nested repository's are not", async () => {
  const home = scratchHome();
  const at = (path) => join(home.homeDir, path);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], {
      cwd: at("my-app"),
      env: home.env,
      stdio: "ignore",
    });
  for (const folder of ["my-app/src", "my-app-two", "my/app"]) mkdirSync(at(folder), { recursive: true });
  git("init");
  git("commit", "--allow-empty", "-m", "Start");
  git("worktree", "add", at("hotfix"));
  git("worktree", "add", at("removed"));
  rmSync(at("removed"), { recursive: true });
  git("init", "vendor");
  const memoryDir = writeFiles(join(slugDir(home, at("my-app")), "memory"), NOTE);
  const loaded = {
    type: "attachment",
    attachment: { type: "instructions", files: [{ type: "AutoMem", path: join(memoryDir, "MEMORY.md") }] },
  };

  const sessions = {
    root: "my-app",
    subfolder: "my-app/src",
    worktree: "hotfix",
    own: "my-app/.claude/worktrees/x",
    neighbour: "my-app-two",
    nested: "my-app/vendor",
    twin: "my/app",
  };
  for (const [text, folder] of Object.entries(sessions)) addSession(home, at(folder), text);
  addSession(home, at("removed"), "removed", loaded);
  await syncTranscripts(home.workspace, () => {});

  const store = storeOfProject(home.workspace, at("hotfix"));
  expect(store).toMatchObject({ memoryDir, projectDir: at("my-app") });
  expect(
    findSaid(scopeOf(home.workspace, [store]), 0)
      .map(({ text }) => text)
      .sort(),
  ).toEqual(["own", "removed", "root", "subfolder", "worktree"]);
});
