import { useMutation } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { reviewHref } from "@/components/data/links";
import { request } from "@/components/data/request";
import { useStoreId } from "@/components/data/store";
import { Button } from "@/components/ui/Button";
import { awaitingReview } from "@/lib/api/triage";
import type { Overview } from "@/lib/api/views";

/** Opens the worst other store that waits for review, or else Overview. It asks only when pressed, as that reads every store. */
export function NextStoreButton(): ReactNode {
  const [open, router] = [useStoreId(), useRouter()];
  const find = useMutation({
    mutationFn: () => request<Overview>("/overview"),
    onSettled: (overview) => {
      const next = awaitingReview(overview?.stores ?? []).find(({ store }) => store.id !== open);
      router.push(next ? reviewHref(next.store.id) : "/");
    },
  });
  return (
    <Button look="quiet" icon={ArrowRight} isBusy={find.isPending} onClick={() => find.mutate()}>
      Next to review
    </Button>
  );
}
