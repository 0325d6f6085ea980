import { Lexer } from "marked";
import { perLatestText, perObject } from "@/lib/collections";
import { LIMITS } from "@/lib/contract/limits";
import type { IndexSize } from "@/lib/contract/shapes";
import { FRONTMATTER_BLOCK } from "@/lib/markdown/frontmatter";
import { bomLengthOf, lineNumberAt, type Span, splitLines } from "@/lib/text/lines";
import { type IndexBudget, LOAD_LIMIT } from "./index-limit";
import type { Memory } from "./memory";

/** Lines that no session gets, wherever the cut is. */
export type Dropped = { as: "frontmatter" | "comment"; first: number; last: number };

export type IndexLoad = {
  size: IndexSize;
  /** The text that a session gets. */
  loaded: string;
  /** The offset in the file of the first character that is not loaded. Null when nothing is cut. */
  cutOffset: number | null;
  /** The line that holds that character. */
  cutLine: number | null;
  dropped: Dropped[];
};

/** A stretch of text that survives, and where it begins in the text it was taken from. A `comment` went before it. */
type Piece = { text: string; from: number; comment?: Span };

const CLOSED_COMMENT = /<!--[\s\S]*?-->/g;
const NEXT_ITEM = /\n(?=(?:[-*+]|#{1,6}) \S)/g;

type Block = { type: string; raw: string };

/** The lexer reads the rest of a list item or a quote again for each of its lines. */
function lexerWork(text: string): number {
  return text
    .split(/^(?=[-*+] |#{1,6} |\d{1,9}\. )/m)
    .reduce((work, item) => work + item.length * item.split("\n").length, 0);
}

/** For a text that is too much for the lexer: a comment counts as a block wherever it opens a line. */
function roughBlocks(text: string): Block[] {
  return text.split(/^(<!--(?:(?!<!--)[\s\S])*?-->\n*)/m).map((raw, at) => ({ type: at % 2 ? "html" : "text", raw }));
}

/** By `marked` and not our own grammar, to drop just the comments that Claude Code drops. */
const lex: (text: string) => Block[] = perLatestText((text) =>
  lexerWork(text) > LIMITS.lexerWork ? roughBlocks(text) : new Lexer({ gfm: false }).blockTokens(text, []),
);

/** What follows the last comment is one block, from its first bullet or heading on: nothing there can bear on a comment. */
function blocksOf(text: string): Block[] {
  NEXT_ITEM.lastIndex = text.lastIndexOf("-->");
  const end = NEXT_ITEM.test(text) ? NEXT_ITEM.lastIndex : text.length;
  return [...lex(text.slice(0, end)), { type: "text", raw: text.slice(end) }];
}

/**
 * This mirrors the client, which heeds strict Markdown here and loses its CRs on the way, as `marked` does. Our own
 * parse reads through HTML, so it would drop comments that a session gets.
 */
function dropBlockComments(text: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { type, raw } of blocksOf(text)) {
    const isComment = type === "html" && raw.trimStart().startsWith("<!--") && raw.includes("-->");
    const kept = isComment ? raw.replace(CLOSED_COMMENT, "") : raw;
    const followsComment = type === "space" && pieces.at(-1)?.text === "";
    const isDropped = followsComment || (isComment && kept.trim() === "");
    // Words that follow a comment on its last line are kept, and so that line is.
    const goneLength = isDropped ? raw.trimEnd().length : raw.trimEnd().lastIndexOf("\n");
    const comment = isComment && goneLength > 0 ? { start: from, end: from + goneLength } : undefined;
    pieces.push({ text: isDropped ? "" : kept, from: from + raw.length - kept.length, comment });
    from += raw.length;
  }
  return pieces;
}

function offsetInSource(pieces: Piece[], offset: number): number {
  let left = offset;
  for (const piece of pieces) {
    if (left < piece.text.length) return piece.from + left;
    left -= piece.text.length;
  }
  return offset;
}

/** Undoes the change of CRLF to LF for one offset. */
function offsetWithCarriageReturns(text: string, offset: number): number {
  let position = 0;
  for (let seen = 0; seen < offset; seen++) position += text.startsWith("\r\n", position) ? 2 : 1;
  return position;
}

function keepWhatFits(counted: string, limit: IndexBudget): string {
  const lines = counted.split("\n", limit.lines).join("\n");
  if (lines.length <= limit.units) return lines;
  const lastBreak = lines.lastIndexOf("\n", limit.units);
  return lines.slice(0, lastBreak > 0 ? lastBreak : limit.units);
}

function countLines(text: string): number {
  return text === "" ? 0 : lineNumberAt(text, text.length);
}

/** `head` is the frontmatter, or a BOM. The pieces are of the `body` after it. */
function droppedLinesOf(head: string, body: string, pieces: Piece[]): Dropped[] {
  const above = head.split("\n").length - 1;
  const comments = pieces.flatMap(({ comment }): Dropped[] => {
    if (!comment) return [];
    return [
      {
        as: "comment",
        first: above + lineNumberAt(body, comment.start),
        last: above + lineNumberAt(body, comment.end),
      },
    ];
  });
  return above > 0 ? [{ as: "frontmatter", first: 1, last: countLines(head.trimEnd()) }, ...comments] : comments;
}

/** Exactly what Claude Code loads of an index, and where it cuts. docs/stores.md gives the steps. */
export function loadIndex(text: string, hasLimit: boolean = true, limit: IndexBudget = LOAD_LIMIT): IndexLoad {
  const bodyStart = FRONTMATTER_BLOCK.exec(text)?.[0].length ?? bomLengthOf(text);
  const body = text.slice(bodyStart);
  const hasComment = body.includes("<!--");
  const lexed = hasComment ? body.replace(/\r\n?/g, "\n") : body;
  const pieces = hasComment ? dropBlockComments(lexed) : [{ text: body, from: 0 }];
  const dropped = droppedLinesOf(text.slice(0, bodyStart), lexed, pieces);
  const untrimmed = pieces.map((piece) => piece.text).join("");
  const counted = untrimmed.trim();
  const loaded = hasLimit ? keepWhatFits(counted, limit) : counted;
  const size: IndexSize = {
    lines: splitLines(text).length,
    bytes: new TextEncoder().encode(text).length,
    units: counted.length,
    countedLines: countLines(counted),
    loadedLines: countLines(loaded),
    truncated: loaded.length < counted.length,
  };
  if (!size.truncated) return { size, loaded, cutOffset: null, cutLine: null, dropped };

  const lead = untrimmed.length - untrimmed.trimStart().length;
  const firstCut = offsetInSource(pieces, lead + loaded.length + (counted[loaded.length] === "\n" ? 1 : 0));
  const cutOffset = bodyStart + (hasComment ? offsetWithCarriageReturns(body, firstCut) : firstCut);
  return { size, loaded, cutOffset, cutLine: lineNumberAt(text, cutOffset), dropped };
}

const ownLoadOf: (memory: Memory) => IndexLoad = perObject(({ index, conventions }) =>
  loadIndex(index.text, conventions.hasLoadLimit),
);

/** The same for a store's main index, as it is or with another text. */
export function loadOf(memory: Memory, text: string = memory.index.text): IndexLoad {
  return text === memory.index.text ? ownLoadOf(memory) : loadIndex(text, memory.conventions.hasLoadLimit);
}
