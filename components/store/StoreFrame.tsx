"use client";

import {
  Archive,
  CircleHelp,
  Eye,
  FileText,
  GitCompareArrows,
  History,
  ListChecks,
  MessagesSquare,
  Target,
} from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { compareHref, conversationHref, historyHref, noteHref, retiredHref, reviewHref } from "@/components/data/links";
import { useHoldDream } from "@/components/data/routine";
import { useStoreSummary } from "@/components/data/store";
import { Loaded } from "@/components/ui/Loaded";
import { TabBar } from "@/components/ui/TabBar";
import type { StoreSummary } from "@/lib/api/views";
import { DreamButton } from "./DreamButton";
import { StoreNotices } from "./StoreNotices";

function Tabs(summary: StoreSummary): ReactNode {
  const { store, openFindings, noteCount, lastDream } = summary;
  useHoldDream(store.id, lastDream !== null && openFindings > 0);
  const pathname = usePathname();
  const tabs = [
    { label: "Review", icon: ListChecks, href: reviewHref(store.id), amount: lastDream ? openFindings : 0 },
    { label: "Notes", icon: FileText, href: noteHref(store.id), amount: noteCount },
    { label: "Still true?", icon: CircleHelp, href: `${reviewHref(store.id)}/still-true` },
    { label: "What Claude sees", icon: Eye, href: `${reviewHref(store.id)}/what-claude-sees` },
    { label: "Recall", icon: Target, href: `${reviewHref(store.id)}/recall` },
    { label: "Conversations", icon: MessagesSquare, href: conversationHref(store.id) },
    { label: "History", icon: History, href: historyHref(store.id) },
    { label: "Compare", icon: GitCompareArrows, href: compareHref(store.id) },
    { label: "Retired", icon: Archive, href: retiredHref(store.id) },
  ];
  return (
    <TabBar label="Store" tabs={tabs.map((tab) => ({ ...tab, isCurrent: pathname === tab.href }))}>
      <DreamButton isCompact />
    </TabBar>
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
