import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { ModelStatus, Settings } from "@/lib/api/views";
import { request } from "./request";

export function useSettings(): UseQueryResult<Settings> {
  return useQuery({ queryKey: ["settings"], queryFn: () => request<Settings>("/settings") });
}

export function useModelStatus(): UseQueryResult<ModelStatus> {
  return useQuery({ queryKey: ["model"], queryFn: () => request<ModelStatus>("/model") });
}

export function useSaveSettings(): UseMutationResult<Settings, Error, Partial<Settings>> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (changes: Partial<Settings>) => request<Settings>("/settings", "PATCH", changes),
    onSuccess: () => client.invalidateQueries(),
  });
}

/** Only what differs is saved, so that the rest goes on following the defaults. */
export function changesTo(settings: Settings, wanted: Partial<Settings>): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(wanted).filter(([name, value]) => value !== settings[name as keyof Settings]),
  );
}
