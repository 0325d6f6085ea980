import { MoonStar } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { reviewHref } from "@/components/data/links";
import { useStoreId, useStoreMutation, useStoreSummary } from "@/components/data/store";
import { Button } from "@/components/ui/Button";

export function DreamButton({
  look = "plain",
  isCompact,
  label,
}: {
  look?: "primary" | "plain";
  isCompact?: boolean;
  label?: string;
}): ReactNode {
  const router = useRouter();
  const store = useStoreId();
  const { data } = useStoreSummary();
  const start = useStoreMutation<unknown, void>(() => ({ path: "/dream" }));
  const onClick = (): void => {
    router.push(reviewHref(store));
    start.mutate();
  };
  return (
    <Button
      look={look}
      icon={MoonStar}
      isBusy={start.isPending || data?.job.status === "running"}
      className={isCompact ? "max-sm:w-8 max-sm:px-0" : undefined}
      onClick={onClick}
    >
      <span className={isCompact ? "max-sm:sr-only" : undefined}>
        {label ?? (data?.lastDream ? "Dream again" : "Dream")}
      </span>
    </Button>
  );
}
