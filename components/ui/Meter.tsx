import clsx from "clsx";
import type { ReactNode } from "react";
import { LOAD_LIMIT, NEAR_LIMIT } from "@/lib/memory/index-limit";

const NEAR = NEAR_LIMIT.lines / LOAD_LIMIT.lines;
/** The bar runs past the limit, so that an overflow can be seen. */
const SCALE = 1.2;

export function toneOfFullness(fullness: number): string {
  if (fullness > 1) return "text-bad";
  return fullness >= NEAR ? "text-warn" : "text-good";
}

function percent(fullness: number): string {
  return `${Math.min(1, fullness / SCALE) * 100}%`;
}

/** A bar with a tick at the load limit, where 1 is. `was` leaves a shadow of the size before. */
export function Meter({ fullness, was }: { fullness: number; was?: number }): ReactNode {
  return (
    <div aria-hidden className="relative h-1.5 rounded-full bg-line">
      {was !== undefined && (
        <div
          className={clsx("absolute h-full rounded-full bg-current opacity-25", toneOfFullness(was))}
          style={{ width: percent(was) }}
        />
      )}
      <div
        className={clsx(
          "absolute h-full rounded-full bg-current transition-all duration-300",
          toneOfFullness(fullness),
        )}
        style={{ width: percent(fullness) }}
      />
      <div className="absolute -top-1 h-3.5 w-px bg-soft" style={{ left: percent(1) }} />
    </div>
  );
}
