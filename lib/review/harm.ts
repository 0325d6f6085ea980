import { KINDS } from "@/lib/contract/kinds";
import { EXPOSURES, type Exposure } from "@/lib/memory/listing";
import { isUrgent } from "./caps";
import { type Judged, rank } from "./rank";

/** `places` counts where its words stand. */
export type Suspect = Judged & { exposure: Exposure; isInUse: boolean; hasFix: boolean; places: number };

/** Whether a row is about something that Claude would act on, and not about the form of a store. */
export function isHarmful(row: Judged): boolean {
  return row.grade !== "hint" && (isUrgent(row) || KINDS[row.kind].sort === "untrue");
}

export function nearness(exposure: Exposure): number {
  return EXPOSURES.indexOf(exposure);
}

/** Dangers first. Then what a session is likeliest to meet, and among that, Review's own order. */
export function mostHarmfulFirst<Item extends Suspect>(items: Item[]): Item[] {
  const byGain = items.toSorted((a, b) => Number(b.hasFix) - Number(a.hasFix) || b.places - a.places);
  return rank(byGain).sort(
    (a, b) =>
      Number(isUrgent(b)) - Number(isUrgent(a)) ||
      Number(b.isInUse) - Number(a.isInUse) ||
      nearness(a.exposure) - nearness(b.exposure),
  );
}
