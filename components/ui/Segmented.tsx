import clsx from "clsx";
import type { ReactNode } from "react";

type Props<Value extends string> = {
  label: string;
  value: Value;
  options: { value: Value; label: ReactNode }[];
  onChange: (value: Value) => void;
};

export function Segmented<Value extends string>({ label, value, options, onChange }: Props<Value>): ReactNode {
  return (
    <fieldset aria-label={label} className="inline-flex min-w-0 flex-wrap gap-0.5 rounded-md bg-raised p-0.5">
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
          className={clsx(
            "min-h-6 rounded px-2 font-medium text-xs",
            option.value === value ? "bg-panel shadow-xs" : "text-faint hover:text-ink",
          )}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
