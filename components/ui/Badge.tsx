import clsx from "clsx";
import type { ReactNode } from "react";

export const TONES = {
  neutral: "bg-raised text-soft",
  accent: "bg-accent-tint text-accent",
  good: "bg-good-tint text-good",
  warn: "bg-warn-tint text-warn",
  bad: "bg-bad-tint text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs inset-ring inset-ring-current/15",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}
