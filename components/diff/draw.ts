import { html } from "diff2html";
import type { Token } from "./highlight";

export type DiffLayout = "line-by-line" | "side-by-side";

/** Wraps a line's text in coloured spans, inside the word-level marks that diff2html has set. */
function paint(line: Element, tokens: Token[]): void {
  if (tokens.map(({ text }) => text).join("") !== line.textContent) return;
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  const queue = tokens.map((token) => ({ ...token }));
  for (const node of nodes) {
    const spans: HTMLElement[] = [];
    for (let left = node.length, token = queue[0]; left > 0 && token; token = queue[0]) {
      const span = document.createElement("span");
      span.textContent = token.text.slice(0, left);
      span.style.color = token.color ?? "";
      spans.push(span);
      token.text = token.text.slice(left);
      left -= span.textContent.length;
      if (token.text === "") queue.shift();
    }
    node.replaceWith(...spans);
  }
}

/** Draws at once, and adds colour when the highlighter has loaded. */
export async function drawDiff(container: HTMLElement, patch: string, layout: DiffLayout): Promise<void> {
  // diff2html escapes every line of the patch.
  container.innerHTML = html(patch, {
    outputFormat: layout,
    drawFileList: false,
    matching: "lines",
    diffStyle: "word",
    matchingMaxComparisons: 2000,
  });
  const sides = layout === "side-by-side" ? [...container.querySelectorAll(".d2h-file-side-diff")] : [container];
  const columns = sides.map((side) => [...side.querySelectorAll(".d2h-code-line-ctn")]);
  const { highlightLines } = await import("./highlight");
  for (const lines of columns) {
    const tokens = await highlightLines(lines.map((line) => line.textContent ?? ""));
    for (const [at, line] of lines.entries()) paint(line, tokens[at] ?? []);
  }
}
