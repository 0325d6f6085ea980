import { groupBy, perObject, unique } from "@/lib/collections";
import { STOP_WORDS } from "@/lib/language/cues";
import { type Note, plainWords, titleOf } from "@/lib/memory/note";
import type { Item, Section } from "@/lib/memory/outline";
import { fold } from "@/lib/text/fold";
import { clip } from "@/lib/text/format";
import type { Placed } from "./roles";

/** Items that move into one note, and the words of the index line that leads to them. */
export type Bundle = { title: string; topics: string[]; items: Placed[] };

/** Every bundle costs an index line, so their number has a ceiling. */
const MOST_BUNDLES = 12;
const ENTRIES_PER_BUNDLE = 40;
const TOPICS_LENGTH = 95;

const LONGEST_TOPIC = 32;
const LONGEST_STEM = 40;

/** What an item is about: its bold lead, or else its first words. */
export const topicOfItem: (item: Item) => string = perObject(({ text }) => {
  const boldLead = /^[^*\n]{0,6}\*\*([^*]{2,160})\*\*/.exec(text)?.[1];
  const words = plainWords(boldLead ?? text.replace(/^\s*\|/, ""));
  const [first = ""] = words.split(/[:：.。,，(] ?(?!\d)|\|/);
  // A label such as "NOTE" or "TODO" says what kind of line it is, and not what about.
  const isLabel = !boldLead && /^\p{Lu}+ ?$/u.test(first);
  return clip(isLabel ? words : first, isLabel ? 2 * LONGEST_TOPIC : LONGEST_TOPIC)
    .replace(/[|[\]]/g, "")
    .trim();
});

const topicOfNote: (note: Note) => string = perObject((note) => clip(titleOf(note), LONGEST_TOPIC));

function topicOf({ item, listed, role }: Placed): string {
  return listed && role !== "detail" ? topicOfNote(listed.note) : topicOfItem(item);
}

export const headingOf: (section: Section) => string = perObject(({ level, title }) =>
  level > 1 || !/memory|index/i.test(title) ? plainWords(title).replace(/[[\]]/g, "") : "",
);

/** A file's name from the first phrase of a title, in whole words. */
export function stemFor(title: string): string {
  const [phrase = ""] = fold(title).split(/,|(?<=\S) [(—–]/);
  const [first = "reference", ...others] = phrase
    .split(" ")
    .flatMap((word) => word.match(/[\p{L}\d]+/gu)?.join("-") ?? []);
  const words = [[...first].slice(0, LONGEST_STEM).join(""), ...others];
  while (words.length > 1 && (words.join("-").length > LONGEST_STEM || STOP_WORDS.has(words.at(-1) ?? ""))) words.pop();
  return words.join("-");
}

export function freeName(base: string, isTaken: (name: string) => boolean): string {
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base}-${number}`;
  return name;
}

/** What a heading shares with the others of its series: "1.13 Protocol Quirks" and "1.14 Protocol Quirks". */
export function seriesOf(heading: string): string {
  return heading
    .replace(/\S*\d\S*/g, "")
    .trim()
    .toLowerCase();
}

/** With no `fallbackTitle`, a bundle whose headings share no word is named for the first. */
function bundleOf(items: Placed[], fallbackTitle?: string): Bundle {
  const headings = unique(items.map(({ section }) => headingOf(section))).filter(Boolean);
  const [first] = headings;
  if (first === undefined || headings.length === 1) {
    const topics = unique(items.map(topicOf)).filter(Boolean);
    return { title: first ?? fallbackTitle ?? topics[0] ?? "Reference", topics, items };
  }
  const common = first.split(" ").filter((word) => headings.every((heading) => heading.split(" ").includes(word)));
  if (common.every((word) => STOP_WORDS.has(word.toLowerCase()) || !/\p{L}/u.test(word)))
    return { title: fallbackTitle ?? `${clip(first, 44)}, and more`, topics: headings, items };
  const topics = headings.map(
    (heading) =>
      heading
        .split(" ")
        .filter((word) => !common.includes(word))
        .join(" ") || heading,
  );
  return { title: common.join(" "), topics: unique(topics), items };
}

/** Packs whole sections together for as long as one index line can name them all. */
function pack(sections: Placed[][], smallest: number): Bundle[] {
  const packs: Placed[][][] = [];
  for (const section of sections) {
    const open = packs.at(-1);
    const fits =
      open &&
      (open.length < smallest || bundleOf([...open.flat(), ...section]).topics.join(", ").length <= TOPICS_LENGTH);
    if (open && fits) open.push(section);
    else packs.push([section]);
  }
  return packs.map((pack) => bundleOf(pack.flat()));
}

/** A note for each series and each other section. Unrelated sections share one only where that would be too many. */
function bundleDetail(items: Placed[]): Bundle[] {
  const sections = [...groupBy(items, ({ section }) => section).values()];
  const alike = [...groupBy(sections, ([first]) => (first ? seriesOf(headingOf(first.section)) : "")).values()];
  const apart = alike.flatMap((members) => pack(members, 1));
  if (apart.length <= MOST_BUNDLES) return apart;
  const series = alike.filter(({ length }) => length > 1);
  const singles = alike.filter(({ length }) => length === 1).flat();
  const together = [singles, ...series].flatMap((members) => pack(members, 1));
  return together.length <= MOST_BUNDLES ? together : pack(sections, Math.ceil(sections.length / MOST_BUNDLES));
}

function bundleEntries(items: Placed[], title: string): Bundle[] {
  const size = Math.max(ENTRIES_PER_BUNDLE, Math.ceil(items.length / MOST_BUNDLES));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    bundleOf(items.slice(at * size, (at + 1) * size), title),
  );
}

/** `moved` is in the order of the index. */
export function bundle(moved: Placed[], wholeSections: Set<Section>): Bundle[] {
  const roleOf = (placed: Placed): Placed["role"] => (wholeSections.has(placed.section) ? "detail" : placed.role);
  const withRole = (role: Placed["role"]): Placed[] => moved.filter((placed) => roleOf(placed) === role);
  return [
    ...bundleEntries(withRole("rule"), "Standing rules").map((rules) => ({
      ...rules,
      title: "More standing rules, read these first",
    })),
    ...bundleDetail(withRole("detail")),
    ...bundleEntries(withRole("entry"), "More notes"),
  ];
}
