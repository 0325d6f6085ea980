import type { ReactNode } from "react";

/** The key that does the same as the button that it stands in. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd aria-hidden className="keycap max-md:hidden">
      {children}
    </kbd>
  );
}
