import { clip } from "@/lib/text/format";
import { applySplices, lineAround, lineEndOf, terminated } from "@/lib/text/lines";
import { encodeTarget } from "./links";
import { type Memory, noteAt, targetOf } from "./memory";
import { type Note, parseNote, summaryOf, titleOf } from "./note";
import { withoutExtension } from "./paths";

/** The longest index line that we write. */
export const ENTRY_LENGTH = 150;

const SHORTEST_HOOK = 30;

/** An index line for a note, with the bullet and the kind of link that the index already uses. */
export function formatEntry(index: Note, path: string, title: string, hook: string): string {
  const using = (form: string): number => index.links.filter((link) => link.form === form).length;
  const bullet = /^([-*+]) +\[/m.exec(index.text)?.[1] ?? "-";
  const label = clip(title.replace(/[[\]]/g, ""), 60);
  const link =
    using("wikilink") > using("markdown") ? `[[${withoutExtension(path)}]]` : `[${label}](${encodeTarget(path)})`;
  const start = `${bullet} ${link}`;
  return hook ? `${start} — ${clip(hook, Math.max(SHORTEST_HOOK, ENTRY_LENGTH - start.length - 3))}` : start;
}

export function entryFor(memory: Memory, note: Note): string {
  return formatEntry(memory.index, note.path, titleOf(note), summaryOf(note));
}

/** Where each one-line entry of an index ends, and the type of note that it lists. */
function entryEnds(memory: Memory, indexText: string): { end: number; type: string | null | undefined }[] {
  const index =
    indexText === memory.index.text ? memory.index : parseNote({ path: memory.indexPath, text: indexText, mtimeMs: 0 });
  return index.links.flatMap((link) => {
    const { start, end } = lineAround(indexText, link.start);
    const target = link.form === "mention" ? undefined : targetOf(memory, link, memory.indexPath);
    const standsAlone =
      /^[-*+] /.test(indexText.slice(start, end)) && !/^[ \t]+\S/.test(indexText.slice(end, end + 20));
    return target !== undefined && standsAlone ? [{ end, type: noteAt(memory, target)?.type }] : [];
  });
}

/** Puts each line under the last entry, or at the end. An index with headings keeps notes of one type together. */
export function insertEntries(memory: Memory, indexText: string, entries: { file: string; line: string }[]): string {
  const lineEnd = lineEndOf(indexText);
  const text = terminated(indexText, lineEnd);
  const ends = entryEnds(memory, text);
  const isGrouped = /^#{2,6} /m.test(text);
  const splices = entries.map(({ file, line }) => {
    const type = noteAt(memory, file)?.type;
    const at = ((isGrouped && ends.findLast((entry) => entry.type === type)) || ends.at(-1))?.end ?? text.length;
    return { start: at, end: at, text: line + lineEnd };
  });
  return applySplices(text, splices);
}
