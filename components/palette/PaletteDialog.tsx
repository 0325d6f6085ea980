import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { Modal } from "@/components/ui/Modal";
import { ErrorNotice } from "@/components/ui/Notice";

/** What the field tells its results. */
export type Field = {
  query: string;
  listId: string;
  /** How far the arrow keys have moved from the first result. The results wrap it round. */
  steps: number;
  /** Enter was pressed. It takes effect once the results are those of the query. */
  isEntered: boolean;
  onStep: (steps: number) => void;
  onActive: (optionId: string | undefined) => void;
  onSettled: () => void;
  onClose: () => void;
};

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };
const UNLOADED = { message: "The palette could not be loaded. If you stopped Dreamproof, start it again." };

type Props = { hasFailed: boolean; onClose: () => void; children: (field: Field) => ReactNode };

/** The palette's frame and field. They open at once, so that no key is lost while the rest loads. */
export function PaletteDialog({ hasFailed, onClose, children }: Props): ReactNode {
  const listId = useId();

  const [query, setQuery] = useState("");
  const [steps, setSteps] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const [activeId, setActiveId] = useState<string>();
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (event.nativeEvent.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) setSteps(steps + step);
    else setEntered(true);
  };

  return (
    <Modal
      aria-label="Command palette"
      onDismiss={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && onClose()}
      className="mt-[10dvh] max-h-[min(34rem,80dvh)] max-w-2xl overflow-hidden"
    >
      <div className="flex shrink-0 items-center gap-3 border-b px-4">
        <Search aria-hidden className="size-4 shrink-0 text-faint" />
        <input
          role="combobox"
          aria-label="Find a store, a note or an action"
          aria-autocomplete="list"
          aria-expanded={activeId !== undefined}
          aria-controls={activeId && listId}
          aria-activedescendant={activeId}
          placeholder="Find a store, a note or an action"
          autoComplete="off"
          spellCheck={false}
          maxLength={200}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setSteps(0);
            setEntered(false);
          }}
          onKeyDown={onKeyDown}
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-faint"
        />
      </div>
      <ErrorNotice error={hasFailed ? UNLOADED : null} isBar />
      {children({
        query: query.trim(),
        listId,
        steps,
        isEntered,
        onStep: setSteps,
        onActive: setActiveId,
        onSettled: () => setEntered(false),
        onClose,
      })}
    </Modal>
  );
}
