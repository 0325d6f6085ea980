import type { ReactNode } from "react";

export type Figure = { label: string; value: ReactNode; about?: ReactNode };

/** A few numbers side by side. */
export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <dl className="card grid max-sm:divide-y sm:auto-cols-fr sm:grid-flow-col sm:divide-x">
      {figures.map(({ label, value, about }) => (
        <div key={label} className="min-w-0 px-4 py-3">
          <dt className="eyebrow">{label}</dt>
          <dd className="wrap-anywhere mt-0.5 heading tabular-nums ">{value}</dd>
          {about && <dd className="wrap-anywhere mt-0.5 text-faint text-xs">{about}</dd>}
        </div>
      ))}
    </dl>
  );
}
