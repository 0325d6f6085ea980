import fc from "fast-check";

/** Options for `fc.assert`: a fixed seed, unless `npm run fuzz` has set another and asks for more runs. */
export function runs(amount) {
  const { FUZZ_SEED = 4747, FUZZ_TIMES = 1 } = process.env;
  return { seed: Number(FUZZ_SEED), numRuns: Math.ceil(amount * Number(FUZZ_TIMES)) };
}

/** Text made of these pieces, and now and then of any character at all. */
export function textOf(pieces, most = 40) {
  const piece = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
  );
  return fc.array(piece, { maxLength: most, size: "max" }).map((parts) => parts.join(""));
}

export const markdown = textOf([
  ...["\n", "\n", "\n\n", "\r\n", " ", "  ", "\t", "\uFEFF", "---\n", "name: a\n", "description: ", "metadata:\n"],
  ...["# ", "## ", "- ", "* ", "1. ", "> ", "|", "`", "```\n", "<!--", "-->", "**Why:** ", '"', "'", ":", "\\", "#"],
  ...["[", "]", "(", ")", "[[", "]]", "[A](a.md)", "[[b]]", "a.md", "[d]: ", "%20", "./", "../"],
  ...[
    "word",
    "Never push",
    "8080",
    ". ",
    "。",
    "字",
    "😀",
    "e\u0301",
    "so long a run of words that its line counts as wrapped by hand ",
  ],
]);
