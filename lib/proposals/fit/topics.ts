import { groupBy, perObject, unique } from "@/lib/collections";
import { plainWords, titleOf } from "@/lib/memory/note";
import { clip } from "@/lib/text/format";
import type { Placed } from "./roles";

/** Items that move into one note, and the words of the index line that leads to them. */
export type Bundle = { title: string; topics: string[]; items: Placed[] };

/** Every bundle costs an index line, so their number has a ceiling. */
const MOST_BUNDLES = 12;
const ENTRIES_PER_BUNDLE = 40;
const TOPICS_LENGTH = 95;

const topicOf: (placed: Placed) => string = perObject(({ item, listed, role }) => {
  if (listed && role !== "detail") return clip(titleOf(listed.note), 32);
  const boldLead = /^[^*\n]{0,6}\*\*([^*\n]{2,80})\*\*/.exec(item.text)?.[1];
  return clip(plainWords(boldLead ?? item.text.replace(/^\s*\|/, "")).split(/[:：.。,，(] ?(?!\d)|\|/)[0] ?? "", 32)
    .replace(/[|[\]]/g, "")
    .trim();
});

const titleOfSection: (section: Placed["section"]) => string = perObject(({ level, title }) =>
  level > 1 || !/memory|index/i.test(title) ? plainWords(title).replace(/[[\]]/g, "") : "",
);

function headingOf({ section }: Placed): string {
  return titleOfSection(section);
}

/** What a heading shares with the others of its series: "1.13 Protocol Quirks" and "1.14 Protocol Quirks". */
export function seriesOf(heading: string): string {
  return heading
    .replace(/\S*\d\S*/g, "")
    .trim()
    .toLowerCase();
}

function bundleOf(items: Placed[], fallbackTitle: string): Bundle {
  const headings = unique(items.map(headingOf)).filter(Boolean);
  const itemTopics = (): string[] => unique(items.map(topicOf)).filter(Boolean);
  if (headings.length < 2) return { title: headings[0] ?? fallbackTitle, topics: itemTopics(), items };
  const common = (headings[0] ?? "")
    .split(" ")
    .filter((word) => headings.every((heading) => heading.split(" ").includes(word)));
  const topics = headings.map(
    (heading) =>
      heading
        .split(" ")
        .filter((word) => !common.includes(word))
        .join(" ") || heading,
  );
  return { title: common.join(" ") || fallbackTitle, topics: unique(topics), items };
}

/** Packs whole sections together for as long as one index line can name them all. */
function pack(sections: Placed[][], fallbackTitle: string, smallest: number): Bundle[] {
  const packs: Placed[][][] = [];
  for (const section of sections) {
    const open = packs.at(-1);
    const fits =
      open &&
      (open.length < smallest || bundleOf([...open.flat(), ...section], "").topics.join(", ").length <= TOPICS_LENGTH);
    if (open && fits) open.push(section);
    else packs.push([section]);
  }
  return packs.map((pack) => bundleOf(pack.flat(), fallbackTitle));
}

function bundleDetail(items: Placed[]): Bundle[] {
  const sections = [...groupBy(items, ({ section }) => section).values()];
  const keyOf = ([first]: Placed[]): string => (first ? seriesOf(headingOf(first)) : "");
  const alike = groupBy(sections, keyOf);
  const series = groupBy(sections, (section) => ((alike.get(keyOf(section))?.length ?? 0) > 1 ? keyOf(section) : ""));
  const bundles = [...series.values()].flatMap((members) => pack(members, "Reference", 1));
  return bundles.length <= MOST_BUNDLES
    ? bundles
    : pack(sections, "Reference", Math.ceil(sections.length / MOST_BUNDLES));
}

function bundleEntries(items: Placed[], title: string): Bundle[] {
  const size = Math.max(ENTRIES_PER_BUNDLE, Math.ceil(items.length / MOST_BUNDLES));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    bundleOf(items.slice(at * size, (at + 1) * size), title),
  );
}

/** `moved` is in the order of the index. */
export function bundle(moved: Placed[], wholeSections: Set<Placed["section"]>): Bundle[] {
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
