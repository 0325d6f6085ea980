import type { ReactNode } from "react";
import { Bar } from "./Bar";

/** Without a `fraction`, it only shows that work is going on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }): ReactNode {
  const percent = fraction === undefined ? undefined : Math.floor(fraction * 100);
  return (
    <div className="min-w-0 flex-1 space-y-1.5">
      <div className="flex justify-between gap-3 text-faint text-xs tabular-nums">
        <span className="truncate">{label}</span>
        {percent !== undefined && <span>{percent}%</span>}
      </div>
      <div role="progressbar" aria-label={label} aria-valuenow={percent}>
        <Bar share={fraction} />
      </div>
    </div>
  );
}
