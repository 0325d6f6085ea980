"use client";

import clsx from "clsx";
import { Archive, CircleHelp, Eye, FileText, History, ListChecks, MessagesSquare } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { conversationHref, historyHref, noteHref, retiredHref, reviewHref } from "@/components/data/links";
import { useHoldDream } from "@/components/data/routine";
import { useStoreSummary } from "@/components/data/store";
import { Badge } from "@/components/ui/Badge";
import { Loaded } from "@/components/ui/Loaded";
import type { StoreSummary } from "@/lib/api/views";
import { DreamButton } from "./DreamButton";
import { StoreNotices } from "./StoreNotices";

function Tabs(summary: StoreSummary): ReactNode {
  const { store, openFindings, noteCount, lastDream } = summary;
  useHoldDream(summary);
  const pathname = usePathname();
  const tabs = [
    { label: "Review", icon: ListChecks, href: reviewHref(store.id), amount: lastDream ? openFindings : 0 },
    { label: "Notes", icon: FileText, href: noteHref(store.id), amount: noteCount },
    { label: "Still true?", icon: CircleHelp, href: `${reviewHref(store.id)}/still-true`, amount: 0 },
    { label: "What Claude sees", icon: Eye, href: `${reviewHref(store.id)}/what-claude-sees`, amount: 0 },
    { label: "Conversations", icon: MessagesSquare, href: conversationHref(store.id), amount: 0 },
    { label: "History", icon: History, href: historyHref(store.id), amount: 0 },
    { label: "Retired", icon: Archive, href: retiredHref(store.id), amount: 0 },
  ];
  return (
    <div className="flex h-11 shrink-0 items-center justify-between gap-3 border-b bg-panel pr-4 pl-2">
      <nav aria-label="Store" className="flex h-full overflow-x-auto">
        {tabs.map(({ label, icon: Icon, href, amount }) => (
          <Link
            key={label}
            href={href}
            title={label}
            aria-current={pathname === href ? "page" : undefined}
            className={clsx(
              "relative flex items-center gap-1.5 whitespace-nowrap px-2 font-medium sm:px-3",
              pathname === href ? "shadow-[inset_0_-2px_0_var(--color-accent)]" : "text-faint hover:text-ink",
            )}
          >
            <Icon aria-hidden className="size-4 shrink-0" />
            <span className={clsx(pathname !== href && "max-lg:sr-only")}>{label}</span>
            {amount > 0 && (
              <span className="flex max-sm:hidden">
                <Badge>{amount}</Badge>
              </span>
            )}
          </Link>
        ))}
      </nav>
      <DreamButton isCompact />
    </div>
  );
}

export function StoreFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useStoreSummary()}>
      {(summary) => (
        <>
          <Tabs {...summary} />
          <StoreNotices {...summary} />
          <main className="flex min-h-0 flex-1 flex-col">{children}</main>
        </>
      )}
    </Loaded>
  );
}
