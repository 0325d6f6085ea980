import { groupBy, unique } from "@/lib/collections";
import type { Cause, Finding, Proposal } from "@/lib/contract/shapes";
import { formatNumber } from "@/lib/text/format";
import { rowsOf } from "./rank";

// Rows of one cause are shown and counted as one. Each stays a row of its own, with its choices, tick and rejection.

const MOST_QUOTED = 8;

export type Joined<Item> = [Item, ...Item[]];

/** Each group stands where its first item stood. An item that joins no others is a group of one. */
export function groupByCause<Item>(items: Item[], causeOf: (item: Item) => Cause | undefined): Joined<Item>[] {
  const alike = groupBy(items, (item) => causeOf(item)?.id);
  return items.flatMap((item): Joined<Item>[] => {
    const group = (causeOf(item) && alike.get(causeOf(item)?.id)) ?? [];
    if (group.length === 0) return [[item]];
    return group[0] === item ? [group as Joined<Item>] : [];
  });
}

/** The rows of some proposals, by cause. */
export function joinedRowsOf<Item extends Pick<Proposal, "id" | "choice" | "cause">>(
  proposals: Item[],
): Joined<Joined<Item>>[] {
  return groupByCause(rowsOf(proposals), ([head]) => head.cause);
}

/** What some findings of one cause say together. `parts` are ranked, so the first has the firmest grade. */
export function joinFindings(parts: Joined<Finding>): Finding {
  const [{ kind, grade, cause, origin }] = parts;
  if (!cause || parts.length === 1) return parts[0];
  const targets = unique(parts.flatMap((part) => part.targets ?? []));
  return {
    id: cause.id,
    kind,
    grade,
    notes: unique(parts.flatMap(({ notes }) => notes)),
    ...(targets.length > 0 && { targets }),
    reason: cause.reason.replace("{count}", formatNumber(parts.length)),
    evidence: parts.slice(0, MOST_QUOTED).flatMap(({ evidence }) => evidence.slice(0, 1)),
    ...(origin && { origin }),
  };
}

/** For findings that have not become rows. */
export function withCausesJoined(findings: Finding[]): Finding[] {
  return groupByCause(findings, ({ cause }) => cause).map(joinFindings);
}

/** What taking these options, one of each part, would do. */
export function joinOptions(options: Joined<Omit<Proposal, "changes">>): Omit<Proposal, "changes"> {
  const [{ action, origin, title, cause, waiting }] = options;
  return {
    ...joinFindings(options),
    action: options.some((option) => option.action === "delete") ? "delete" : action,
    title: cause?.title ?? title,
    origin,
    preselected: options.every(({ preselected }) => preselected),
    losses: unique(options.flatMap(({ losses }) => losses)),
    ...(waiting && { waiting }),
  };
}

type Option = Pick<Proposal, "id" | "choice" | "cause">;

/** A joined row's id stands for the recommended option of each part, unless another of that part is named too. */
export function withParts(ids: string[], proposals: Option[]): string[] {
  const named = new Set(ids);
  const byCause = groupBy(rowsOf(proposals), ([head]) => head.cause?.id);
  return ids.flatMap(
    (id) => byCause.get(id)?.flatMap((row) => (row.some((option) => named.has(option.id)) ? [] : row[0].id)) ?? id,
  );
}

/** The reverse: a joined row's id in place of those of its parts, if they are all there. */
export function withWholes(ids: string[], proposals: Option[]): string[] {
  const named = new Set(ids);
  const wholes = new Map(
    joinedRowsOf(proposals)
      .filter((parts) => parts.length > 1 && parts.every(([{ id }]) => named.has(id)))
      .flatMap((parts) => parts.map(([{ id, cause }]) => [id, cause?.id] as const)),
  );
  return unique(ids.map((id) => wholes.get(id) ?? id));
}
