import type { ReachPoint } from "@/lib/api/recall";
import { uniqueBy } from "@/lib/collections";
import { describeFailure } from "@/lib/contract/failure";
import type { Store } from "@/lib/contract/shapes";
import { type Forecast, forecast, type Sample, withinForecast } from "@/lib/features/recall/forecast";
import { type Reach, reachOf } from "@/lib/features/recall/reach";
import { dayOf } from "@/lib/language/calendar";
import { fullness } from "@/lib/memory/index-limit";
import { loadOf } from "@/lib/memory/index-load";
import type { Memory } from "@/lib/memory/memory";
import { type Backup, isOfNotes, listBackups } from "../../history/backups";
import { memoryAt, textIn } from "../../history/saved-text";
import { loadSnapshot, type Snapshot } from "../../storage/snapshots";
import { timeOf, type Workspace } from "../../storage/workspace";
import { readStore } from "../../stores/read";

const MOST_POINTS = 40;

/** A snapshot never changes. */
const measures = new Map<string, Pick<ReturnType<typeof loadOf>["size"], "countedLines" | "units">>();
const reaches = new Map<string, Reach>();

function remembered<Value>(known: Map<string, Value>, key: string, compute: () => Value): Value[] {
  try {
    if (!known.has(key)) known.set(key, compute());
    return [known.get(key) as Value];
  } catch (error) {
    // History names a damaged snapshot. Here it is only a point less.
    if (describeFailure(error).code !== "damaged") throw error;
    return [];
  }
}

/** Every point of a short history. Of a long one, the last of each day, spread evenly. */
function thinned<Item extends { time: string }>(items: Item[]): Item[] {
  if (items.length <= MOST_POINTS) return items;
  const daily = uniqueBy(items, (item) => dayOf(item.time));
  const kept = daily.length > 1 ? daily : items;
  const step = Math.ceil(kept.length / MOST_POINTS);
  return kept.filter((_, at) => (kept.length - 1 - at) % step === 0);
}

/** What a forecast needs: where its days begin, the end of each, and both sides of each change that is no growth. */
function turningPoints(oldestFirst: Backup[], now: string): Backup[] {
  return withinForecast(oldestFirst, now).filter((backup, at, all) => {
    const next = all[at + 1];
    return at === 0 || !next || !isGrowth(backup) || !isGrowth(next) || dayOf(next.time) !== dayOf(backup.time);
  });
}

function isGrowth({ cause }: Backup): boolean {
  return cause === "outside";
}

/** The store's reach at points of its History, and when its index will be full. */
export function trendOf(workspace: Workspace, store: Store): { points: ReachPoint[]; forecast: Forecast | null } {
  const { memory, states } = readStore(store);
  const now = timeOf(workspace);
  const backups = listBackups(workspace, store.id).filter(isOfNotes).reverse();
  const sampleOf = (backup: Backup): (Sample & { after: string })[] => {
    const { time, after } = backup;
    return remembered(
      measures,
      `${after} ${memory.indexPath}`,
      () => loadOf(memory, textIn(workspace, loadSnapshot(workspace, after), memory.indexPath) ?? "").size,
    ).map((size) => ({ ...size, time, after, isGrowth: isGrowth(backup) }));
  };
  // Each point is reached from the one after it, so that only what differs is parsed.
  let later: { memory: Memory; states: Snapshot } = { memory, states };
  const stepBackTo = (id: string): Memory => {
    const snapshot = loadSnapshot(workspace, id);
    later = { memory: memoryAt(workspace, later, snapshot, textIn), states: snapshot };
    return later.memory;
  };
  const points = thinned(backups)
    .flatMap(sampleOf)
    .toReversed()
    .flatMap((sample) =>
      remembered(reaches, `${store.id} ${sample.after}`, () => {
        const { unseen: _, ...reach } = reachOf(stepBackTo(sample.after));
        return reach;
      }).map((reach) => ({ ...reach, time: sample.time, percentFull: Math.round(100 * fullness(sample)) })),
    )
    .reverse();
  return {
    points,
    forecast: memory.conventions.hasLoadLimit
      ? forecast(turningPoints(backups, now).flatMap(sampleOf), loadOf(memory).size, now)
      : null,
  };
}
