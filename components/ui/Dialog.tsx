import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Modal } from "./Modal";
import { Scroller } from "./Scroller";

type Props = {
  title: string;
  isWide?: boolean;
  /** Closing would discard what the user has typed. */
  holdsDraft?: boolean;
  footer?: ReactNode;
  onClose: () => void;
  children: ReactNode;
};

/** A modal with a title. It hangs from the top, so that what loads into it moves nothing. */
export function Dialog({ title, isWide, holdsDraft, footer, onClose, children }: Props): ReactNode {
  const dismiss = (): void => {
    if (!holdsDraft || window.confirm("Discard what you have typed?")) onClose();
  };
  return (
    <Modal
      onDismiss={dismiss}
      aria-label={title}
      className={clsx("mt-[6dvh] max-h-[88dvh]", isWide ? "max-w-5xl" : "max-w-lg")}
    >
      <header className="flex items-center justify-between border-b py-2 pr-2 pl-5">
        <h2 className="heading wrap-anywhere">{title}</h2>
        <Button look="quiet" icon={X} aria-label="Close" onClick={dismiss} />
      </header>
      <Scroller className="space-y-4 p-5">{children}</Scroller>
      {footer && <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</footer>}
    </Modal>
  );
}
