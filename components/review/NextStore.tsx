import { useQuery } from "@tanstack/react-query";
import { ArrowRight, Check } from "lucide-react";
import type { ReactNode } from "react";
import { request } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import { Button } from "@/components/ui/Button";
import { useActions } from "@/components/ui/useActions";
import type { Overview } from "@/lib/api/views";
import { useRound } from "./useRound";

/** Leads to the next store that waits, and from the last one to Overview. `isHeld` lets the review's own requests go first. */
export function NextStore({ isHeld = false }: { isHeld?: boolean }): ReactNode {
  const { data } = useQuery({
    queryKey: ["overview"],
    queryFn: () => request<Overview>("/overview"),
    // It reads every store, and a tick would wait behind it.
    refetchOnWindowFocus: false,
    enabled: !isHeld,
  });
  const { position, total, next, goOn } = useRound(data?.stores ?? [], useStoreId());
  const isOffered = next !== undefined || position > 1;
  const [label, icon] = next ? ["Next to review", ArrowRight] : ["Finish reviewing", Check];
  useActions([isOffered && { label, icon, key: "n", run: goOn }]);
  if (!isOffered) return null;
  return (
    <div className="flex items-center justify-between gap-2 max-sm:w-full">
      <span className="whitespace-nowrap text-faint text-xs tabular-nums">
        {position > 0 && `Store ${position} of ${total}`}
      </span>
      <Button icon={icon} title={`${next ? next.store.name : "Back to Overview"} (N)`} onClick={goOn}>
        {label}
      </Button>
    </div>
  );
}

/** For a Review that has nothing to apply. */
export function NextStoreBar(): ReactNode {
  return (
    <footer className="flex shrink-0 justify-end border-t bg-panel px-4 py-2.5 empty:hidden">
      <NextStore />
    </footer>
  );
}
