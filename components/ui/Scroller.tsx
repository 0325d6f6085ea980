import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** A region that scrolls by itself, and that the keyboard can reach even if it holds no control. */
export function Scroller({ className, ...rest }: ComponentProps<"div">): ReactNode {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what has the focus.
  return <div tabIndex={0} className={clsx("relative overflow-auto -outline-offset-2", className)} {...rest} />;
}
