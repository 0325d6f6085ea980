import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = {
  primary: "bg-accent-solid text-on-accent shadow-xs not-disabled:hover:brightness-110",
  plain: "border border-line-strong bg-panel shadow-xs not-disabled:hover:bg-raised",
  quiet: "text-soft not-disabled:hover:bg-raised not-disabled:hover:text-ink",
};

type Look = { look?: keyof typeof LOOKS; icon?: LucideIcon };

function classesOf(look: keyof typeof LOOKS, hasLabel: boolean, className?: string): string {
  return clsx(
    "inline-flex h-8 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium focus-visible:outline-offset-2 disabled:opacity-50",
    hasLabel ? "px-3" : "w-8",
    LOOKS[look],
    className,
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />;
}

export function Button({
  look = "plain",
  icon: Icon,
  isBusy,
  className,
  children,
  disabled,
  ...rest
}: Look & { isBusy?: boolean } & ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      disabled={disabled || isBusy}
      className={classesOf(look, Boolean(children), className)}
      {...rest}
    >
      {isBusy ? <Spinner /> : Icon && <Icon aria-hidden className="size-4" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  look = "plain",
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link prefetch={false} className={classesOf(look, Boolean(children), className)} {...rest}>
      {Icon && <Icon aria-hidden className="size-4" />}
      {children}
    </Link>
  );
}
