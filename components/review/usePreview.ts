import {
  keepPreviousData,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { request } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import { useStable } from "@/components/ui/useStable";
import type { IndexSight, Preview, PreviewWithDiffs, ReviewProposal } from "@/lib/api/views";

type Answers = { preview: Preview; diffs: PreviewWithDiffs; sight: IndexSight };

/** A row that the pointer or the keys only pass on the way to another is not asked about. */
const AIM_DELAY_MS = 80;
/** A diff that was fetched ahead is shown at once, and asked for again if it is older than this. */
const FRESH_MS = 5000;
const KEPT_MS = 60_000;

function queryFor<Kind extends keyof Answers>(
  store: string,
  kind: Kind,
  run: string,
  ids: string[],
): UseQueryOptions<Answers[Kind]> {
  return {
    queryKey: [store, kind, run, ids],
    queryFn: () => request<Answers[Kind]>(`/stores/${store}/dreams/${run}/${kind}`, "POST", { ids }),
    placeholderData: kind === "preview" ? keepPreviousData : undefined,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
    meta: { isVouchedFor: kind !== "sight" },
  };
}

/** What these proposals would make of the store. It never refreshes unasked, as Apply vouches that the user saw it. */
export function usePreview<Kind extends keyof Answers>(
  kind: Kind,
  run: string,
  ids: string[],
): UseQueryResult<Answers[Kind]> {
  return useQuery(queryFor(useStoreId(), kind, run, ids));
}

export function useDiffsOf(run: string, id: string): UseQueryResult<PreviewWithDiffs> {
  return useQuery({ ...queryFor(useStoreId(), "diffs", run, [id]), staleTime: FRESH_MS });
}

/** Returns a function to be told which proposal is likely to be opened next. It fetches that one's diffs ahead. */
export function useDiffsAhead(run: string): (proposal: ReviewProposal | undefined) => void {
  const [store, client] = [useStoreId(), useQueryClient()];
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return useStable((proposal: ReviewProposal | undefined) => {
    clearTimeout(timer.current);
    if (proposal?.state !== "open") return;
    const query = { ...queryFor(store, "diffs", run, [proposal.id]), staleTime: FRESH_MS, gcTime: KEPT_MS };
    timer.current = setTimeout(() => client.prefetchQuery(query), AIM_DELAY_MS);
  });
}
