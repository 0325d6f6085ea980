import clsx from "clsx";
import { type ComponentProps, type ReactNode, type SyntheticEvent, useRef } from "react";

let justLeft: Element | null = null;

/** For the `ref` of a dialog: opens it, and gives the focus back once it has left the page. */
function showModal(dialog: HTMLDialogElement): () => void {
  // A dialog that takes the place of another gives the focus back to what opened that one.
  const opener = (document.activeElement === document.body && justLeft) || document.activeElement;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector<HTMLElement>("input:not([hidden]), textarea")?.focus();
  const isLost = (): boolean => document.activeElement === document.body;
  return () => {
    justLeft = opener;
    queueMicrotask(() => {
      justLeft = null;
      if (isLost() && opener instanceof HTMLElement) opener.focus();
      // The opener may have gone, or been disabled, by what the dialog did.
      if (isLost() && opener !== document.body) document.querySelector("main")?.focus();
    });
  };
}

type Props = { onDismiss: () => void } & Pick<
  ComponentProps<"dialog">,
  "aria-label" | "className" | "onClick" | "children"
>;

/** Open for as long as it is rendered. Escape only calls `onDismiss`, which may refuse. */
export function Modal({ onDismiss, className, ...rest }: Props): ReactNode {
  const focusAtEscape = useRef<Element | null>(null);
  // The browser's own `close` comes a frame after Escape. Until then a hidden field would swallow the next key.
  const onCancel = (event: SyntheticEvent): void => {
    // A file picker inside sends this event too.
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    focusAtEscape.current = event.cancelable ? null : document.activeElement;
    onDismiss();
  };
  // The browser lets only the first Escape of a run be refused, and closes the dialog at the next.
  const onClose = ({ target, currentTarget }: SyntheticEvent<HTMLDialogElement>): void => {
    if (target !== currentTarget) return;
    const focused = focusAtEscape.current;
    if (focused instanceof HTMLElement) {
      currentTarget.showModal();
      focused.focus();
    } else onDismiss();
  };
  return (
    <dialog
      ref={showModal}
      onCancel={onCancel}
      onClose={onClose}
      className={clsx("modal mx-auto", className)}
      {...rest}
    />
  );
}
