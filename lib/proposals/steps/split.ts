import { unique } from "@/lib/collections";
import { formatEntry } from "@/lib/memory/entry";
import { writeFrontmatter } from "@/lib/memory/frontmatter";
import { noteAt, prevailingShape } from "@/lib/memory/memory";
import { plainWords, SPLIT_FROM, titleOf } from "@/lib/memory/note";
import { pageTitleOf, readOutline, type Section } from "@/lib/memory/outline";
import { fileNameOf, stemOf, withoutExtension } from "@/lib/memory/paths";
import { clip } from "@/lib/text/format";
import { lineEndOf, terminated } from "@/lib/text/lines";
import type { Bench } from "../bench";
import { freeName, stemFor, topicOfItem } from "../fit/topics";

const PART_LENGTH = 12_000;
/** How much of an opening that is itself too long stays in the note. */
const OPENING_LENGTH = 3000;
const DESCRIPTION_LENGTH = 300;

/** A stretch of a note that stays together. */
type Piece = { text: string; topic: string; isBare: boolean; isOpening: boolean };

/** A section as one piece or, if it is too long for a part, cut between its paragraphs and top-level list items. */
function piecesOf(section: Section, isOpening: boolean): Piece[] {
  const { heading, title, items } = section;
  const text = heading + items.map((item) => item.text + item.gap).join("");
  if (text.length <= PART_LENGTH) return [{ text, topic: plainWords(title), isBare: items.length === 0, isOpening }];
  const pieces: Piece[] = [{ text: heading, topic: isOpening ? "" : plainWords(title), isBare: true, isOpening }];
  let length = 0;
  items.forEach((item, at) => {
    const open = pieces.at(-1);
    length += item.text.length;
    if (open && at > 0 && (item.lead || (item.kind !== "bullet" && items[at - 1]?.gap === "")))
      open.text += item.text + item.gap;
    else
      pieces.push({
        text: item.text + item.gap,
        topic: topicOfItem(item),
        isBare: false,
        isOpening: isOpening && length <= OPENING_LENGTH,
      });
  });
  return pieces;
}

function textOf(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join("");
}

function pack(pieces: Piece[]): Piece[][] {
  const parts: Piece[][] = [];
  let length = 0;
  for (const piece of pieces) {
    const open = parts.at(-1);
    length += piece.text.length;
    // A heading stays with what follows it.
    if (open && (open.at(-1)?.isBare || length <= PART_LENGTH)) open.push(piece);
    else {
      parts.push([piece]);
      length = piece.text.length;
    }
  }
  return parts;
}

/** Moves a note's text into parts named by topic, word for word. The note keeps its opening, and lists the parts. */
export function split(bench: Bench, path: string): void {
  const memory = bench.current();
  const note = noteAt(memory, path);
  if (!note) return;
  const outline = readOutline(note.text);
  const pieces = outline.sections.flatMap((section) =>
    piecesOf(section, section.level === 0 || section === pageTitleOf(outline)),
  );
  const parts = pack(pieces.filter(({ isOpening }) => !isOpening));
  if (parts.length < 2) return;

  const lineEnd = lineEndOf(note.text);
  const taken = new Set([...memory.files.keys()].map((file) => withoutExtension(file).toLowerCase()));
  const entries = parts.map((part) => {
    const topics = unique(part.map(({ topic }) => topic)).filter(Boolean);
    const [title = "More", ...others] = topics;
    const stem = freeName(`${withoutExtension(path)}-${stemFor(title)}`, (name) => taken.has(name.toLowerCase()));
    taken.add(stem.toLowerCase());
    const file = `${stem}.md`;
    const top = { name: stemOf(file), description: clip(`${titleOf(note)}: ${topics.join("; ")}`, DESCRIPTION_LENGTH) };
    const frontmatter = writeFrontmatter(
      top,
      { type: note.type ?? "reference", [SPLIT_FROM]: path },
      prevailingShape(memory),
    );
    bench.receive(file, frontmatter.join(lineEnd) + lineEnd + textOf(part), path);
    // No session loads this list, so a line may be long enough to name every topic.
    const hook = others.length > 0 ? ` — also ${clip(others.join("; "), DESCRIPTION_LENGTH)}` : "";
    return formatEntry({ ...note, links: [] }, fileNameOf(file), title, "") + hook + lineEnd;
  });
  const opening = textOf(pieces.filter(({ isOpening }) => isOpening));
  bench.write(path, terminated(outline.head + opening, lineEnd) + entries.join(""));
}
