import { groupBy, once } from "@/lib/collections";
import { clip } from "@/lib/text/format";
import {
  applySplices,
  countLeading,
  lineAround,
  lineEndOf,
  overlapping,
  type Span,
  terminated,
} from "@/lib/text/lines";
import { encodeTarget, findLinks, type Link } from "./links";
import { backlinksOf, type Memory, noteAt, targetOf } from "./memory";
import { type Note, summaryOf, titleOf } from "./note";
import { relativePath, withoutExtension } from "./paths";
import { findProtectedLines, isProtectedAt } from "./protection";

/** The longest index line that we write. */
export const ENTRY_LENGTH = 150;

/** An index line longer than this holds detail that belongs in a note. */
export const LONG_LINE = 200;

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

export function entryFor(memory: Memory, note: Note, index: Note = memory.index): string {
  return formatEntry(index, relativePath(index.path, note.path), titleOf(note), summaryOf(note));
}

/** A one-line entry of an index: a bullet or a table row that links to a note. */
export type Entry = Span & { path: string; isAlone: boolean };

export function findEntries(memory: Memory, index: Pick<Note, "path" | "text">): Entry[] {
  const { text, path: from } = index;
  const links = (text === memory.index.text ? memory.index.links : findLinks(text)).filter(
    ({ form }) => form !== "mention",
  );
  return [...groupBy(links, (link) => lineAround(text, link.start).start)].flatMap(([start, [link, ...others]]) => {
    const { end } = lineAround(text, start);
    const path = link && targetOf(memory, link, from);
    const opensLine =
      /^(?:\||(?:[-*+]|\d+[.)])?[\s*]*$)/.test(text.slice(start, link?.whole.start)) &&
      !/^[ \t]+\S/.test(text.slice(end, end + 20));
    return path !== undefined && opensLine ? [{ start, end, path, isAlone: others.length === 0 }] : [];
  });
}

/** The entries beside which a line may go. */
export function openEntries(memory: Memory, index: Pick<Note, "path" | "text">): Entry[] {
  const closed = findProtectedLines(index.text, memory.conventions.lineRules);
  return findEntries(memory, index).filter((entry) => overlapping(closed, entry).length === 0);
}

/** The line that lists a note, in whatever form, with the lines that hang under it. */
function itemListing(memory: Memory, { path, text }: Pick<Note, "path" | "text">, listed: string): Span | undefined {
  const { link } =
    (backlinksOf(memory).get(listed) ?? []).findLast(
      (from) => from.note.path === path && opensItem(text, from.link) && !isProtectedAt(memory, from.note, from.link),
    ) ?? {};
  if (!link) return undefined;
  const { start, end } = lineAround(text, link.start);
  const children = new RegExp(`^(?:[ \\t]{${text.slice(start, end).search(/\S/) + 1},}\\S.*\\r?\\n)*`);
  return { start, end: end + (children.exec(text.slice(end))?.[0].length ?? 0) };
}

/** Whether a link is the first on its line, and that line a bullet, a row or nothing but a list of it. */
export function opensItem(text: string, link: Link): boolean {
  const before = text.slice(lineAround(text, link.start).start, link.whole.start);
  return /^\s*(?:(?:[-*+]|\d+[.)]) [^[`]{0,60}|\|[^[`]{0,200})?`?$/.test(before);
}

/** An entry as a row like `row`: its link in the column of that row's link, and its hook in the last other column. */
function asRow(line: string, row: string): string {
  const [, link = "", hook = ""] = /^\S+ (.*?)(?: — (.*))?$/.exec(line.replaceAll("|", "\\|")) ?? [];
  const cells = row
    .trim()
    .split(/(?<!\\)\|/)
    .slice(1, -1);
  const linkAt = cells.findIndex((cell) => cell.includes("["));
  const hookAt = cells.findLastIndex((_, at) => at !== linkAt);
  return `| ${cells.map((_, at) => (at === linkAt ? link : at === hookAt ? hook : "")).join(" | ")} |`;
}

/** Puts each line beside its neighbour, or under the last entry, or at the end. `memory` must hold the index as given.
 * An index with headings keeps notes of one type together. */
export function insertEntries(
  memory: Memory,
  index: Pick<Note, "path" | "text">,
  additions: { file: string; line: string; beside?: { note: string } }[],
): string {
  const lineEnd = lineEndOf(index.text);
  const text = terminated(index.text, lineEnd);
  const entries = once(() => openEntries(memory, { ...index, text }));
  const headings = [...text.matchAll(/^#{2,6} /gm)].map(({ index }) => index);
  // The end of the section that has the most notes of each type.
  const homes = once(
    () =>
      new Map(
        [...groupBy(headings.length > 0 ? entries() : [], ({ path }) => noteAt(memory, path)?.type)].map(
          ([type, ofType]) => {
            const sections = [...groupBy(ofType, ({ start }) => countLeading(headings, (at) => at < start)).values()];
            return [type, sections.sort((a, b) => b.length - a.length)[0]?.at(-1)];
          },
        ),
      ),
  );
  const splices = additions.map(({ file, line, beside }) => {
    const above =
      (beside && itemListing(memory, { ...index, text }, beside.note)) ??
      homes().get(noteAt(memory, file)?.type) ??
      entries().at(-1);
    const at = above?.end ?? text.length;
    return {
      start: at,
      end: at,
      text: (above && text[above.start] === "|" ? asRow(line, text.slice(above.start, above.end)) : line) + lineEnd,
    };
  });
  return applySplices(text, splices);
}
