import { clip } from "./format";

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "（": "）", "「": "」", "“": "”", '"': '"', "`": "`" };

/** The offsets of the brackets, quotes and code spans that a text leaves open, outermost first. */
function openMarksIn(text: string): number[] {
  const open: number[] = [];
  for (const { 0: mark, index } of text.matchAll(/[()[\]（）「」“”"`]/g)) {
    const inner = text.charAt(open.at(-1) ?? -1);
    if (mark === CLOSERS[inner]) open.pop();
    else if (mark in CLOSERS && inner !== "`") open.push(index);
  }
  return open;
}

/** Like `clip`, but leaves no bracket open: it cuts before the bracket, or closes it if little would be left. */
export function clipPhrase(text: string, most: number): string {
  if (text.length <= most) return text;
  const clipped = clip(text, most);
  const [first, ...inner] = openMarksIn(clipped);
  if (first === undefined) return clipped;
  const head = clipped.slice(0, first).replace(/[\s,;:—–-]+$/, "");
  if (head.length >= most / 3) return `${head}…`;
  const shorter = clip(text, most - inner.length - 1);
  const closers = openMarksIn(shorter).map((at) => CLOSERS[shorter.charAt(at)]);
  const closed = shorter + closers.reverse().join("");
  return closed.length <= most ? closed : clipped;
}
