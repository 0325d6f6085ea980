import { useCallback, useLayoutEffect, useRef } from "react";

/** One function for the component's life, which calls the latest `handler`. A memoised child can take it. */
export function useStable<Args extends unknown[], Result>(
  handler: (...args: Args) => Result,
): (...args: Args) => Result {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args) => latest.current(...args), []);
}
