import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/Dialog";

const KEYS: [string, string][] = [
  ["J", "Next row"],
  ["K", "Previous row"],
  ["X", "Tick or untick the row"],
  ["O", "Switch to the row's other option"],
  ["E", "Edit the wording"],
  ["R", "Reject, with a reason"],
  ["S", "Snooze for a week"],
  ["T", "Say that a long unread note is still true"],
  ["U", "Revive a dismissed row"],
  ["P", "Preview everything that is ticked"],
  ["?", "Show this list"],
];

export function KeyHelp({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-3 gap-y-2">
        {KEYS.map(([key, meaning]) => (
          <div key={key} className="contents">
            <dt>
              <kbd className="grid size-6 place-items-center rounded border border-line-strong bg-raised text-xs">
                {key}
              </kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
