import { expect, test } from "vitest";
import { repositoryOf } from "../testing/repository";

const NAMES = Array.from({ length: 12 }, (_, at) => `read_part${at}`);
const CODE = NAMES.map((name) => `def ${name}(a): pass\n`).join("");
const LONG_NOTE = `${NAMES.map((name) => `- \`${name}\` reads a part.`).join("\n")}\n\n`;

function withDeleted(path) {
  return repositoryOf({ [path]: "Hello.\n", "ops/keep.md": "Kept.\n" }, { [path]: null });
}

function withRemovedName() {
  return repositoryOf({ "a.py": `${CODE}def pull_rows(a): pass\n` }, { "a.py": CODE });
}

test("a document of a one-word name is a hint where the note never names its folder", async () => {
  const { rows, hints } = await withDeleted("ops/setup.md").dream({ facts: "Read `setup.md` first." });
  expect(rows).toEqual([]);
  expect(hints).toMatchObject([{ reason: expect.stringContaining("may mean something else") }]);
});

test.each([
  ["whose folder the note names", "ops/setup.md", "Guides are in `ops/`.\n\nRead `setup.md` first."],
  ["at the root", "setup.md", "Read `setup.md` first."],
  ["of two words", "ops/setup-db.md", "Read `setup-db.md` first."],
])("a document %s gets a row", async (_, path, facts) => {
  expect((await withDeleted(path).dream({ facts })).rows).toHaveLength(1);
});

test("a lone mention in a long note is a hint, unless it is known to be older than the commit", async () => {
  const { dream } = withRemovedName();
  const notes = { facts: `${LONG_NOTE}The other tool needs \`pull_rows\`.` };
  expect(await dream(notes)).toMatchObject({ rows: [], hints: [{ spans: [{ text: "pull_rows" }] }] });
  expect((await dream(notes, { saved: "2026-02-01" })).rows).toHaveLength(1);
});

test.each([
  ["beside a name that holds", `${LONG_NOTE}Call \`pull_rows\` before \`read_part1\`.`],
  ["in a short note", "Call `pull_rows`."],
])("a mention %s gets a row whenever it was saved", async (_, facts) => {
  expect((await withRemovedName().dream({ facts })).rows).toHaveLength(1);
});

test.each(["Edit only `handbook:ops/setup-db.md`.", "`ops/setup-db.md` does not exist."])(
  "%s says nothing false of this project",
  async (facts) => {
    expect(await withDeleted("ops/setup-db.md").dream({ facts })).toMatchObject({ rows: [], hints: [] });
  },
);
