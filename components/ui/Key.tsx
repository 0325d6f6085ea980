import type { ReactNode } from "react";

/** The key that does the same as the button that it stands in. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd
      aria-hidden
      className="rounded border border-current px-1 font-sans text-[0.625rem] leading-4 opacity-60 max-md:hidden"
    >
      {children}
    </kbd>
  );
}
