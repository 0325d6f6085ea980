import { expect, test } from "vitest";
import { loadIndex } from "./index-load";

const entries = (amount, { from = 1, width = 0, fill = "x", end = "\n" } = {}) =>
  Array.from(
    { length: amount },
    (_, at) => `- L${String(from + at).padStart(4, "0")} `.padEnd(width, fill).trimEnd() + end,
  ).join("");

// What the real client did with such files: the lines it loaded, and the first line of the file that it left out.
test.each([
  ["200 lines", entries(200), 200, null],
  ["201 lines", entries(201), 200, 201],
  ["trailing blanks", entries(200) + "\n".repeat(20), 200, null],
  ["leading blanks", "\n".repeat(10) + entries(205), 200, 211],
  ["blanks between entries", entries(150, { end: "\n\n" }), 200, 201],
  ["frontmatter", `\uFEFF---\nname: x\n---\n${entries(205)}`, 200, 204],
  ["frontmatter that is never closed", `---\nname: x\n${entries(205)}`, 200, 201],
  ["a block comment", `${entries(50)}\n<!--\nhidden\n-->\n\n${entries(155, { from: 51 })}`, 200, 205],
  ["a comment inside a list", `${entries(50)}  <!-- kept -->\n${entries(155)}`, 200, 201],
  ["a comment in a fence", `\`\`\`\n<!--\nkept\n-->\n\`\`\`\n${entries(205)}`, 200, 201],
  ["a huge comment", `<!-- ${"x".repeat(26_000)} -->\n${entries(100)}`, 100, null],
  ["exactly 25,000 characters", entries(99, { width: 249 }) + entries(1, { width: 250 }), 100, null],
  ["25,001 characters", entries(99, { width: 249 }) + entries(1, { width: 251 }), 99, 100],
  ["CJK, counted in characters", entries(150, { width: 199, fill: "字" }), 125, 126],
  ["emoji, counted twice", entries(150, { width: 200, fill: "😀" }), 124, 125],
  ["CRLF, whose CR counts", entries(150, { width: 199, end: "\r\n" }), 124, 125],
  ["CRLF and a comment", `<!-- x -->\r\n${entries(150, { width: 199, end: "\r\n" })}`, 125, 127],
  ["lone CRs", entries(205, { end: "\r" }), 1, null],
  ["one enormous line", "x".repeat(30_000), 1, 1],
  ["an empty file", "", 0, null],
])("loads what the client loads: %s", (_, text, loadedLines, cutLine) => {
  expect(loadIndex(text)).toMatchObject({ size: { loadedLines, truncated: cutLine !== null }, cutLine });
});

test("a vault's index has no load limit", () => {
  expect(loadIndex(entries(300), false).size).toMatchObject({ loadedLines: 300, truncated: false });
});
