import clsx from "clsx";
import type { ReactNode } from "react";
import { Paged } from "@/components/ui/Paged";
import type { StoreSummary } from "@/lib/api/views";
import { STORE_COLUMNS, StoreRow } from "./StoreRow";

export function StoreTable({ stores }: { stores: StoreSummary[] }): ReactNode {
  return (
    <div className="card">
      <div aria-hidden className={clsx(STORE_COLUMNS, "eyebrow h-9 border-b max-lg:hidden")}>
        <span>Store</span>
        <span className="truncate">Index, against its load limit</span>
        <span>Findings</span>
        <span>Last dream</span>
      </div>
      <ul className="divide-y">
        <Paged as="li" items={stores} size={50}>
          {(summary) => <StoreRow key={summary.store.id} summary={summary} />}
        </Paged>
      </ul>
    </div>
  );
}
