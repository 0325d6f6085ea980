import { useRouter } from "next/navigation";
import { reviewHref } from "@/components/data/links";
import { useRemembered } from "@/components/ui/useRemembered";
import { awaitingReview } from "@/lib/api/triage";
import type { StoreSummary } from "@/lib/api/views";

export type Round = { position: number; total: number; next: StoreSummary | undefined; goOn: () => void };

/** One pass through the stores that wait, worst first. A store that was left is skipped until its next dream or the end. */
export function useRound(stores: StoreSummary[], openId?: string): Round {
  const router = useRouter();
  const [stored, remember] = useRemembered("review-round", "tab");
  const left = JSON.parse(stored ?? "{}") as Record<string, string | undefined>;
  const wasLeft = ({ store, lastDream }: StoreSummary): boolean =>
    lastDream !== null && left[store.id] === lastDream.run;
  const open = stores.find(({ store }) => store.id === openId);
  const others = stores.filter((summary) => summary !== open);
  const ahead = awaitingReview(others).filter((summary) => !wasLeft(summary));
  const [next] = ahead;
  const position = others.filter(wasLeft).length + (open?.lastDream ? 1 : 0);
  const goOn = (): void => {
    remember(JSON.stringify(next ? { ...left, ...(open && { [open.store.id]: open.lastDream?.run }) } : {}));
    router.push(next ? reviewHref(next.store.id) : "/");
  };
  return { position, total: position + ahead.length, next, goOn };
}
