import fuzzysort from "fuzzysort";
import type { LucideIcon } from "lucide-react";
import { groupBy } from "@/lib/collections";

export type Command = {
  group: "On this page" | "Actions" | "Go to" | "Stores" | "Settings" | "Notes";
  label: string;
  icon: LucideIcon;
  /** Shown beside the label. */
  detail?: string;
  /** The store that it is about, shown at the far end. */
  place?: string;
  /** Other words that find it. */
  also?: string;
  key?: string;
  /** It is one of many alike, so it is offered only once this many words are typed. */
  fewestWords?: number;
  /** The palette stays open until a promise is kept, and shows why if it is not. */
  run: () => unknown;
};

const MOST_IN_GROUP = 6;
const MOST_AT_FIRST = 12;

/** The commands that fit a query, a group at a time. The best comes first. */
export function rank(commands: Command[], query: string): Command[] {
  const words = query.split(/\s+/).filter(Boolean).length;
  const offered = commands.filter(({ fewestWords = 0 }) => words >= fewestWords);
  const found = query
    ? fuzzysort
        .go(query, offered, {
          keys: ["label", "place", "also"],
          limit: 0,
          threshold: 0.5,
          // What is at hand wins a close call.
          scoreFn: ({ score, obj }) => score * (obj.fewestWords ? 0.9 : 1),
        })
        .map(({ obj }) => obj)
    : offered;
  return [...groupBy(found, ({ group }) => group)].flatMap(([group, members]) =>
    members.slice(0, query && group !== "Stores" ? MOST_IN_GROUP : MOST_AT_FIRST),
  );
}
