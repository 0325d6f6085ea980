import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";

type Props = {
  title: string;
  isWide?: boolean /** Closing would discard what the user has typed. */;
  holdsDraft?: boolean;
  footer?: ReactNode;
  onClose: () => void;
  children: ReactNode;
};

function showModal(dialog: HTMLDialogElement | null): void {
  if (!dialog || dialog.open) return;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("input, textarea")?.focus();
}

/** Open for as long as it is rendered. */
export function Dialog({ title, isWide, holdsDraft, footer, onClose, children }: Props): ReactNode {
  const mayClose = (): boolean => !holdsDraft || window.confirm("Discard what you have typed?");
  return (
    <dialog
      ref={showModal}
      onClose={onClose}
      onCancel={(event) => mayClose() || event.preventDefault()}
      aria-label={title}
      className={clsx(
        "m-auto max-h-[88dvh] w-[calc(100%-2rem)] flex-col rounded-xl border bg-panel text-left text-ink shadow-2xl backdrop:bg-[#0007] open:flex",
        isWide ? "max-w-5xl" : "max-w-lg",
      )}
    >
      <header className="flex items-center justify-between border-b py-2 pr-2 pl-5">
        <h2 className="font-semibold text-base">{title}</h2>
        <Button look="quiet" icon={X} aria-label="Close" onClick={() => mayClose() && onClose()} />
      </header>
      <div className="space-y-4 overflow-y-auto p-5">{children}</div>
      {footer && <footer className="flex items-center justify-end gap-2 border-t px-5 py-3">{footer}</footer>}
    </dialog>
  );
}
