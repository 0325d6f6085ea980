import { CircleCheck } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { EmptyState } from "@/components/ui/EmptyState";
import { SplitView } from "@/components/ui/SplitView";
import { Time } from "@/components/ui/Time";
import { useKeys } from "@/components/ui/useKeys";
import { useUrlState } from "@/components/ui/useUrlState";
import type { Review, StoreSummary } from "@/lib/api/views";
import { hasLoadLimit } from "@/lib/memory/index-name";
import { count } from "@/lib/text/format";
import { ApplyBar } from "./ApplyBar";
import { IndexGauges } from "./IndexGauges";
import { NotChecked } from "./NotChecked";
import { ProposalTable } from "./ProposalTable";
import { ReviewNotices } from "./ReviewNotices";
import { RowDetail } from "./RowDetail";
import { type Row, rowsOfReview } from "./rows";
import { usePreview } from "./usePreview";
import { useTicks } from "./useTicks";

export function ReviewDesk({ review, summary }: { review: Review; summary: StoreSummary }): ReactNode {
  const [params, setParams] = useUrlState();
  const rows = useMemo(() => rowsOfReview(review), [review]);
  const all = [...rows.proposed, ...rows.findings, ...rows.watched];
  const ticks = useTicks(review.run, all);
  const preview = usePreview("preview", review.run, ticks.ids);
  const position = Math.max(
    0,
    all.findIndex(({ key }) => key === params.get("row")),
  );
  const selected = all[position];
  const select = (row: Row | undefined): void => row && setParams({ row: row.key });
  const switchOption = (row: Row): void => {
    const current = row.options.findIndex(({ id }) => id === ticks.optionOf(row)?.id);
    const next = row.options[(current + 1) % row.options.length];
    if (next) ticks.choose(row, next.id);
  };
  useKeys({
    j: () => select(all[position + 1]),
    k: () => select(all[position - 1]),
    x: () => selected && ticks.tick([selected], !ticks.isTicked(selected)),
    o: () => selected && switchOption(selected),
  });

  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-8 gap-y-3 border-b bg-panel px-4 py-3">
        <div>
          <h2 className="font-semibold">
            Dream of <Time time={review.time} />
          </h2>
          <p className="mt-0.5 text-faint text-xs tabular-nums">
            {count(rows.proposed.length + rows.watched.length, "proposal")}, {ticks.ids.length} ticked
          </p>
        </div>
        <IndexGauges
          {...(preview.data?.index ?? { before: summary.index, after: summary.index })}
          hasLimit={hasLoadLimit(summary.indexPath)}
        />
      </div>
      <ReviewNotices review={review} />
      {selected ? (
        <>
          <SplitView
            isWide
            list={
              <div className="overflow-y-auto">
                <ProposalTable rows={rows} ticks={ticks} selected={selected} onSelect={select} />
                <NotChecked items={review.notChecked} />
              </div>
            }
          >
            <div key={selected.key} className="overflow-y-auto">
              <RowDetail run={review.run} row={selected} ticks={ticks} />
            </div>
          </SplitView>
          <ApplyBar run={review.run} ids={ticks.ids} preview={preview} />
        </>
      ) : (
        <div className="flex flex-1 overflow-y-auto">
          <EmptyState icon={CircleCheck} title="Nothing to propose">
            <p>The checks found no fault. That does not prove the notes true.</p>
            <div className="card mt-5">
              <NotChecked items={review.notChecked} />
            </div>
          </EmptyState>
        </div>
      )}
    </>
  );
}
