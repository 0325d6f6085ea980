import type { ReactNode } from "react";

/** Where the skip link leads. */
export function Main({ children }: { children: ReactNode }): ReactNode {
  return (
    <main id="main" tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
      {children}
    </main>
  );
}
