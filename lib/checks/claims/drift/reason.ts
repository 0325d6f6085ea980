import type { Role } from "@/lib/claims/role";
import { groupBy, unique } from "@/lib/collections";
import { dayOf } from "@/lib/language/calendar";
import { count, listSome } from "@/lib/text/format";
import type { Stale } from "./stale";

const MOST_NAMES = 4;
const MOST_EFFECTS = 3;
const PLAIN_REMOVAL = /^(removed|deleted) (`[^`]+`)$/;
const WHY_LEFT: Partial<Record<Role, string>> = { example: "reads as an example", doubtful: "may mean something else" };

/** "removed `a` and `b`", in place of one effect for each. */
function joinAlike(effects: string[]): string[] {
  return [...groupBy(effects, (effect) => PLAIN_REMOVAL.exec(effect)?.[1] ?? effect)].map(([verb, alike]) =>
    alike.length === 1
      ? alike.join("")
      : `${verb} ${listSome(
          alike.map((effect) => effect.replace(PLAIN_REMOVAL, "$2")),
          MOST_NAMES,
        )}`,
  );
}

/** What one commit did to the references of a row. */
export function reasonOf(row: [Stale, ...Stale[]]): string {
  const [{ change, reference }] = row;
  const effects = unique(row.map((stale) => stale.change.effect));
  if (reference.type === "pull-request" && effects.length > 1) {
    const numbers = effects.map((effect) => effect.replace(/.*#/, "#"));
    return `${count(effects.length, "pull request")} that this calls pending were merged: ${listSome(numbers, MOST_NAMES)}.`;
  }
  const told = joinAlike(
    effects.length > 1 ? unique(row.map((stale) => stale.change.gist ?? stale.change.effect)) : effects,
  );
  const rest = told.length > MOST_EFFECTS ? `; and made ${count(told.length - MOST_EFFECTS, "more such change")}` : "";
  const where = change.by.isOnBranch ? ", so far only on this branch" : "";
  const happened = `Commit ${change.by.id.slice(0, 7)} of ${dayOf(change.by.time)} ${told.slice(0, MOST_EFFECTS).join("; ")}${rest}${where}.`;
  return row.some(({ role }) => role === "current")
    ? happened
    : `${happened} This ${WHY_LEFT[row[0].role] ?? "reads as a record of its time"}, so it is left as it is.`;
}
