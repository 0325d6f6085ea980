import clsx from "clsx";
import type { ReactNode } from "react";

/** A share from 0 to 1, which the text beside it also gives. Without one, it only shows that work is going on. */
export function Bar({ share }: { share?: number }): ReactNode {
  return (
    <div aria-hidden className="h-1.5 w-full overflow-hidden rounded-full bg-line">
      <div
        className={clsx(
          "h-full rounded-full bg-accent-solid",
          share === undefined ? "animate-pulse opacity-30" : "transition-[width]",
        )}
        style={{ width: `${100 * (share ?? 1)}%` }}
      />
    </div>
  );
}
