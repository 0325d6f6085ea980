import { Construction, Flag, GitCompareArrows, type LucideIcon, Repeat2 } from "lucide-react";
import type { Tone } from "@/components/ui/Badge";
import type { Pattern } from "@/lib/contract";
import { count } from "@/lib/text/format";

export const KINDS: Record<Pattern["kind"], { label: string; icon: LucideIcon }> = {
  preference: { label: "Preference", icon: Repeat2 },
  flagged: { label: "Flagged in a log", icon: Flag },
  blocker: { label: "Shared blocker", icon: Construction },
  conflict: { label: "Conflicting rules", icon: GitCompareArrows },
};

const STANDINGS: Record<Pattern["standing"], { label: string; tone: Tone }> = {
  "graduation-candidate": { label: "Graduation candidate", tone: "accent" },
  watch: { label: "Watch", tone: "warn" },
  insight: { label: "Insight", tone: "neutral" },
};

const MARKS: Record<NonNullable<Pattern["mark"]>["as"], { label: string; tone: Tone }> = {
  applied: { label: "Added", tone: "good" },
  written: { label: "Already written", tone: "good" },
  rejected: { label: "Rejected", tone: "neutral" },
  snoozed: { label: "Snoozed", tone: "neutral" },
};

export function badgeOf({ mark, standing }: Pattern): { label: string; tone: Tone } {
  return mark ? MARKS[mark.as] : STANDINGS[standing];
}

export function countsOf({ projects, mentions }: Pattern): string {
  return `${projects.length > 0 ? `${count(projects.length, "project")} · ` : ""}${count(mentions, "mention")}`;
}
