import clsx from "clsx";
import type { ReactNode } from "react";

type Props = { list: ReactNode; isWide?: boolean; children: ReactNode };

/** A list beside what it opens, or above it in a narrow window. Each side scrolls alone. */
export function SplitView({ list, isWide, children }: Props): ReactNode {
  return (
    <div
      className={clsx(
        "grid min-h-0 flex-1 grid-cols-1 grid-rows-[2fr_3fr] lg:grid-rows-1",
        isWide ? "lg:grid-cols-[minmax(0,1fr)_minmax(0,1fr)]" : "lg:grid-cols-[22rem_minmax(0,1fr)]",
      )}
    >
      <div className="flex min-h-0 flex-col border-b bg-panel lg:border-r lg:border-b-0">{list}</div>
      <div className="relative flex min-h-0 flex-col overflow-y-auto">{children}</div>
    </div>
  );
}
