import type { LucideIcon } from "lucide-react";
import { useEffect } from "react";
import { useKeys } from "./useKeys";
import { useStable } from "./useStable";

export type Action = { label: string; icon: LucideIcon; key?: string; run: () => void };

const offers = new Set<() => Action[]>();

/** What can be done on the open page just now. */
export function actionsOfPage(): Action[] {
  return [...offers].flatMap((offer) => offer());
}

/** Offers actions in the command palette, and binds the keys of those that have one. */
export function useActions(offered: (Action | false)[]): void {
  const actions = offered.filter((action) => action !== false);
  useKeys(Object.fromEntries(actions.flatMap(({ key, run }) => (key ? [[key, run]] : []))));
  const offer = useStable(() => actions);
  useEffect(() => {
    offers.add(offer);
    return () => void offers.delete(offer);
  }, [offer]);
}
