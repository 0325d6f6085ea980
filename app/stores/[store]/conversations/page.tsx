import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ConversationsScreen } from "@/components/conversations/ConversationsScreen";

export const metadata: Metadata = { title: "Conversations" };

export default function ConversationsPage(): ReactNode {
  return <ConversationsScreen />;
}
