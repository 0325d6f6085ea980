import { createHighlighterCore, type HighlighterCore } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";

/** Longer lines, and longer texts, are shown plain. */
const LONGEST_LINE = 1000;
const MOST_LINES = 3000;

export type Token = { text: string; color: string | undefined };

let highlighter: Promise<HighlighterCore> | undefined;

/** The coloured tokens of each line of some Markdown. A colour holds its light and its dark value. */
export async function highlightLines(lines: string[]): Promise<Token[][]> {
  if (lines.length > MOST_LINES) return [];
  highlighter ??= createHighlighterCore({
    engine: createJavaScriptRegexEngine({ forgiving: true }),
    langs: [import("shiki/langs/markdown.mjs"), import("shiki/langs/yaml.mjs")],
    themes: [
      import("shiki/themes/github-light-high-contrast.mjs"),
      import("shiki/themes/github-dark-high-contrast.mjs"),
    ],
  });
  const themes = { light: "github-light-high-contrast", dark: "github-dark-high-contrast" };
  return (await highlighter)
    .codeToTokensWithThemes(lines.join("\n"), { lang: "markdown", themes, tokenizeMaxLineLength: LONGEST_LINE })
    .map((line) =>
      line.map(({ content, variants: { light, dark } }) => ({
        text: content,
        color: light?.color && dark?.color ? `light-dark(${light.color}, ${dark.color})` : undefined,
      })),
    );
}
