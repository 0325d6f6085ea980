import { expect, test } from "vitest";
import { memoryOf, note, review, storeOf } from "../testing/memory";

const alarmsOf = (files, options = { isObsidian: true }) =>
  review(files, options).alarms.map(({ kind, notes, targets }) => [kind, ...(targets ?? notes)].join(" "));

const VAULT = {
  "Bikes/Chain.md": "# Chain\n## Oil & [wax](https://example.com/wax)\nMonthly.\n\n> [!tip]\n> ## Winter\n> Weekly.\n",
  "Food/Sour Dough.md": "Feed it.\n",
};
const withText = (text) => ({ ...VAULT, "Notes/Page.md": `${text}\n` });

test.each([
  ["a Markdown link by file name alone", "See [bread](Sour%20Dough.md)."],
  ["a Markdown link by the end of a path", "See [it](Bikes/Chain.md)."],
  ["a heading that holds a link", "[[Chain#Oil & wax]]"],
  ["a heading in a callout", "[[Chain#Winter]]"],
  ["a comment", "%% [[Half an idea]] %%\n\n%%\n[[Another]]\n%%"],
  ["an indented code block", "Index it so:\n\n    cell = grid[[row]]\n\n    other = grid[[column]]"],
  ["code indented by a tab, under a heading", "- Oil\n## Script\n\tgrid[[row]]"],
  ["indented code after a list has ended", "- Oil\n\nThen run:\r\n\r\n    grid[[row]]"],
  ["a missing heading in indented code or a comment", "Write:\n\n    [[Chain#Summer]]\n\n%% [[Chain#Autumn]] %%"],
  ["escaped brackets", "Write \\[[name]] to link."],
  ["mathematics", "Take $A = [[a, b]]$ and\n$$\n[[x]]\n$$"],
  ["a placeholder", '[[{{date}}]] [[<% tp.date.now("YYYY") %>]]'],
  ["a day in any spelling", "[[2026]] [[Jan 5th, 2026]] [[5 March 2026]] [[2026-03-01 Sun]] [[05.01.2026]]"],
])("%s is no broken link", (_, text) => expect(alarmsOf(withText(text))).toEqual([]));

test.each([
  ["It costs $5, says [[Rye]], or $6.", "broken-wikilink Rye"],
  ["Up 5%% on [[Rye]].", "broken-wikilink Rye"],
  ["- Bread\n    - [[Rye]]", "broken-wikilink Rye"],
  ["1. Bread\n\n    Best of all is [[Rye]].", "broken-wikilink Rye"],
  ["- Bread,\nwrapped lazily\n\n\t[[Rye]]", "broken-wikilink Rye"],
  ["Breads:\n\n\t- Dark\n\t\t[[Rye]]", "broken-wikilink Rye"],
  ["A wrapped line\n    about [[Rye]]", "broken-wikilink Rye"],
  ["[^1]: Bread\n\n    See [[Rye]].", "broken-wikilink Rye"],
  ["[[Budget 2026]]", "broken-wikilink Budget 2026"],
  ["[[Marketing 2026]]", "broken-wikilink Marketing 2026"],
  ["[[Chain#Summer]]", "broken-wikilink Chain#Summer"],
])("%s is still found", (text, alarm) => expect(alarmsOf(withText(text))).toEqual([alarm]));

test("a Markdown link to no file at all is still dead", () => {
  const files = { "Food/Sour Dough.md": "Feed it.\n", "index.md": "- [Bread](Sour%20Dough.md)\n- [Rye](Rye.md)\n" };
  expect(new Set(alarmsOf(files))).toEqual(new Set(["dead-link Rye.md"]));
});

test("a clipping's link to its author is only a hint", () => {
  const { all } = review({ ...VAULT, "Clippings/Essay.md": "By [[An Author]].\n" }, { isObsidian: true });
  expect(all).toMatchObject([{ kind: "broken-wikilink", grade: "hint" }]);
});

test("the index of one folder makes no orphans of the notes above it", () => {
  const files = { ...VAULT, "Bikes/index.md": "- [[Chain]]\n", "Inbox.md": "Pump.\n", "Bikes/Tyres.md": "Hard.\n" };
  expect(new Set(alarmsOf(files))).toEqual(new Set(["orphan Bikes/Tyres.md"]));
});

test("Claude Code's memory keeps its own links and checks when it is opened in Obsidian", () => {
  const files = {
    ...storeOf({ kiln: "See [[glaze-recipes]]." }),
    "project_glaze.md": note("glaze-recipes", "Tin makes it white."),
  };
  expect(alarmsOf(files)).toEqual(alarmsOf(files, {}));
  expect(memoryOf(files, { isObsidian: true }).conventions.isVault).toBe(false);
});

test("sorting Claude Code's notes into folders hides no orphan", () => {
  const names = ["feedback/a", "project/b", "reference/c"];
  const strays = ["d", "e", "f", "g"].map((name) => `project/${name}.md`);
  const files = {
    "MEMORY.md": names.map((name) => `- [${name}](${name}.md)\n`).join(""),
    ...Object.fromEntries(names.map((name) => [`${name}.md`, note(name.at(-1), `See [[d]], ${name}.`)])),
    ...Object.fromEntries(strays.map((path) => [path, note(path.at(-4), `${path}.`)])),
  };
  expect(new Set(alarmsOf(files, {}))).toEqual(new Set(strays.map((path) => `orphan ${path}`)));
});

test.each([
  [{ "kiln.md": "Fire it slowly.\n" }, false],
  [{ "kiln.md": note("kiln", "Fire it slowly.") }, true],
  [{}, true],
])("a new note has frontmatter as the others do, so the next dream is quiet (%#)", (notes, hasFrontmatter) => {
  const files = { "MEMORY.md": "kiln.md" in notes ? "- [Kiln](kiln.md) — firing\n" : "", ...notes };
  const said = ["Remember: always show prices with two decimals."];
  const { after } = review(files, { said });
  expect(after["show-prices-two-decimals.md"].startsWith("---")).toBe(hasFrontmatter);
  expect(review(after, { said }).proposals).toEqual([]);
});
