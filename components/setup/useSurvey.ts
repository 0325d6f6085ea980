import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { request } from "@/components/data/request";
import type { FolderSurvey, StoreSetup } from "@/lib/api/setup";

const TYPING_PAUSE_MS = 300;

/** Reads a folder as a setup would have it, once the user pauses. */
export function useSurvey(setup: StoreSetup): UseQueryResult<FolderSurvey> {
  const typed = JSON.stringify(setup);
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const asked = JSON.parse(settled) as StoreSetup;
  return useQuery({
    queryKey: ["survey", settled],
    queryFn: () => request<FolderSurvey>("/setup/survey", "POST", asked),
    enabled: asked.memoryDir.trim() !== "",
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
}
