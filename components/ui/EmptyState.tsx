import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type Props = { icon: LucideIcon; title: string; actions?: ReactNode; children?: ReactNode };

export function EmptyState({ icon: Icon, title, actions, children }: Props): ReactNode {
  return (
    <div className="m-auto flex max-w-lg flex-col items-center px-6 py-14 text-center">
      <div className="mb-4 grid size-11 place-items-center rounded-xl border bg-panel text-accent shadow-xs">
        <Icon aria-hidden className="size-5" />
      </div>
      <h2 className="heading">{title}</h2>
      <div className="wrap-anywhere mt-1.5 space-y-2 text-pretty text-soft leading-relaxed">{children}</div>
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
