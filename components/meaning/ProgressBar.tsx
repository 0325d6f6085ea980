import clsx from "clsx";
import type { ReactNode } from "react";

/** Without a `fraction`, it only shows that work is going on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }): ReactNode {
  const percent = fraction === undefined ? undefined : Math.floor(fraction * 100);
  return (
    <div className="min-w-0 flex-1 space-y-1.5">
      <div className="flex justify-between gap-3 text-faint text-xs tabular-nums">
        <span className="truncate">{label}</span>
        {percent !== undefined && <span>{percent}%</span>}
      </div>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div
          className={clsx(
            "h-full rounded-full bg-accent-solid",
            percent === undefined ? "animate-pulse opacity-30" : "transition-[width]",
          )}
          style={{ width: `${percent ?? 100}%` }}
        />
      </div>
    </div>
  );
}
