import clsx from "clsx";
import { Check, TriangleAlert, Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { memo } from "react";
import { ByClaudeMark } from "@/components/model/ByClaude";
import { ACTIONS, kindLabelOf, sourceOf } from "@/components/proposal/labels";
import { Badge } from "@/components/ui/Badge";
import { Time } from "@/components/ui/Time";
import { WithCode } from "@/components/ui/WithCode";
import { groupBy, unique } from "@/lib/collections";
import type { Evidence, Finding } from "@/lib/contract/shapes";
import { unintended } from "@/lib/edits/audit/unintended";
import { filesAtFault } from "@/lib/edits/edit";
import { describeLosses } from "@/lib/features/compare/harm";
import type { ReviewProposal, Row } from "@/lib/review/review-rows";
import { count, listSome } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { RowGrade, RowKind, RowLine, RowReason } from "./RowParts";
import { badgeOf, Standing } from "./Standing";

function describeSource(source: string, items: Evidence[]): string {
  const said = unique(
    items.flatMap((item) => (item.source === "transcript" && item.speaker === "user" ? (item.uuid ?? item.time) : [])),
  ).length;
  if (said > 0) return `You said it${said > 2 ? ` ${said} times` : said === 2 ? " twice" : ""}`;
  const notes = unique(items.flatMap((item) => (item.source === "note" ? item.path : []))).length;
  if (notes > 0) return notes > 1 ? `${notes} notes` : "The note itself";
  return source;
}

/** Where the proof comes from. The note itself and our own measurements are named only where they are all there is. */
function summarise(evidence: Evidence[]): string {
  const outside = evidence.filter(({ source }) => source !== "note" && source !== "check");
  const quoted = outside.length > 0 ? outside : evidence.filter(({ source }) => source === "note");
  return [...groupBy(quoted.length > 0 ? quoted : evidence, sourceOf)]
    .map(([source, items]) => describeSource(source, items))
    .join(", ");
}

/** A hint quotes only some of its sayings, and its reason has the count. */
function Latest({ evidence: [latest] }: { evidence: Evidence[] }): ReactNode {
  return (
    latest?.source === "transcript" && (
      <>
        Last on <Time time={latest.time} as="day" />
      </>
    )
  );
}

/** The joined row gives the reason, so a part shows the words that tell it from the others. A link's reason names it. */
function ownWordsOf({ evidence: [first], targets }: Finding): string | undefined {
  return first?.source === "note" && !targets ? first.quote.replace(/^[-*+] |(?<=\])\([^)]*\)/g, "") : undefined;
}

function statusOf({ dismissal, mark }: Row, option: ReviewProposal | undefined): string | null {
  if (mark) return badgeOf(mark);
  if (dismissal) return dismissal.until ? "Snoozed" : "Rejected";
  return { open: null, applied: "Applied", stale: "Stale" }[option?.state ?? "open"];
}

type Props = {
  row: Row;
  option: ReviewProposal | undefined;
  isTicked: boolean;
  isSelected: boolean;
  /** It stands under the joined row that it is a part of. */
  isPart?: boolean;
  onTick: (rows: Row[], isTicked: boolean) => void;
  onSelect: (row: Row) => void;
  /** The pointer has come over it. */
  onAim: (row: Row) => void;
};

/** Memoised, so that a tick draws one row again and not hundreds. */
export const TableRow = memo(function TableRow({
  row,
  option,
  isTicked,
  isSelected,
  isPart,
  onTick,
  onSelect,
  onAim,
}: Props): ReactNode {
  const { kind, grade, reason, evidence, origin } = option ?? row.finding;
  const files = filesAtFault(option ?? row.finding);
  const losses = option ? unintended(option.losses, [option]) : [];
  const warnings = option?.state === "open" ? describeLosses({ ...option, losses }) : [];
  const broken = (option?.state === "open" && option.brokenLinks?.length) || 0;
  const subject = maskSecrets(listSome(files, 1)) || kindLabelOf(kind, row.mark !== undefined);
  const status = statusOf(row, option);
  const isSettled = status !== null;
  // The heading of their group names the kind, and the user's own words tell these rows apart.
  const isQuoted = kind === "repeated";
  return (
    <RowLine
      isSelected={isSelected}
      isSettled={isSettled}
      onClick={() => onSelect(row)}
      onPointerEnter={() => onAim(row)}
    >
      <td className={isPart ? "pl-5.5 shadow-[inset_3px_0_var(--color-line)]" : "pl-4"}>
        {option?.state === "applied" && <Check aria-hidden className="mt-0.5 size-4 text-good" />}
        {option && option.state !== "applied" && (
          <input
            type="checkbox"
            aria-label={`${subject}: ${option.title}`}
            className="mt-0.5 block size-4"
            checked={isTicked}
            disabled={isSettled}
            onChange={({ target }) => onTick([row], target.checked)}
          />
        )}
      </td>
      <td data-opens className={clsx(isPart && "pl-1.5")}>
        {option && !status ? (
          <Badge tone={ACTIONS[option.action].tone}>{ACTIONS[option.action].label}</Badge>
        ) : (
          <Badge>{status ?? (isQuoted ? "To word" : "No fix")}</Badge>
        )}
        <ByClaudeMark origin={origin} isSettled={isSettled} />
      </td>
      <td data-opens className={clsx("pr-4", isPart && "pl-4.5")}>
        <button
          type="button"
          className={clsx("relative block max-w-full text-left", isQuoted ? "wrap-anywhere" : "truncate font-medium")}
        >
          {isQuoted ? reason : subject}
          {files.length > 0 && <RowKind kind={kind} />}
        </button>
        {!isQuoted && (
          <RowReason isSettled={isSettled}>
            {" "}
            <WithCode>{(isPart && ownWordsOf(option ?? row.finding)) || reason}</WithCode>
          </RowReason>
        )}
        <Standing row={row} />
      </td>
      <td data-opens className="pr-3 text-xs">
        <div
          className={clsx(
            "leading-5 sm:truncate",
            evidence.some(({ source }) => source === "transcript") && !isSettled
              ? "font-medium text-accent"
              : "text-soft",
          )}
        >
          {kind === "rewrite" ? "Both versions" : isQuoted ? <Latest evidence={evidence} /> : summarise(evidence)}
        </div>
        <RowGrade grade={grade}>
          {" "}
          {warnings.map((warning, at) => (
            <span
              key={warning}
              className="flex items-center gap-0.5 text-warn"
              title={at === 0 && losses.length > 0 ? `Drops ${listSome(losses)}` : undefined}
            >
              <TriangleAlert aria-hidden className="size-3 shrink-0" /> {warning}
            </span>
          ))}
          {broken > 0 && (
            <span className="flex items-center gap-0.5 text-warn">
              <Unlink aria-hidden className="size-3 shrink-0" /> breaks {count(broken, "link")}
            </span>
          )}
        </RowGrade>
      </td>
    </RowLine>
  );
});
