import { findCues } from "@/lib/language/cues";
import { negationFollows } from "@/lib/language/languages";
import { CLAUSE_BREAK } from "@/lib/language/sentences";
import { type Block, parseMarkdown } from "@/lib/markdown/parse";
import type { Note } from "@/lib/memory/note";
import { wholeNote } from "@/lib/memory/passages";
import { contextOf, findStatement, type Statement } from "@/lib/memory/statements";
import { overlapping, type Span } from "@/lib/text/lines";

/** A sentence in its place. A description has no `block`. */
export type Claim = {
  note: Note;
  statement: Statement;
  block: Block | undefined;
  /** The blocks that introduce it, the nearest first. */
  leads: Block[];
  /** The headings that it stands under, the nearest first. */
  headings: Block[];
};

function leadsOf(block: Block | undefined): Block[] {
  return block?.lead ? [block.lead, ...leadsOf(block.lead)] : [];
}

function headingsAbove(blocks: Block[], offset: number): Block[] {
  const headings: Block[] = [];
  for (const block of blocks) {
    if (block.start > offset) break;
    if (block.level === undefined) continue;
    while ((headings[0]?.level ?? 0) >= block.level) headings.shift();
    headings.unshift(block);
  }
  return headings;
}

/** The claim that some words of a note are part of. */
export function claimAt(note: Note, { start }: Span): Claim | undefined {
  const point = { start, end: start + 1 };
  const statement = findStatement(wholeNote(note), ({ end }) => end > start);
  const { blocks } = parseMarkdown(note.text);
  const [block] = overlapping(blocks, point);
  if (!statement || statement.start > start) return undefined;
  return { note, statement, block, leads: leadsOf(block), headings: headingsAbove(blocks, start) };
}

/** Whether a negation stands before an offset of a statement, in the same clause. In some languages it follows instead. */
export function isDeniedAt({ text, passage }: Statement, offset: number): boolean {
  const breaks = [...text.matchAll(CLAUSE_BREAK)].map(({ index }) => index);
  const [start, end] = [breaks.findLast((at) => at < offset) ?? 0, breaks.find((at) => at > offset) ?? text.length];
  const follows = negationFollows(text);
  return findCues("negations", text, contextOf(passage)).some((cue) =>
    follows ? cue.start > offset && cue.start < end : cue.start >= start && cue.end <= offset,
  );
}
