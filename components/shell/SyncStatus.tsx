import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { request } from "@/components/data/request";
import { Badge } from "@/components/ui/Badge";
import { Spinner } from "@/components/ui/Button";
import type { SyncState } from "@/lib/api/views";

const BUSY_INTERVAL_MS = 400;
const IDLE_INTERVAL_MS = 20_000;

/** Keeps the transcript index current while a page is open, and shows a long read. */
export function SyncStatus(): ReactNode {
  const client = useQueryClient();
  const { data } = useQuery({
    queryKey: ["sync"],
    queryFn: () => request<SyncState>("/sync", "POST"),
    refetchInterval: ({ state }) => (state.data?.progress ? BUSY_INTERVAL_MS : IDLE_INTERVAL_MS),
  });
  const turns = data?.result?.turns;
  useEffect(() => {
    if (turns !== undefined)
      client.invalidateQueries({
        predicate: ({ queryKey }) =>
          queryKey[0] === "overview" || queryKey[1] === "/sessions" || queryKey[1] === "/history",
      });
  }, [turns, client]);

  if (data?.error)
    return (
      <Badge tone="bad" title={data.error.message}>
        Transcripts could not be read
      </Badge>
    );
  if (data?.progress?.fraction === undefined) return null;
  return (
    <span role="status" className="mr-2 flex items-center gap-2 text-faint text-xs tabular-nums">
      <Spinner /> <span className="max-lg:sr-only">{data.progress.detail} · </span>
      {Math.round(data.progress.fraction * 100)}%
    </span>
  );
}
