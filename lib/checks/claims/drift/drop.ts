import { perObject } from "@/lib/collections";
import { type Block, parseMarkdown } from "@/lib/markdown/parse";
import type { Note } from "@/lib/memory/note";
import type { Reference } from "@/lib/resolve/survey";
import { lineAround, overlapping, type Span } from "@/lib/text/lines";
import type { Stale } from "./stale";

/** Past this, the words say more than a dead name can take with it. An entry opens with the name, so all is about it. */
const LONGEST_ENTRY = 200;
const COMMENT = /^\s*(?:#|\/\/)/;

const leadsIn: (note: Note) => Set<Block | undefined> = perObject(
  ({ text }) => new Set(parseMarkdown(text).blocks.map(({ lead }) => lead)),
);

function isDead({ resolution }: Reference): boolean {
  return resolution.is === "changed" && resolution.isPlainRemoval === true;
}

/** Whether a stretch names nothing else that is, or may be, still there. */
function holdsOnlyTheDead({ siblings, claim: { note } }: Stale, span: Span): boolean {
  return (
    overlapping(siblings, span).every(isDead) &&
    overlapping(parseMarkdown(note.text).codeSpans, span).every((code) => overlapping(siblings, code).length > 0) &&
    overlapping(note.links, span).every(({ form }) => form === "mention")
  );
}

/** A list item, a table's row or a line of a listing that is about nothing but the dead thing, as it opens with it. */
function entryOf(stale: Stale, block: Block): Span | undefined {
  const { claim, reference } = stale;
  const { text } = claim.note;
  // In code, a line is part of a program and a folder has lines under it.
  const isListed = reference.type === "command" || (reference.type === "path" && text[reference.end - 1] !== "/");
  if (!(block.opensItem || block.kind === "row" || (block.kind === "code" && isListed))) return undefined;
  const { start, end } = block.kind === "code" ? lineAround(text, reference.start) : block;
  const lines = { start: lineAround(text, start).start, end: lineAround(text, end - 1).end };
  const opensWithIt = !/[\p{L}\d]/u.test(text.slice(start, reference.start));
  // The steps after it would lose their numbers.
  const isStep = /^\s*\d/.test(text.slice(lines.start, start));
  // A comment above it would be left to speak of the next line.
  const isUnderComment =
    block.kind === "code" && COMMENT.test(text.slice(lineAround(text, lines.start - 1).start, lines.start));
  return opensWithIt && !isStep && !isUnderComment && end - start <= LONGEST_ENTRY && holdsOnlyTheDead(stale, lines)
    ? lines
    : undefined;
}

/** The lines to take out with a dead reference, if that leaves the rest true. A sentence says more than its reference, and needs rewording. */
export function dropOf(stale: Stale): Span | undefined {
  const { claim, reference } = stale;
  const { block, note } = claim;
  // A value may be worth keeping for itself.
  if (!block || !isDead(reference) || reference.type === "value" || reference.type === "pull-request") return undefined;
  return leadsIn(note).has(block) ? undefined : entryOf(stale, block);
}
