import type { ReactNode } from "react";

type Props = { title: string; about: string; children?: ReactNode };

/** `children` is the section's action. */
export function SectionHeading({ title, about, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <div>
        <h2 className="font-semibold text-base">{title}</h2>
        <p className="mt-1 text-soft">{about}</p>
      </div>
      {children}
    </div>
  );
}
