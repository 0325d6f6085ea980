import { groupBy, once, perObject, perText } from "@/lib/collections";
import { clauseHeadsOf, standsAlone } from "@/lib/language/clause-heads";
import { opensSection } from "@/lib/markdown/lines";
import { encodeTarget, findLinks, type Link, linkedItemsOf, linksOfItem, spansItems } from "@/lib/markdown/links";
import { pageTitleOf, readOutline, type Section } from "@/lib/markdown/outline";
import { parseMarkdown } from "@/lib/markdown/parse";
import { CACHED_ITEMS, itemStartFrom } from "@/lib/text/items";
import {
  applySplices,
  countLeading,
  lineAround,
  lineEndOf,
  overlapping,
  type Span,
  terminated,
} from "@/lib/text/lines";
import { backlinksOf, type Memory, noteAt, targetOf } from "./memory";
import { type Note, plainWords, summaryOf, titleOf } from "./note";
import { relativePath, stemOf, withoutExtension } from "./paths";
import { findProtectedLines, isProtectedAt } from "./protection";

/** The longest index line that we write, unless it would end in mid-thought. */
export const ENTRY_LENGTH = 150;

/** An index line longer than this holds detail that belongs in a note. */
export const LONG_LINE = 200;

/** Up to this length, cutting a line saves too little to be worth a word, unless space is short. */
export const OVERLONG_LINE = 240;

/** Opens the paragraph in which a note receives the hook of its index line. */
export const FROM_THE_INDEX = "From the index: ";

/** The least and the most of a hook's opening that can stand in the index for all of it. */
export const SHORTEST_THOUGHT = 24;
export const LONGEST_THOUGHT = 500;

const SHORTEST_HOOK = 30;
const [SHORTEST_LABEL, LONGEST_LABEL] = [12, 60];

/** A first sentence with fewer words than this is a label or a list item, and says little of the note. */
const FEWEST_WORDS = 5;
const OTHER_NOTES = "Other notes";
/** A heading over one note of these types names its subject, and not its type. */
const TOPICAL_TYPES = ["project", "reference"];

const styleOf: (index: Note) => { bullet: string; usesWikilinks: boolean } = perObject(({ links, text }) => {
  const using = (form: string): number => links.filter((link) => link.form === form).length;
  return { bullet: /^([-*+]) +\[/m.exec(text)?.[1] ?? "-", usesWikilinks: using("wikilink") > using("markdown") };
});

/** The topics that there is room for, each of them whole, and a count of the rest. */
function listTopics(topics: string[], room: number): string {
  const listOf = (named: string[]): string =>
    named.join(", ") + (named.length < topics.length ? ` and ${topics.length - named.length} more` : "");
  const named: string[] = [];
  let length = 0;
  for (const topic of topics) {
    if (length > room) break;
    if (topic.endsWith("…")) continue;
    length += topic.length + (named.length > 0 ? ", ".length : 0);
    named.push(topic);
  }
  while (named.length > 1 && listOf(named).length > room) named.pop();
  return named.length > 0 ? listOf(named) : "";
}

/** A long title ends before a dash, a colon or a closing aside. One that cannot stays whole, or gives way to the file's name. */
function labelOf(title: string, path: string): string {
  const plain = title.replace(/[[\]]/g, "");
  if (plain.length <= LONGEST_LABEL) return plain;
  const heads = [...plain.slice(0, LONGEST_THOUGHT).matchAll(/ [—–-] |[:;] |[：；]| ?[(（](?=[^()（）]*[)）]$)/g)]
    .map(({ index }) => plain.slice(0, index))
    .filter((head) => head.length >= SHORTEST_LABEL && head.length <= ENTRY_LENGTH && standsAlone(head, plain));
  const whole = plain.length <= ENTRY_LENGTH && !plain.endsWith("…") ? plain : undefined;
  return heads.findLast(({ length }) => length <= LONGEST_LABEL) ?? heads[0] ?? whole ?? stemOf(path);
}

/**
 * An index line for a note, with the bullet and the kind of link that the index already uses. A hook may be a list of
 * topics. One that is too long ends after a whole clause, even if the line is then longer than usual, or else is left out.
 */
export function formatEntry(index: Note, path: string, title: string, hook: string | string[]): string {
  const { bullet, usesWikilinks } = styleOf(index);
  const link = usesWikilinks ? `[[${withoutExtension(path)}]]` : `[${labelOf(title, path)}](${encodeTarget(path)})`;
  const start = `${bullet} ${link}`;
  const hooks =
    typeof hook === "string"
      ? [...clauseHeadsOf(hook, LONGEST_THOUGHT).filter(({ length }) => length >= SHORTEST_THOUGHT), hook]
      : [listTopics(hook, Math.max(SHORTEST_HOOK, ENTRY_LENGTH - start.length - 3))];
  const lines = hooks.filter(Boolean).map((each) => `${start} — ${each}`);
  return (
    lines.findLast(({ length }) => length <= ENTRY_LENGTH) ??
    lines.find(({ length }) => length <= LONGEST_THOUGHT) ??
    start
  );
}

/** Its description, else an opening sentence, else its headings. A sentence under a heading speaks for that one alone. */
function hookFor(note: Note): string | string[] {
  const summary = summaryOf(note);
  if (note.frontmatter.fields.get("description")) return summary;
  const outline = readOutline(note.text);
  const [opening, below] = [true, false].map((wanted) =>
    outline.sections.filter((section) => (section.level === 0 || section === pageTitleOf(outline)) === wanted),
  ) as [Section[], Section[]];
  const top = below.filter(({ parent }) => parent === null || opening.includes(parent));
  const isSentence = (summary.match(/(?<!\S)\p{L}+[,.]?(?!\S)|\p{Lo}{2}/gu)?.length ?? 0) >= FEWEST_WORDS;
  const speaksForAll = top.length < 2 || opening.some(({ items }) => items.length > 0);
  return top.length === 0 || (isSentence && speaksForAll) ? summary : top.map(({ title }) => plainWords(title));
}

export function entryFor(memory: Memory, note: Note, index: Note = memory.index): string {
  return formatEntry(index, relativePath(index.path, note.path), titleOf(note), hookFor(note));
}

/** A one-line entry of an index: a bullet or a table row that links to a note. */
export type Entry = Span & { path: string; isAlone: boolean };

function entriesAmong(all: Link[], memory: Memory, { text, path: from }: Pick<Note, "path" | "text">): Entry[] {
  const links = all.filter(({ form }) => form !== "mention");
  return [...groupBy(links, (link) => lineAround(text, link.start).start)].flatMap(([start, [link, ...others]]) => {
    const { end } = lineAround(text, start);
    const path = link && targetOf(memory, link, from);
    // An indented line with no bullet goes on with the sentence above it.
    const opensLine =
      /^(?![ \t]+\**$)(?:\||(?:[-*+]|\d+[.)])?[\s*]*$)/.test(text.slice(start, link?.whole.start)) &&
      !/^[ \t]+\S/.test(text.slice(end, end + 20));
    return path !== undefined && opensLine ? [{ start, end, path, isAlone: others.length === 0 }] : [];
  });
}

export function findEntries(memory: Memory, index: Pick<Note, "path" | "text">): Entry[] {
  return entriesAmong(index.text === memory.index.text ? memory.index.links : findLinks(index.text), memory, index);
}

/** By an index's path, and then by the text of an item. A plan asks again after each step, with all but a line unchanged. */
const entriesOfItemIn: (memory: Memory) => (path: string) => (item: string) => Entry[] = perObject((memory) =>
  perText((path) => perText((text) => entriesAmong(linksOfItem(text), memory, { path, text }), CACHED_ITEMS)),
);

/** The entries that list some notes. */
export function entriesListing(memory: Memory, index: Pick<Note, "path" | "text">, files: string[]): Entry[] {
  const isWanted = ({ path }: Entry): boolean => files.includes(path);
  const items = linkedItemsOf(index.text);
  if (items.length === 1) return findEntries(memory, index).filter(isWanted);
  const [entriesOfItem, found] = [entriesOfItemIn(memory)(index.path), [] as Entry[]];
  let at = 0;
  for (const item of items) {
    for (const entry of entriesOfItem(item))
      if (isWanted(entry)) found.push({ ...entry, start: at + entry.start, end: at + entry.end });
    at += item.length;
  }
  return found;
}

/** The entries beside which a line may go. With `before`, those that start later may be left unread. */
export function openEntries(memory: Memory, { path, text }: Pick<Note, "path" | "text">, before?: number): Entry[] {
  const closed = findProtectedLines(text, memory.conventions.lineRules);
  const head = before === undefined ? text : text.slice(0, itemStartFrom(text, before));
  const entries = findEntries(memory, { path, text: spansItems(head) ? text : head });
  return entries.filter((entry) => overlapping(closed, entry).length === 0);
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

type Heading = { start: number; level: number; title: string };

/** The last entry of the section that is evidently for each type of note: it is named for the type, or holds most of them. */
function homesOf(memory: Memory, sections: Map<Heading | undefined, Entry[]>): Map<string, Entry | undefined> {
  const typeOf = ({ path }: Entry): string => noteAt(memory, path)?.type ?? "";
  const all = groupBy([...sections.values()].flat(), typeOf);
  const homes = [...sections]
    .flatMap(([heading, entries]) => [...groupBy(entries, typeOf)].map(([type, own]) => ({ heading, type, own })))
    .filter(
      ({ heading, type, own }) =>
        type !== "" &&
        (memory.conventions.isVault ||
          heading?.title.toLowerCase().includes(type) ||
          ((own.length > 1 || !TOPICAL_TYPES.includes(type)) && own.length * 2 > (all.get(type)?.length ?? 0))),
    );
  return new Map(homes.sort((a, b) => a.own.length - b.own.length).map(({ type, own }) => [type, own.at(-1)]));
}

/**
 * Puts each line beside its neighbour, or under the last entry, or at the end. An index with headings keeps notes of one
 * type together, and a note that fits under none gets a heading that claims nothing. `memory` must hold the index as given.
 */
export function insertEntries(
  memory: Memory,
  index: Pick<Note, "path" | "text">,
  additions: { file: string; line: string; beside?: { note: string } }[],
): string {
  const lineEnd = lineEndOf(index.text);
  const text = terminated(index.text, lineEnd);
  const entries = once(() => openEntries(memory, { path: index.path, text }));
  const headings = once(() =>
    parseMarkdown(text)
      .blocks.filter(opensSection)
      .filter(({ level }) => level > 1)
      .map(({ whole, level, start, end }): Heading => ({ start: whole.start, level, title: text.slice(start, end) })),
  );
  const sections = once(() =>
    groupBy(
      headings().length > 0 ? entries() : [],
      ({ start }) => headings()[countLeading(headings(), (each) => each.start < start) - 1],
    ),
  );
  const homes = once(() => homesOf(memory, sections()));
  const others = once(() => [...sections()].find(([heading]) => heading?.title === OTHER_NOTES)?.[1].at(-1));
  // Next to the last section of entries, as the end of a long index may not be loaded.
  const newSection = once((): { at: number; marks: string } | undefined => {
    const [last, entry] = [[...sections().keys()].at(-1), entries().at(-1)];
    if (!last || !entry || sections().size < 2 || memory.conventions.isVault || text[entry.start] === "|")
      return undefined;
    const next = headings().find(({ start, level }) => start > last.start && level <= last.level);
    const at = text.indexOf("\n", text.slice(0, next?.start).trimEnd().length) + 1;
    const closed = findProtectedLines(text, memory.conventions.lineRules);
    return overlapping(closed, { start: entry.end, end: at + 1 }).length > 0
      ? undefined
      : { at, marks: "#".repeat(last.level) };
  });
  const strays: string[] = [];
  const splices = additions.flatMap(({ file, line, beside }) => {
    const neighbour =
      (beside && itemListing(memory, { path: index.path, text }, beside.note)) ??
      homes().get(noteAt(memory, file)?.type ?? "") ??
      others();
    if (!neighbour && newSection()) {
      strays.push(line);
      return [];
    }
    const above = neighbour ?? entries().at(-1);
    const at = above?.end ?? text.length;
    const added = above && text[above.start] === "|" ? asRow(line, text.slice(above.start, above.end)) : line;
    return [{ start: at, end: at, text: added + lineEnd }];
  });
  const place = strays.length > 0 && newSection();
  if (place)
    splices.push({
      start: place.at,
      end: place.at,
      text: ["", `${place.marks} ${OTHER_NOTES}`, ...strays, ""].join(lineEnd),
    });
  return applySplices(text, splices);
}
