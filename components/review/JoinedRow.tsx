import clsx from "clsx";
import { Check, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { ByClaudeMark } from "@/components/model/ByClaude";
import { ACTIONS } from "@/components/proposal/labels";
import { Badge } from "@/components/ui/Badge";
import { isOpen, partsOf, type Row } from "@/lib/review/review-rows";
import { formatNumber } from "@/lib/text/format";
import { RowGrade, RowKind, RowLine, RowReason } from "./RowParts";
import { TickAll } from "./TickAll";
import type { Ticks } from "./useTicks";

export function titleOfJoined(row: Row): string {
  return partsOf(row)[0]?.finding.cause?.title ?? "";
}

/** How far the user has come with a joined row. */
export function describeParts(parts: Row[], ticks: Ticks): string {
  const open = parts.filter(isOpen).length;
  const ticked = `${formatNumber(parts.filter(ticks.isTicked).length)} of ${formatNumber(open)} ticked`;
  const applied = parts.filter((part) => ticks.optionOf(part)?.state === "applied").length;
  return [open > 0 && ticked, applied > 0 && `${formatNumber(applied)} applied`].filter(Boolean).join(", ");
}

type Props = {
  row: Row;
  ticks: Ticks;
  isSelected: boolean;
  isUnfolded: boolean;
  onSelect: (row: Row) => void;
  onUnfold: (row: Row, isUnfolded: boolean) => void;
};

/** One line for many rows of one cause, which it shows beneath it when asked. */
export function JoinedRow({ row, ticks, isSelected, isUnfolded, onSelect, onUnfold }: Props): ReactNode {
  const parts = partsOf(row);
  const { kind, grade, reason, origin } = row.finding;
  const action = ACTIONS[parts[0]?.options[0]?.action ?? "fix"];
  const isSettled = !isOpen(row);
  const status = row.dismissal ? (row.dismissal.until ? "Snoozed" : "Rejected") : "Applied";
  return (
    <RowLine isSelected={isSelected} isSettled={isSettled} onClick={() => onSelect(row)}>
      <td className="pl-4 *:mt-0.5">
        {isSettled && !row.dismissal ? (
          <Check aria-hidden className="size-4 text-good" />
        ) : (
          <TickAll label={`${titleOfJoined(row)}: ${reason}`} rows={parts} ticks={ticks} takesDeadLinks />
        )}
      </td>
      <td data-opens>
        {isSettled ? <Badge>{status}</Badge> : <Badge tone={action.tone}>{action.label}</Badge>}
        <ByClaudeMark origin={origin} isSettled={isSettled} />
      </td>
      <td className="pr-4">
        <div data-opens>
          <button type="button" className="relative block max-w-full truncate text-left font-medium">
            {titleOfJoined(row)}
            <RowKind kind={kind} />
          </button>
          <RowReason isSettled={isSettled}> {reason}</RowReason>
        </div>
        <button
          type="button"
          aria-expanded={isUnfolded}
          onClick={() => onUnfold(row, !isUnfolded)}
          className="-mb-1 flex h-7 items-center gap-1 font-medium text-accent text-xs"
        >
          <ChevronRight aria-hidden className={clsx("size-3.5", isUnfolded && "rotate-90")} />
          {isUnfolded ? "Hide" : "Show"} all {formatNumber(parts.length)}
        </button>
      </td>
      <td data-opens className="pr-3 text-xs">
        <div className="text-soft tabular-nums leading-5">{describeParts(parts, ticks)}</div>
        <RowGrade grade={grade} />
      </td>
    </RowLine>
  );
}
