import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { GRADES } from "@/components/proposal/labels";
import type { FindingKind, Grade } from "@/lib/contract/shapes";
import { KIND_LABELS } from "@/lib/features/report/kind-labels";

type LineProps = ComponentProps<"tr"> & { isSelected: boolean; isSettled: boolean };

export function RowLine({ isSelected, isSettled, ...rest }: LineProps): ReactNode {
  return (
    <tr
      aria-current={isSelected}
      className={clsx(
        "cursor-pointer scroll-mt-9 border-b align-top *:py-2.5",
        isSelected ? "selected" : "hover:bg-page",
        isSettled && "text-faint",
      )}
      {...rest}
    />
  );
}

export function RowKind({ kind }: { kind: FindingKind }): ReactNode {
  return <span className="ml-2 font-normal text-faint text-xs max-sm:sr-only">{KIND_LABELS[kind]}</span>;
}

export function RowReason({ isSettled, children }: { isSettled: boolean; children: ReactNode }): ReactNode {
  return (
    <p className={clsx("wrap-anywhere mt-0.5 line-clamp-4 sm:line-clamp-2", !isSettled && "text-soft")}>{children}</p>
  );
}

const DOTS: Record<Grade, string> = {
  certain: "border-good bg-good",
  likely: "border-2 border-warn",
  hint: "border-faint border-dashed",
};

export function RowGrade({ grade, children }: { grade: Grade; children?: ReactNode }): ReactNode {
  return (
    <div className="mt-0.5 flex flex-wrap items-center gap-x-1.5 text-faint" title={GRADES[grade].meaning}>
      <span aria-hidden className={clsx("size-2 shrink-0 rounded-full border", DOTS[grade])} />
      {GRADES[grade].label}
      {children}
    </div>
  );
}
