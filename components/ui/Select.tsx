import type { ReactNode } from "react";

type Props = {
  label: string;
  value: string | null;
  options: [value: string, label: string][];
  onChange: (value: string) => void;
};

/** A filter. Its label is also the option that filters nothing. */
export function Select({ label, value, options, onChange }: Props): ReactNode {
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
      className={`field h-7 min-w-0 px-1.5 text-xs ${value ? "border-accent text-accent" : "text-soft"}`}
    >
      <option value="">{label}</option>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
