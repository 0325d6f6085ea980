import type { ReactNode } from "react";

export function SkipLink(): ReactNode {
  return (
    // biome-ignore lint/a11y/useValidAnchor: a fragment in the address would add a step to the browser's history.
    <a
      href="#main"
      className="card fixed top-2 left-2 z-20 not-focus:-translate-y-16 px-3 py-1.5 font-medium"
      onClick={(event) => {
        event.preventDefault();
        document.querySelector("main")?.focus();
      }}
    >
      Skip to the content
    </a>
  );
}
