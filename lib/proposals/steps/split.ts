import { formatEntry } from "@/lib/memory/entry";
import { writeFrontmatter } from "@/lib/memory/frontmatter";
import { noteAt, prevailingShape } from "@/lib/memory/memory";
import { plainWords, SPLIT_FROM, titleOf } from "@/lib/memory/note";
import { pageTitleOf, readOutline, type Section } from "@/lib/memory/outline";
import { fileNameOf, stemOf, withoutExtension } from "@/lib/memory/paths";
import { clip } from "@/lib/text/format";
import { lineEndOf, terminated } from "@/lib/text/lines";
import type { Bench } from "../bench";

const PART_LENGTH = 12_000;

function textOf({ heading, items }: Section): string {
  return heading + items.map(({ text, gap }) => text + gap).join("");
}

function pack(sections: Section[]): Section[][] {
  const parts: Section[][] = [];
  for (const section of sections) {
    const open = parts.at(-1);
    // A heading stays with its first subsection.
    const isBare = open?.at(-1)?.items.length === 0;
    if (open && (isBare || [...open, section].map(textOf).join("").length <= PART_LENGTH)) open.push(section);
    else parts.push([section]);
  }
  return parts;
}

/** Moves a note's sections into parts, word for word. The note keeps its opening, and lists the parts. */
export function split(bench: Bench, path: string): void {
  const memory = bench.current();
  const note = noteAt(memory, path);
  if (!note) return;
  const outline = readOutline(note.text);
  const opening = outline.sections.filter((section) => section.level === 0 || section === pageTitleOf(outline));
  const parts = pack(outline.sections.filter((section) => !opening.includes(section)));
  const pathOf = (at: number): string => `${withoutExtension(path)}-part-${at + 1}.md`;
  if (parts.length < 2 || parts.some((_, at) => memory.files.has(pathOf(at)))) return;

  const lineEnd = lineEndOf(note.text);
  const entries = parts.map((sections, at) => {
    const topics = sections.map(({ title }) => plainWords(title)).join("; ");
    const top = { name: stemOf(pathOf(at)), description: clip(`${titleOf(note)}: ${topics}`, 300) };
    const frontmatter = writeFrontmatter(
      top,
      { type: note.type ?? "reference", [SPLIT_FROM]: path },
      prevailingShape(memory),
    );
    bench.receive(pathOf(at), frontmatter.join(lineEnd) + lineEnd + sections.map(textOf).join(""), path);
    return formatEntry({ ...note, links: [] }, fileNameOf(pathOf(at)), `Part ${at + 1}`, topics) + lineEnd;
  });
  bench.write(path, terminated(outline.head + opening.map(textOf).join(""), lineEnd) + entries.join(""));
}
