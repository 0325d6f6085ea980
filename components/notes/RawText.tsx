import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Paged } from "@/components/ui/Paged";
import { centreInRegion, scrollToCentre } from "@/components/ui/scroll";
import { splitLines, withoutLineEnd } from "@/lib/text/lines";
import { CutMark } from "./CutMark";

const PAGE_LINES = 300;

type Props = {
  text: string;
  cutLine: number | null;
  citedLine: number | null;
  protectedLines?: number[];
  /** It has a scrolling region of its own, beside others, so showing the cited line must not move the page. */
  isInset?: boolean;
};

export function RawText({ text, cutLine, citedLine, protectedLines, isInset }: Props): ReactNode {
  const reveal = isInset ? centreInRegion : scrollToCentre;
  const closed = new Set(protectedLines);
  const isCut = (number: number): boolean => cutLine !== null && number >= cutLine;
  const lines = splitLines(text).map(withoutLineEnd);
  const { data: tokens } = useQuery({
    queryKey: ["highlight", text],
    queryFn: async () => (await import("@/components/diff/highlight")).highlightLines(lines),
    staleTime: Number.POSITIVE_INFINITY,
  });
  const numbered = lines.map((line, at) => ({
    number: at + 1,
    parts: (tokens?.[at] ?? [{ text: line, color: undefined }]).map((token, key) => ({ ...token, key })),
  }));
  return (
    <div className="py-2 code">
      <Paged items={numbered} size={PAGE_LINES} reach={citedLine ?? 0}>
        {({ number, parts }) => (
          <div key={number}>
            {number === cutLine && <CutMark />}
            <div
              ref={number === citedLine ? reveal : undefined}
              aria-current={number === citedLine || undefined}
              title={closed.has(number) ? "Protected" : undefined}
              className={clsx(
                "flex pr-3",
                closed.has(number) ? "selected" : number === citedLine && "bg-warn-tint",
                isCut(number) && "text-faint",
              )}
            >
              <span aria-hidden className="w-12 shrink-0 select-none pr-4 text-right text-faint">
                {number}
              </span>
              <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">
                {parts.map(({ key, text: part, color }) => (
                  <span key={key} style={isCut(number) ? undefined : { color }}>
                    {part}
                  </span>
                ))}
              </span>
            </div>
          </div>
        )}
      </Paged>
    </div>
  );
}
