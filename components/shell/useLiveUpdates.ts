import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { request } from "@/components/data/request";

const INTERVAL_MS = 1500;

/** Has open pages read a store again when another program, tab or command has changed it. */
export function useLiveUpdates(): void {
  const client = useQueryClient();
  const known = useRef<Record<string, number>>({});
  const { data: versions } = useQuery({
    queryKey: ["versions"],
    queryFn: () => request<Record<string, number>>("/versions"),
    refetchInterval: INTERVAL_MS,
  });
  useEffect(() => {
    if (!versions) return;
    // At the first answer nothing is known, and a change may have come since the page read the store.
    const changed = Object.keys(versions).filter((store) => versions[store] !== known.current[store]);
    known.current = versions;
    if (changed.length === 0) return;
    client.invalidateQueries({
      predicate: ({ queryKey: [store], meta }) =>
        (store === "overview" || changed.includes(String(store))) && !meta?.isVouchedFor,
    });
  }, [versions, client]);
}
