import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { request } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import type { IndexSight, Preview, PreviewWithDiffs } from "@/lib/api/views";

type Answers = { preview: Preview; diffs: PreviewWithDiffs; sight: IndexSight };

/** What these proposals would make of the store. It never refreshes unasked, as Apply vouches that the user saw it. */
export function usePreview<Kind extends keyof Answers>(
  kind: Kind,
  run: string,
  ids: string[],
): UseQueryResult<Answers[Kind]> {
  const store = useStoreId();
  return useQuery<Answers[Kind]>({
    queryKey: [store, kind, run, ids],
    queryFn: () => request<Answers[Kind]>(`/stores/${store}/dreams/${run}/${kind}`, "POST", { ids }),
    placeholderData: kind === "preview" ? keepPreviousData : undefined,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
    meta: { isVouchedFor: kind !== "sight" },
  });
}
