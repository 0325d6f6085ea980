import type { ReactNode } from "react";

type Props = { title: string; about?: ReactNode; children?: ReactNode };

/** `children` is the section's action. */
export function SectionHeading({ title, about, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
      <div className="min-w-0 flex-1 basis-48">
        <h2 className="heading">{title}</h2>
        {about && <p className="mt-0.5 text-soft">{about}</p>}
      </div>
      {children}
    </div>
  );
}
