import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type { Settings } from "@/lib/api/requests";
import type { ModelStatus } from "@/lib/api/views";
import { request } from "./request";

export function useSettings(): UseQueryResult<Settings> {
  return useQuery({ queryKey: ["settings"], queryFn: () => request<Settings>("/settings") });
}

export function useModelStatus(): UseQueryResult<ModelStatus> {
  return useQuery({ queryKey: ["model"], queryFn: () => request<ModelStatus>("/model") });
}

type Changes = Partial<Settings> | ((current: Settings) => Partial<Settings>);

/** A change to a list is given as a function, since another tab may have changed the list that this one shows. */
export function useSaveSettings(): UseMutationResult<Settings, Error, Changes> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: async (changes: Changes) =>
      request<Settings>(
        "/settings",
        "PATCH",
        typeof changes === "function" ? changes(await request("/settings")) : changes,
      ),
    onSuccess: () => client.invalidateQueries(),
  });
}
