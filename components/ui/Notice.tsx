import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./Badge";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

type Props = {
  tone: Tone;
  actions?: ReactNode /** Spans its pane from edge to edge. */;
  isBar?: boolean;
  children: ReactNode;
};

export function Notice({ tone, actions, isBar, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx(
        "flex shrink-0 flex-wrap items-center gap-x-3 gap-y-2 py-2",
        isBar ? "border-b px-4" : "rounded-md px-3",
        TONES[tone],
      )}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2">
        <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
        <div className="wrap-anywhere min-w-0">{children}</div>
      </div>
      {actions && <div className="flex flex-wrap gap-2 text-ink">{actions}</div>}
    </div>
  );
}

export function ErrorNotice({
  error,
  isBar,
}: {
  error: { message: string } | null | undefined;
  isBar?: boolean;
}): ReactNode {
  return (
    error && (
      <Notice tone="bad" isBar={isBar}>
        {error.message}
      </Notice>
    )
  );
}
