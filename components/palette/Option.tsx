import clsx from "clsx";
import fuzzysort from "fuzzysort";
import type { ReactNode } from "react";
import { Key } from "@/components/ui/Key";
import { scrollToNearest } from "@/components/ui/scroll";
import type { Command } from "./command";

type Props = { id: string; command: Command; query: string; isActive: boolean; onPoint: () => void; onRun: () => void };

export function Option({ id, command, query, isActive, onPoint, onRun }: Props): ReactNode {
  const { label, icon: Icon, detail, place, key } = command;
  const marked = fuzzysort.single(query, label)?.highlight((text, at) => (
    <mark key={at} className="bg-transparent font-semibold text-accent">
      {text}
    </mark>
  ));
  return (
    // biome-ignore lint/a11y: the field keeps the focus and takes the keys, and names this as its active option.
    <div
      id={id}
      ref={isActive ? scrollToNearest : undefined}
      role="option"
      aria-selected={isActive}
      onMouseMove={onPoint}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onRun}
      className={clsx("flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2", isActive && "selected")}
    >
      <Icon aria-hidden className="size-4 shrink-0 text-faint" />
      <span className="truncate">{marked ?? label}</span>
      <span className="min-w-0 flex-1 truncate text-faint text-xs">{detail}</span>
      {place && <span className="max-w-1/3 shrink-0 truncate text-faint text-xs">{place}</span>}
      {key && <Key>{key.toUpperCase()}</Key>}
    </div>
  );
}
