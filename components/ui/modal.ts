let justLeft: Element | null = null;

/** For the `ref` of a dialog: opens it, and gives the focus back once it has left the page. */
export function showModal(dialog: HTMLDialogElement): () => void {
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
