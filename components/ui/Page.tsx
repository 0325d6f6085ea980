import { type Query, useIsFetching, useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { type ReactNode, useEffect, useState } from "react";
import { Skeleton } from "./Loaded";
import { Scroller } from "./Scroller";

const LONGEST_WAIT_MS = 1200;
const FIRST_LOADS = { predicate: ({ state }: Query): boolean => state.data === undefined };

/** Whether what the page first asked for has come, or has been waited for long enough. */
function useHasSettled(): boolean {
  const client = useQueryClient();
  const loading = useIsFetching(FIRST_LOADS);
  const [hasSettled, setSettled] = useState(false);
  useEffect(() => {
    // An answer may have started another request in this very render.
    if (loading === 0 && client.isFetching(FIRST_LOADS) === 0) setSettled(true);
  }, [loading, client]);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), LONGEST_WAIT_MS);
    return () => clearTimeout(timer);
  }, []);
  return hasSettled;
}

/** A centred column that scrolls. Its parts load apart and appear together, so that none pushes another down. */
export function Page({ className, children }: { className: string; children: ReactNode }): ReactNode {
  const hasSettled = useHasSettled();
  return (
    <Scroller className="flex-1">
      {!hasSettled && (
        <div className="pointer-events-none absolute inset-x-0 top-4 mx-auto max-w-4xl">
          <Skeleton />
        </div>
      )}
      <div className={clsx("mx-auto px-4 py-6 md:p-8", !hasSettled && "opacity-0", className)}>{children}</div>
    </Scroller>
  );
}
