import { type UseQueryResult, useQuery } from "@tanstack/react-query";

/** Loads a heavy module when it is first needed. Unlike `lazy`, a failure leaves the page standing, and can be tried again. */
export function useCode<Module>(name: string, load: () => Promise<Module>): UseQueryResult<Module> {
  return useQuery({
    queryKey: ["code", name],
    queryFn: load,
    staleTime: "static",
    gcTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });
}
