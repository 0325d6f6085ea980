import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode, SyntheticEvent } from "react";
import { Button } from "./Button";
import { showModal } from "./modal";
import { Scroller } from "./Scroller";

type Props = {
  title: string;
  isWide?: boolean /** Closing would discard what the user has typed. */;
  holdsDraft?: boolean;
  footer?: ReactNode;
  onClose: () => void;
  children: ReactNode;
};

/** Open for as long as it is rendered. It hangs from the top, so that what loads into it moves nothing. */
export function Dialog({ title, isWide, holdsDraft, footer, onClose, children }: Props): ReactNode {
  const mayClose = (): boolean => !holdsDraft || window.confirm("Discard what you have typed?");
  // The browser's own `close` comes a moment after Escape, and would shut what the next key has opened by then.
  const onCancel = (event: SyntheticEvent): void => {
    // A file picker inside sends this event too.
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    if (mayClose()) onClose();
  };
  return (
    <dialog
      ref={showModal}
      onClose={onClose}
      onCancel={onCancel}
      aria-label={title}
      className={clsx("modal mx-auto mt-[6dvh] max-h-[88dvh]", isWide ? "max-w-5xl" : "max-w-lg")}
    >
      <header className="flex items-center justify-between border-b py-2 pr-2 pl-5">
        <h2 className="heading wrap-anywhere">{title}</h2>
        <Button look="quiet" icon={X} aria-label="Close" onClick={() => mayClose() && onClose()} />
      </header>
      <Scroller className="space-y-4 p-5">{children}</Scroller>
      {footer && <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</footer>}
    </dialog>
  );
}
