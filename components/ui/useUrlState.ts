import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";

/** The state of a view lives in its address. Setting it needs no trip to the server. */
export function useUrlState(): [URLSearchParams, (changes: Record<string, string | null>) => void] {
  const routed = useSearchParams();
  // The router catches up a moment later. Until then, a quick second key must not act on the row before.
  const [ahead, setAhead] = useState<URLSearchParams | null>(null);
  useEffect(() => {
    if (routed.toString() === new URLSearchParams(window.location.search).toString()) setAhead(null);
  }, [routed]);

  const update = (changes: Record<string, string | null>): void => {
    const url = new URL(window.location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    setAhead(url.searchParams);
    window.history.replaceState(null, "", url);
  };
  return [ahead ?? routed, update];
}
