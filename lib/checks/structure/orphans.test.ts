import { expect, test } from "vitest";
import { note, review } from "@/lib/testing/memory";

test("an orphan is a choice between listing and retiring, and neither starts ticked", () => {
  const { proposals, after } = review({
    "MEMORY.md": "* [A](a.md) — hook",
    "a.md": note("a", "A"),
    "my b.md": note("b", "Fixed in 4be19c7."),
  });
  expect(proposals).toMatchObject([
    { action: "reindex", preselected: false, choice: { recommended: true }, losses: [] },
    { action: "delete", preselected: false, choice: { recommended: false }, losses: ["4be19c7"] },
  ]);
  expect(after["MEMORY.md"]).toBe("* [A](a.md) — hook\n* [B](my%20b.md) — About b\n");
});

test("an entry joins the notes of its own type", () => {
  const files = {
    "MEMORY.md": "## Rules\n- [A](a.md)\n\n## Facts\n- [B](b.md)\n",
    "a.md": note("a", "A", "type: feedback"),
    "b.md": note("b", "B"),
    "c.md": note("c", "C", "type: feedback"),
  };
  expect(review(files).after["MEMORY.md"]).toBe(
    "## Rules\n- [A](a.md)\n- [C](c.md) — About c\n\n## Facts\n- [B](b.md)\n",
  );
});

test("logs, READMEs, archives and the team folder are one hint", () => {
  const { all } = review({
    "MEMORY.md": "",
    "README.md": "R",
    "2026-01-02.md": "L",
    "archive/old.md": "O",
    "team/shared.md": "T",
  });
  expect(all).toMatchObject([
    { grade: "hint", notes: ["README.md", "2026-01-02.md", "archive/old.md", "team/shared.md"] },
  ]);
});

test("an index that is a table gets a row", () => {
  const table = "| Note | About |\n|---|---|\n| [A](a.md) | one |\n";
  expect(review({ "MEMORY.md": table, "a.md": note("a", "A"), "b.md": note("b", "B") }).after["MEMORY.md"]).toBe(
    `${table}| [B](b.md) | About b |\n`,
  );
});

test("a missing index is written whole", () => {
  expect(review({ "a.md": note("a", "A"), "b.md": note("b", "B") }).after["MEMORY.md"]).toBe(
    "- [A](a.md) — About a\n- [B](b.md) — About b\n",
  );
});

test("rows past the cap wait on the watch list with their alternatives", () => {
  const { proposals, deferred } = review(
    { "MEMORY.md": "", "a.md": note("a", "A"), "b-plan.md": note("b-plan", "B") },
    { most: 1 },
  );
  expect([proposals, deferred].map((list) => list.flatMap(({ notes }) => notes))).toEqual([
    ["a.md", "a.md"],
    ["b-plan.md", "b-plan.md"],
  ]);
});

test("a note that fits under no heading is listed under its own, with a hook from its headings", () => {
  const index = "## Billing\n- [A](a.md)\n\n## Search\n- [B](b.md)\n\n## Ports\nThe API has 8080.\n";
  const files = { "MEMORY.md": index, "a.md": "Invoices.", "b.md": "Ranking." };
  const { after } = review({ ...files, "c.md": "# Devices\n\nSource: /srv/lab\n\n## Phones\nx1\n\n## Tablets\nt2\n" });
  const other = "## Other notes\n- [Devices](c.md) — Phones, Tablets\n";
  expect(after["MEMORY.md"]).toBe(index.replace("## Ports", `${other}\n## Ports`));
  expect(review({ ...after, "d.md": "Fonts." }).after["MEMORY.md"]).toContain(
    `${other}- [D](d.md) — Fonts.\n\n## Ports`,
  );
});

const days = (prefix, from, to, fields) =>
  Object.fromEntries(
    Array.from({ length: to - from + 1 }, (_, at) => [
      `${prefix}2026-02-${from + at}_topic${from + at}.md`,
      note(`work${from + at}`, `Step ${from + at}.`, fields),
    ]),
  );

test("a dated series is one row, which costs the index one line and keeps later entries out of it", () => {
  const first = review({ "MEMORY.md": "- [A](a.md) — hook\n", "a.md": note("a", "A"), ...days("session_", 10, 15) });
  expect(first.all).toMatchObject([
    { kind: "orphan", preselected: false, notes: Object.keys(days("session_", 10, 15)) },
  ]);
  expect(first.after["MEMORY.md"].match(/\]\(.*?\)/g)).toEqual(["](a.md)", "](session-index.md)"]);
  expect(review(first.after).all).toEqual([]);

  const next = review({ ...first.after, ...days("session_", 16, 17) });
  expect(next.after["MEMORY.md"]).toBe(first.after["MEMORY.md"]);
  expect(next.after["session-index.md"].match(/(?<=\()session_[^)]+/g)).toEqual(Object.keys(days("session_", 10, 17)));
});

test("dated rules, and a few dated notes, each get their own row", () => {
  const files = { "MEMORY.md": "", ...days("feedback_", 10, 15, "type: feedback"), ...days("project_", 20, 22) };
  expect(review(files).proposals.filter(({ action }) => action === "reindex")).toHaveLength(9);
});

test("an unlisted index is one row for all that it lists", () => {
  const old = days("session_", 10, 15);
  const lines = Object.keys(old).map((path) => `- [Work](${path})\n`);
  const { all, after } = review({ "MEMORY.md": "", "archive.md": note("archive", lines.join("")), ...old });
  expect(all).toMatchObject([{ notes: ["archive.md", ...Object.keys(old)] }]);
  expect(after["MEMORY.md"]).toBe("- [archive](archive.md) — Index of 6 notes\n");
});

test("many orphans are one row for each cause, each can still be retired, and a copy has its own row", () => {
  const notes = (prefix, length) =>
    Array.from({ length }, (_, at) => [`${prefix}${at}.md`, note(`${prefix}${at}`, `Fact ${prefix}${at}.`)]);
  const [facts, plans] = [notes("shelf", 9), notes("roadmap-", 4)];
  const { proposals, joined, after } = review({
    "MEMORY.md": "- [A](a.md) — hook\n",
    "a.md": note("a", "The same words."),
    "copy.md": note("copy", "The same words."),
    ...Object.fromEntries([...facts, ...plans]),
  });
  const rows = joined.filter(({ kind }) => kind === "orphan").map(({ notes }) => notes.join());
  const names = (some) => some.map(([path]) => path).join();
  expect(rows.sort()).toEqual(["copy.md", names(plans), names(facts)]);
  expect(proposals.filter(({ title }) => title === "Retire it")).toHaveLength(14);
  for (const [path] of [...facts, ...plans]) expect(after["MEMORY.md"]).toContain(`(${path})`);
});

test("an unlisted index has its dead links mended in the same dream, and is not split", () => {
  const old = days("session_", 10, 15);
  const lines = [...Object.keys(old), "gone.md"].map((path) => `- [Work](${path}) — ${"word ".repeat(1500)}\n`);
  const { proposals, after } = review({ "MEMORY.md": "", "archive.md": lines.join(""), ...old });
  expect(new Set(proposals.map(({ kind }) => kind))).toEqual(new Set(["orphan", "dead-link"]));
  expect(review(after).proposals).toEqual([]);
});

test("a new index line ends after a whole clause, or has no hook", () => {
  const words = (amount) => "the pump runs on ".repeat(amount).trim();
  const lineFor = (description) => {
    const { after } = review({ "MEMORY.md": "", "b.md": `---\nname: b\ndescription: ${description}\n---\nB.\n` });
    expect(review(after).proposals).toEqual([]);
    return after["MEMORY.md"];
  };
  expect(lineFor(`${words(3)}; ${words(9)}`)).toBe(`- [B](b.md) — ${words(3)}\n`);
  expect(lineFor(words(13))).toBe(`- [B](b.md) — ${words(13)}\n`);
  expect(lineFor(words(40))).toBe("- [B](b.md)\n");
});
