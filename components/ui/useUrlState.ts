import { useSearchParams } from "next/navigation";

/** The state of a view lives in its address. Setting it needs no trip to the server. */
export function useUrlState(): [URLSearchParams, (changes: Record<string, string | null>) => void] {
  const update = (changes: Record<string, string | null>): void => {
    const url = new URL(window.location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    window.history.replaceState(null, "", url);
  };
  return [useSearchParams(), update];
}
