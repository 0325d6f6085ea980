export type ChangedSpan = { line: number; start: number; end: number };

const FRONTMATTER = /^---\n[\s\S]*?\n---\n+/;

function sharedLength(ours: string[], theirs: string[]): number {
  const at = ours.findIndex((word, index) => word !== theirs[index]);
  return at < 0 ? ours.length : at;
}

/** The new words of each changed line, as a textarea counts. A new file has only the start of its body. */
export function changedSpans(before: string | null, after: string): ChangedSpan[] {
  const lines = after.split(/\r?\n/);
  if (before === null) {
    const head = FRONTMATTER.exec(lines.join("\n"))?.[0] ?? "";
    return [{ line: head.split("\n").length, start: head.length, end: head.length }];
  }
  const [old, kept] = [new Set(before.split(/\r?\n/)), new Set(lines)];
  const gone = [...old].filter((line) => !kept.has(line));
  const spans: ChangedSpan[] = [];
  let offset = 0;
  for (const [at, line] of lines.entries()) {
    if (!old.has(line) && line.trim()) {
      const [words, was] = [line.split(/\b/), (gone[spans.length] ?? "").split(/\b/)];
      const head = sharedLength(words, was);
      const tail = sharedLength(words.slice(head).reverse(), was.slice(head).reverse());
      const offsetOf = (word: number): number => offset + words.slice(0, word).join("").length;
      spans.push({ line: at + 1, start: offsetOf(head), end: offsetOf(words.length - tail) });
    }
    offset += line.length + 1;
  }
  return spans;
}
