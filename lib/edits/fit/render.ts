import { groupBy, perObject, perText } from "@/lib/collections";
import { writeFrontmatter } from "@/lib/markdown/frontmatter";
import { ancestorsOf, type Item, type Outline, pageTitleOf, type Section } from "@/lib/markdown/outline";
import { ENTRY_LENGTH, formatEntry } from "@/lib/memory/entry";
import { loadIndex } from "@/lib/memory/index-load";
import { MOVED_FROM } from "@/lib/memory/listing";
import { type Memory, prevailingShape } from "@/lib/memory/memory";
import { stemOf } from "@/lib/memory/paths";
import { looseName } from "@/lib/memory/resolve";
import { clipPhrase } from "@/lib/text/clip-phrase";
import { terminated } from "@/lib/text/lines";
import type { Blocks } from "./blocks";
import type { Placed } from "./roles";
import type { Shortened } from "./shorten";
import { type Bundle, bundle, freeName, headingOf, hookOf, stemFor } from "./topics";

/** What has been decided so far about an index. */
export type Moves = {
  moved: Set<Placed>;
  shortened: Map<Placed, Shortened>;
  /** Bullets whose following blank lines go. */
  tightened: Set<Placed>;
};

export type Layout = {
  memory: Memory;
  outline: Outline;
  items: Map<Section, Placed[]>;
  blocks: Blocks;
  lineEnd: string;
  /** The end of the index may not be loaded, so each link takes the line of the text that it leads to. */
  linksInPlace: boolean;
};

export type NamedBundle = Bundle & { path: string };

type Hooks = { under: Map<Section, string[]>; atEnd: string[] };

const HOOKS_TITLE = "More, in linked notes";
const HOLDS_RULES = " (has rules: read it first)";

const namesIn: (memory: Memory) => Set<string> = perObject(({ files, notes, index }) => {
  // A name that a dangling link or a backticked word spells would give that word a new meaning.
  const spelt = index.links.map(({ target }) => target);
  return new Set(
    [...[...files.keys()].map(stemOf), ...notes.map(({ name }) => name ?? ""), ...spelt, "memory"].map(looseName),
  );
});

/** The file names for a list of titles, as JSON. A fit tries many moves, which mostly give the same titles. */
const pathsFor: (memory: Memory) => (titles: string) => string[] = perObject((memory) =>
  perText((titles) => {
    const given = new Set<string>();
    return (JSON.parse(titles) as string[]).map((title) => {
      const name = freeName(stemFor(title), (each) => given.has(each) || namesIn(memory).has(each));
      given.add(name);
      return `${name}.md`;
    });
  }),
);

/** The file name for a new note with this title. */
export function freePath(memory: Memory, title: string): string {
  return pathsFor(memory)(JSON.stringify([title]))[0] as string;
}

function nameBundles(memory: Memory, bundles: Bundle[]): NamedBundle[] {
  const paths = pathsFor(memory)(JSON.stringify(bundles.map(({ title }) => title)));
  return bundles.map((bundle, at) => ({ ...bundle, path: paths[at] as string }));
}

/** The sections that have nothing left in the index, not even a subsection. */
function emptiedSections({ outline, items }: Layout, { moved }: Moves): Set<Section> {
  const lineages = (keep: (placed: Placed) => boolean): Set<Section> =>
    new Set(
      outline.sections
        .filter((section) => items.get(section)?.some(keep))
        .flatMap((section) => [...ancestorsOf(section), section]),
    );
  const staying = lineages((placed) => !moved.has(placed));

  return new Set(
    [...lineages((placed) => moved.has(placed))].filter(
      (section) => !staying.has(section) && section !== pageTitleOf(outline),
    ),
  );
}

/** The links to moved text, on one line, so that nothing below it is pushed down. */
function inOneLine(pointers: string[]): string {
  return pointers.map((line, at) => (at === 0 ? line : line.slice("- ".length))).join(" ");
}

function renderSection(section: Section, layout: Layout, moves: Moves, pointers: string[]): string {
  const { items, lineEnd, linksInPlace } = layout;
  const all = items.get(section) ?? [];
  const host = linksInPlace ? all.find((placed) => moves.moved.has(placed) && placed.role !== "support") : undefined;
  let text = section.heading;
  for (const placed of all) {
    const shortened = moves.shortened.get(placed);
    const gap = moves.tightened.has(placed) ? "" : placed.item.gap;
    if (placed === host) text += inOneLine(pointers) + lineEnd + gap;
    else if (!moves.moved.has(placed)) text += (shortened ? shortened.line + lineEnd : placed.item.text) + gap;
    // What stood apart before stays apart.
    else if (
      gap !== "" &&
      text !== "" &&
      !/\n\s*\n$/.test(text.slice(-200)) &&
      (text !== section.heading || placed === all.at(-1))
    )
      text += gap;
  }
  if (pointers.length === 0 || host) return text;
  const end = text.indexOf("\n", text.trimEnd().length) + 1 || text.length;
  return terminated(text.slice(0, end), lineEnd) + pointers.map((line) => line + lineEnd).join("") + text.slice(end);
}

/**
 * The lines that lead to the bundles. A heading that stays with part of its text gets a link that names the rest,
 * and a bundle that came from such headings alone needs no other.
 */
function placeHooks(
  { memory, outline, blocks, linksInPlace }: Layout,
  bundles: NamedBundle[],
  emptied: Set<Section>,
): Hooks {
  const under = new Map<Section, string[]>();
  const atEnd: string[] = [];
  const isThinned = (section: Section): boolean =>
    linksInPlace || (!emptied.has(section) && section.level > 0 && section !== pageTitleOf(outline));
  for (const { path, title, topics, items, hook = topics } of bundles) {
    const sources = [...groupBy(items, ({ section }) => section)];
    const thinned = sources.filter(([section, own]) => isThinned(section) && own.some(({ isEntry }) => !isEntry));
    const mark = items.some(({ role }) => role === "rule") ? HOLDS_RULES : "";
    const lineTo = (label: string, words: string[]): string => formatEntry(memory.index, path, label, words) + mark;
    const isAtHome = sources.length === 1 && thinned.length === 1;
    if (thinned.length < sources.length) atEnd.push(lineTo(title, hook));
    for (const [section, own] of thinned) {
      const heading = headingOf(section);
      const label = isAtHome && title !== heading ? title : `More on ${heading || title}`;
      const line = lineTo(label, isAtHome ? hook : hookOf(label, own, blocks));
      under.set(section, [...(under.get(section) ?? []), line]);
    }
  }
  return { under, atEnd };
}

export const allItemsOf: (layout: Layout) => Placed[] = perObject(({ items }) => [...items.values()].flat());

/** A definition leaves the index with the last item that needs it. */
function withSupports(layout: Layout, moves: Moves): Moves {
  const all = allItemsOf(layout);
  const supports = all.filter(({ role }) => role === "support");
  if (supports.length === 0) return moves;
  const needed = new Set(all.filter((placed) => !moves.moved.has(placed)).flatMap((placed) => placed.supports));
  return { ...moves, moved: new Set([...moves.moved, ...supports.filter(({ item }) => !needed.has(item))]) };
}

function renderKept(layout: Layout, moves: Moves, emptied: Set<Section>, { under, atEnd }: Hooks): string {
  const { outline, lineEnd } = layout;
  const kept = outline.sections
    .filter((section) => !emptied.has(section))
    .map((section) => renderSection(section, layout, moves, under.get(section) ?? []));
  const text = outline.head + kept.join("");
  if (atEnd.length === 0) return text;

  const hooks = atEnd.map((line) => line + lineEnd).join("");
  const body = terminated(text.replace(/(?<=\n)\s{1,200}$/, ""), lineEnd);
  const needsHeading = outline.sections.length > 1 && outline.sections.at(-1)?.title !== HOOKS_TITLE;
  return body + (needsHeading ? `${lineEnd}## ${HOOKS_TITLE}${lineEnd}` : "") + hooks;
}

export function renderIndex(layout: Layout, decided: Moves): { text: string; bundles: NamedBundle[] } {
  const moves = withSupports(layout, decided);
  const emptied = layout.linksInPlace ? new Set<Section>() : emptiedSections(layout, moves);
  const moved = allItemsOf(layout).filter((placed) => decided.moved.has(placed));
  const bundles = nameBundles(layout.memory, bundle(moved, layout.blocks));
  return { text: renderKept(layout, moves, emptied, placeHooks(layout, bundles, emptied)), bundles };
}

/** The index with only what is `left` of some entries. A pointer to them goes last, or in place of the first where the end is not loaded. */
export function renderWithout(layout: Layout, left: Map<Placed, string>, pointer: string | undefined): string {
  const entries = [...left.keys()];
  const moved = new Set(entries.filter((placed) => !left.get(placed)));
  const shortened = new Map([...left].map(([placed, line]) => [placed, { line, hook: "" }]));
  const moves = withSupports(layout, { moved, shortened, tightened: new Set() });
  const emptied = emptiedSections(layout, moves);
  const atEnd = pointer ? [pointer] : [];
  const text = renderKept(layout, moves, emptied, { under: new Map(), atEnd });
  const home = entries[0]?.section;
  if (!home || !pointer || !loadIndex(text).size.truncated) return text;
  const spared = new Set([...emptied].filter((each) => each !== home && !ancestorsOf(home).includes(each)));
  return renderKept({ ...layout, linksInPlace: true }, moves, spared, { under: new Map([[home, atEnd]]), atEnd: [] });
}

/** A new note that holds a bundle's items word for word, under the headings that they stood under. */
export function renderBundle(layout: Layout, { path, title, topics, items }: NamedBundle): string {
  const { memory, lineEnd } = layout;
  const description = clipPhrase([title, topics.join(", ")].filter(Boolean).join(": "), 2 * ENTRY_LENGTH);
  const metadata = { type: "reference", [MOVED_FROM]: memory.indexPath };
  const frontmatter = writeFrontmatter({ name: stemOf(path), description }, metadata, prevailingShape(memory));
  return renderItems(layout, items, frontmatter.join(lineEnd) + lineEnd + lineEnd);
}

/** `head`, and then some items with the headings, introductions and definitions that they need. */
export function renderItems({ outline, blocks, lineEnd }: Layout, items: Placed[], head: string): string {
  let text = head;
  const written = new Set([pageTitleOf(outline)]);
  const apart = (): string => (/\n\s*\n$/.test(text.slice(-200)) ? "" : lineEnd);
  const copied = new Set<Item>();
  for (const placed of items) {
    const { item, section } = placed;
    const leads = (blocks.loose.get(placed) ?? []).filter((lead) => !copied.has(lead));
    for (const level of [...ancestorsOf(section), section]) {
      if (level.level > 0 && !written.has(level)) text += apart() + terminated(level.heading, lineEnd);
      written.add(level);
      const own = leads.filter((lead) => level.items.includes(lead));
      if (own.length > 0) text += apart() + own.map((lead) => lead.text + lead.gap).join("");
    }
    for (const each of [...leads, item]) copied.add(each);
    text += terminated(item.text, lineEnd) + item.gap;
  }
  const definitions = new Set(items.flatMap(({ supports }) => supports));
  return (
    (text + apart() + [...definitions].map((definition) => terminated(definition.text, lineEnd)).join("")).trimEnd() +
    lineEnd
  );
}
