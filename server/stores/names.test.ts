import { expect, test } from "vitest";
import { nameOf, shortenSlug, withUniqueNames } from "./names";

/** Each store is a kind, a memory folder and a project. */
function namesOf(...places) {
  const stores = places.map(([kind, memoryDir, projectDir = null]) => ({ kind, memoryDir, projectDir }));
  return withUniqueNames(stores.map((store) => ({ ...store, name: nameOf(store) }))).map(({ name }) => name);
}

test("projects of one name show as many folders as it takes to tell each apart", () => {
  const projects = ["/a/north/mill", "/b/north/mill", "C:\\south\\mill", "/a/kiln", "/mill"];
  expect(namesOf(...projects.map((path, at) => ["project", `/slugs/${at}/memory`, path]))).toEqual([
    "a/north/mill",
    "b/north/mill",
    "south/mill",
    "kiln",
    "mill",
  ]);
});

test("added folders, subagents and two stores of one project are told apart too", () => {
  expect(
    namesOf(
      ["folder", "/home/notes"],
      ["folder", "/team/notes/memory"],
      ["project", "/slugs/kiln/memory", "/kiln"],
      ["folder", "/kiln/wiki", "/kiln"],
      ["subagent", "/kiln/.claude/agent-memory/critic", "/kiln"],
      ["subagent", "/kiln/.claude/agent-memory-local/critic", "/kiln"],
    ),
  ).toEqual([
    "home/notes",
    "team/notes",
    "kiln (memory)",
    "kiln (wiki)",
    "kiln / critic (agent-memory/critic)",
    "kiln / critic (agent-memory-local/critic)",
  ]);
});

test.each([
  ["-home-me-src-loom", "/home/me", "src-loom"],
  ["-home-mel-loom", "/home/me", "home-mel-loom"],
  ["D--src-loom", "C:\\Users\\me", "src-loom"],
  ["-", "/home/me", "-"],
])("the slug %s is shortened", (slug, home, name) => {
  expect(shortenSlug(slug, home)).toBe(name);
});
