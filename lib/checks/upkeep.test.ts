import { expect, test } from "vitest";
import { fakeToken, mended, note, review, storeOf } from "../testing/memory";

test("a secret in a note is taken out, and stands in no result", () => {
  const { after, all, notes } = review(storeOf({ facts: `The bot's token is ${fakeToken()}. It may only read.` }));
  expect(after["facts.md"]).toContain("The bot's token is <removed>. It may only read.");
  expect(JSON.stringify([all, notes])).not.toContain(fakeToken());
});

test.each([
  "Locally the password is postgres.",
  "Log in with `PGPASSWORD=dev123`.",
  "The token is in `$GITHUB_TOKEN`.",
])("raises no alarm of a secret: %s", (body) => {
  expect(mended(body)).toBe(body);
});

test.each([
  ["no frontmatter", "Body.\n", '---\nname: b\ndescription: "what b is for"\ntype: project\n---\nBody.\n'],
  [
    "an unclosed block",
    "---\nname: b\ndescription: Two words\n\nBody.\n",
    "---\nname: b\ndescription: Two words\n---\n\nBody.\n",
  ],
  [
    "a stub",
    "---\nname: b\ndescription: Issue\n---\nBody.\n",
    '---\nname: b\ndescription: "what b is for"\n---\nBody.\n',
  ],
])("frontmatter is mended: %s", (_, before, after) => {
  expect(
    review({ "MEMORY.md": "- [A](a.md)\n- [B](b.md) — what b is for\n", "a.md": note("a", "A"), "b.md": before }).after[
      "b.md"
    ],
  ).toBe(after);
});

test("a store without frontmatter is left to its own style", () => {
  expect(review({ "MEMORY.md": "[[a]] [[b]]", "a.md": "One.", "b.md": "Two." }).all).toEqual([]);
});

test.each([
  ["Deploys: ask first", "“:”, which a YAML parser would refuse"],
  ["The fix for issue #12", "“#”, which a YAML parser would cut short"],
])("the hint on the description '%s' names its line and says what to do", (description, harm) => {
  const described = (text) => ({
    "MEMORY.md": "- [B](b.md)\n",
    "b.md": `---\nname: b\ndescription: ${text}\n---\nBody.\n`,
  });
  expect(review(described(description)).all).toMatchObject([
    {
      grade: "hint",
      reason: expect.stringContaining(`${harm}. Put the description in double quotes.`),
      evidence: [{ path: "b.md", line: 3, quote: `description: ${description}` }],
    },
  ]);
  expect(review(described(`"${description}"`)).all).toEqual([]);
});

test.each([
  [20, "hint"],
  [26, "likely"],
])("a note of %i thousand tokens is graded %s, by whether it can be read in one call", (thousands, grade) => {
  const sections = Array.from({ length: thousands }, (_, at) => `## Topic ${at}\n${`w${at + 10} `.repeat(770)}\n\n`);
  expect(review(storeOf({ big: sections.join("") })).all).toMatchObject([
    { kind: "oversized", grade, preselected: false },
  ]);
});

test("an oversized note is split at its headings, word for word, and its parts stay reachable", () => {
  const sections = Array.from({ length: 8 }, (_, at) => `## Topic ${at}\n${`word${at} `.repeat(900)}\n\n`);
  const { proposals, after } = review(storeOf({ big: `Opening.\n\n${sections.join("")}` }));
  expect(proposals).toMatchObject([{ kind: "oversized", reason: expect.stringContaining("tokens"), losses: [] }]);
  expect(after["big.md"]).toContain("Opening.\n\n- [Topic 0](big-topic-0.md) — also Topic 1\n");
  for (const section of sections) expect(Object.values(after).join("")).toContain(section);
  expect(review(after).all).toEqual([]);
});

test("an opening that is itself oversized is split too, between its list items", () => {
  const items = Array.from(
    { length: 60 },
    (_, at) => `${at + 1}. **Trap ${at}.** ${`word${at} `.repeat(100)}\n   - under ${at}\n`,
  );
  const { after } = review(storeOf({ big: `Opening.\n\n${items.join("")}\n## Later\nMore.` }));
  expect(after["big.md"]).toMatch(/Opening\.\n\n1\. .*- \[Items (\d+)–(\d+)\]\(big-items-\1-\2\.md\)/s);
  expect(Math.max(...Object.values(after).map(({ length }) => length))).toBeLessThan(13_000);
  for (const item of items) expect(Object.values(after).join("")).toContain(item);
  expect(review(after).all).toEqual([]);
});

test("related entries of a long flat index can be grouped", () => {
  const names = [..."abcdefghijklmnopqrst"].map((letter, at) => (at % 5 === 0 ? `deploy-${letter}` : letter));
  const { after } = review(storeOf(Object.fromEntries(names.map((name) => [name, `Text${name.at(-1)}x.`]))));
  expect(after["MEMORY.md"]).toMatch(/\n\n## Deploy\n(?:- \[deploy-.*\n){4}$/);
});

test("silence leaves a note unverified, and the user's words, the project or an answer confirm it", () => {
  const verdict = (options) =>
    review(storeOf({ facts: "The ledger importer is built with Go 1.25." }), options).notes[0];
  expect(verdict({ said: ["Claude: the ledger importer is built with Go 1.25"] })).toMatchObject({
    verdict: "unverified",
    evidence: [],
  });
  expect(verdict({ said: ["our ledger importer is built with go 1.25"] })).toMatchObject({
    verdict: "confirmed",
    evidence: [{ speaker: "user" }],
  });
  const project = { "package.json": '{ "packageManager": "pnpm@10.1.0" }' };
  expect(review(storeOf({ facts: "Use pnpm." }), { project }).notes[0]).toMatchObject({
    verdict: "confirmed",
    evidence: [{ source: "file" }],
  });
  expect(
    verdict({ answers: [{ file: "facts.md", claim: "built with Go", time: "2026-05-01T00:00:00Z" }] }),
  ).toMatchObject({ verdict: "confirmed", evidence: [{ source: "answer" }] });
});

test("the name that a note is given ends in a word, so a link by that name leads to it", () => {
  const { after } = review({
    "MEMORY.md": "- [A](a.md)\n- [B](b.md)\n- [Setup](<setup (old).md>)\n",
    "a.md": note("a", "See [[setup-old]]."),
    "b.md": note("b", "Other."),
    "setup (old).md": "Use two terminals for the import.\n",
  });
  expect(after["setup (old).md"]).toContain("name: setup-old\n");
  expect(review(after).proposals).toEqual([]);
});
