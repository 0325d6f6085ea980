import { expect, test } from "vitest";
import { memoryOf, note } from "../testing/memory";
import { indexesOf, listingOf } from "./listing";

const listing = (index, more = {}) =>
  listingOf(memoryOf({ "MEMORY.md": index, "my deploy.md": note("shipping", "Text"), ...more }), "my deploy.md");

test.each([
  "- [Deploy](my%20deploy.md) — hook",
  "* [Deploy](./my deploy.md#steps): hook",
  '- [Deploy](<my deploy.md> "title")',
  "- [`Deploy`](MY%20DEPLOY.md)",
  "| Deploy | [here](my%20deploy.md) |",
  "For releases see [[My_Deploy|the steps]].",
  "- [[shipping]]",
  "See `memory/my deploy.md`.",
  "Notes: `my deploy`",
  "- [Deploy](/home/dev/.claude/projects/-app/memory/my%20deploy.md)",
  "[deploy]: my%20deploy.md",
])("a note is listed by: %s", (line) => {
  expect(listing(line)).toBe("loaded");
});

test.each(["```\n[Deploy](my%20deploy.md)\n```", "<!-- [Deploy](my%20deploy.md) -->", "We talked about my deploy."])(
  "a note is not listed by: %s",
  (text) => {
    expect(listing(text)).toBe("unlisted");
  },
);

test("a second-level index lists notes, and an ordinary note does not", () => {
  expect(listing("- [Old](archive-index.md)", { "archive-index.md": "- [Deploy](my%20deploy.md)" })).toBe(
    "second-level",
  );
  expect(listing("- [Other](other.md)", { "other.md": "A fact.\n\nSee [[shipping]]." })).toBe("unlisted");
});

test("a note listed past the limit is below the cut", () => {
  expect(listing(`${"- filler\n".repeat(200)}- [[shipping]]`)).toBe("below-cut");
});

test("a typed note of a vault is no index for citing other notes in its prose", () => {
  const withLines = (line) => {
    const page = `---\ntype: concept\n---\n${["a", "b", "c"].map(line).join("\n")}\n`;
    const files = { "index.md": "- [[topic]]\n", "topic.md": page, "a.md": "A.", "b.md": "B.", "c.md": "C." };
    return indexesOf(memoryOf(files, { setup: { isVault: true } })).map(({ path }) => path);
  };
  expect(withLines((name) => `The idea builds on [[${name}]].`)).toEqual(["index.md"]);
  expect(withLines((name) => `- [[${name}]] — a part`)).toEqual(["index.md", "topic.md"]);
});
