import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { request } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import type { NearNotes } from "@/lib/api/meaning";

const INDEXING_INTERVAL_MS = 700;

/** Asks again for as long as the store is being embedded. */
export function useNearNotes(path: string): UseQueryResult<NearNotes> {
  const store = useStoreId();
  return useQuery({
    queryKey: [store, path],
    queryFn: () => request<NearNotes>(`/stores/${store}${path}`),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      !state.error && state.data && state.data.indexed < 1 ? INDEXING_INTERVAL_MS : false,
  });
}
