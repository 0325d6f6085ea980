import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A string that the browser keeps, shared by every component that asks for the same key. */
export function useRemembered(key: string, span: "tab" | "always"): [string | null, (value: string) => void] {
  const storage = (): Storage => (span === "tab" ? sessionStorage : localStorage);
  const value = useSyncExternalStore(
    subscribe,
    () => storage().getItem(key),
    () => null,
  );
  const remember = (next: string): void => {
    storage().setItem(key, next);
    for (const listener of listeners) listener();
  };
  return [value, remember];
}
