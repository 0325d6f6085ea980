import {
  Archive,
  CircleHelp,
  Eye,
  FileText,
  GitCompareArrows,
  History,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Target,
} from "lucide-react";
import { compareHref, conversationHref, historyHref, noteHref, retiredHref, reviewHref } from "@/components/data/links";

/** `also` has other words that the palette finds it by. */
type Screen = { label: string; icon: LucideIcon; hrefOf: (store: string) => string; also?: string };

export const STORE_SCREENS: Screen[] = [
  { label: "Review", icon: ListChecks, hrefOf: reviewHref, also: "proposals" },
  { label: "Notes", icon: FileText, hrefOf: noteHref },
  { label: "Still true?", icon: CircleHelp, hrefOf: (store) => `${reviewHref(store)}/still-true`, also: "claims" },
  { label: "What Claude sees", icon: Eye, hrefOf: (store) => `${reviewHref(store)}/what-claude-sees`, also: "index" },
  { label: "Recall", icon: Target, hrefOf: (store) => `${reviewHref(store)}/recall`, also: "reach test" },
  { label: "Conversations", icon: MessagesSquare, hrefOf: conversationHref, also: "search sessions" },
  { label: "History", icon: History, hrefOf: historyHref, also: "restore undo backups" },
  { label: "Compare", icon: GitCompareArrows, hrefOf: compareHref, also: "rewrite" },
  { label: "Retired", icon: Archive, hrefOf: retiredHref, also: "deleted" },
];
