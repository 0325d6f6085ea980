import { ENTRY_LENGTH, formatEntry } from "@/lib/memory/entry";
import { writeFrontmatter } from "@/lib/memory/frontmatter";
import { MOVED_FROM } from "@/lib/memory/listing";
import { type Memory, prevailingShape } from "@/lib/memory/memory";
import { ancestorsOf, type Item, type Outline, pageTitleOf, type Section } from "@/lib/memory/outline";
import { stemOf } from "@/lib/memory/paths";
import { looseName } from "@/lib/memory/resolve";
import { fold } from "@/lib/text/fold";
import { clip } from "@/lib/text/format";
import { terminated } from "@/lib/text/lines";
import type { Placed } from "./roles";
import type { Shortened } from "./shorten";
import { type Bundle, bundle } from "./topics";

/** What has been decided so far about an index. */
export type Moves = {
  moved: Set<Placed>;
  shortened: Map<Placed, Shortened>;
  /** Bullets whose following blank lines go. */
  tightened: Set<Placed>;
  /** The standing rules of an item that moves, which stay in its place. */
  residues: Map<Placed, string>;
};

export type Layout = { memory: Memory; outline: Outline; items: Map<Section, Placed[]>; lineEnd: string };

export type NamedBundle = Bundle & { path: string; hook: string };

const HOOKS_TITLE = "More, in linked notes";

function nameBundles(memory: Memory, bundles: Bundle[]): NamedBundle[] {
  const taken = new Set(
    [...[...memory.files.keys()].map(stemOf), ...memory.notes.map((note) => note.name ?? "")].map(looseName),
  );
  // A name that a dangling link or a backticked word spells would give that word a new meaning.
  for (const { target } of memory.index.links) taken.add(looseName(target));
  return bundles.map((bundle) => {
    const [lead = bundle.title] = bundle.title === "Reference" ? bundle.topics : bundle.title.split(",");
    const words = fold(lead).match(/[\p{L}\d]+/gu) ?? ["reference"];
    const base = words.slice(0, 3).join("-").slice(0, 32);
    let name = base;
    for (let number = 2; taken.has(name) || name === "memory"; number++) name = `${base}-${number}`;
    taken.add(name);
    return { ...bundle, path: `${name}.md`, hook: bundle.topics.join(", ") };
  });
}

/** The sections that have nothing left in the index, not even a subsection. */
function emptiedSections({ outline, items }: Layout, { moved, residues }: Moves): Set<Section> {
  const lineages = (keep: (placed: Placed) => boolean): Set<Section> =>
    new Set(
      outline.sections
        .filter((section) => items.get(section)?.some(keep))
        .flatMap((section) => [...ancestorsOf(section), section]),
    );
  const staying = lineages((placed) => !moved.has(placed) || residues.has(placed));

  return new Set(
    [...lineages((placed) => moved.has(placed))].filter(
      (section) => !staying.has(section) && section !== pageTitleOf(outline),
    ),
  );
}

function renderSection(section: Section, { items, lineEnd }: Layout, moves: Moves): string {
  const all = items.get(section) ?? [];
  let text = section.heading;
  for (const placed of all) {
    const shortened = moves.shortened.get(placed);
    const gap = moves.tightened.has(placed) ? "" : placed.item.gap;
    if (moves.residues.has(placed)) text += moves.residues.get(placed) + lineEnd + gap;
    else if (!moves.moved.has(placed)) text += (shortened ? shortened.line + lineEnd : placed.item.text) + gap;
    // What stood apart before stays apart.
    else if (text !== "" && !/\n\s*\n$/.test(text.slice(-200)) && (text !== section.heading || placed === all.at(-1)))
      text += gap;
  }
  return text;
}

/** A support leaves the index with the last item that needs it. */
function withSupports(layout: Layout, moves: Moves): Moves {
  const all = [...layout.items.values()].flat();
  const needed = new Set(all.filter((placed) => !moves.moved.has(placed)).flatMap(({ supports }) => supports));
  return {
    ...moves,
    moved: new Set([...moves.moved, ...all.filter(({ role, item }) => role === "support" && !needed.has(item))]),
  };
}

export function renderIndex(layout: Layout, decided: Moves): { text: string; bundles: NamedBundle[] } {
  const { memory, outline, lineEnd } = layout;
  const moves = withSupports(layout, decided);
  const emptied = emptiedSections(layout, moves);
  const moved = [...layout.items.values()]
    .flat()
    .filter((placed) => decided.moved.has(placed))
    .map((placed): Placed => (decided.residues.has(placed) ? { ...placed, role: "detail" } : placed));
  const isDetail = (section: Section): boolean =>
    layout.items.get(section)?.some(({ role }) => role === "detail") === true;
  const bundles = nameBundles(memory, bundle(moved, new Set([...emptied].filter(isDetail))));
  const kept = outline.sections
    .filter((section) => !emptied.has(section))
    .map((section) => renderSection(section, layout, moves));
  const text = outline.head + kept.join("");
  if (bundles.length === 0) return { text, bundles };

  const hooks = bundles.map(({ path, title, hook }) => formatEntry(memory.index, path, title, hook) + lineEnd).join("");
  const body = terminated(text.replace(/(?<=\n)\s{1,200}$/, ""), lineEnd);
  const needsHeading = outline.sections.length > 1 && outline.sections.at(-1)?.title !== HOOKS_TITLE;
  return { text: body + (needsHeading ? `${lineEnd}## ${HOOKS_TITLE}${lineEnd}` : "") + hooks, bundles };
}

/** A new note that holds a bundle's items word for word, under the headings that they stood under. */
export function renderBundle({ memory, outline, lineEnd }: Layout, { path, title, hook, items }: NamedBundle): string {
  const description = clip(`${title}: ${hook}`, 2 * ENTRY_LENGTH);
  const metadata = { type: "reference", [MOVED_FROM]: memory.indexPath };
  const frontmatter = writeFrontmatter({ name: stemOf(path), description }, metadata, prevailingShape(memory));
  let text = frontmatter.join(lineEnd) + lineEnd + lineEnd;
  const written = new Set([pageTitleOf(outline)]);
  const apart = (): string => (/\n\s*\n$/.test(text.slice(-200)) ? "" : lineEnd);
  const copied = new Set<Item>();
  for (const { item, section } of items) {
    for (const level of [...ancestorsOf(section), section].filter((level) => level.level > 0 && !written.has(level))) {
      text += apart() + terminated(level.heading, lineEnd);
      written.add(level);
    }
    if (item.lead && !copied.has(item.lead)) text += apart() + item.lead.text;
    copied.add(item.lead ?? item);
    text += terminated(item.text, lineEnd) + item.gap;
  }
  const definitions = new Set(items.flatMap(({ supports }) => supports).filter(({ kind }) => kind === "definition"));
  return (
    (text + apart() + [...definitions].map((definition) => terminated(definition.text, lineEnd)).join("")).trimEnd() +
    lineEnd
  );
}
