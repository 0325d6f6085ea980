import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/Badge";
import type { NoteSummary } from "@/lib/api/views";

const LISTINGS: Partial<Record<NoteSummary["listing"], { label: string; tone: Tone; meaning: string }>> = {
  "below-cut": {
    label: "Below the cut",
    tone: "bad",
    meaning: "Listed past the point where Claude Code stops reading",
  },
  "second-level": { label: "Second level", tone: "neutral", meaning: "Listed in a note that the index links to" },
  unlisted: { label: "Unlisted", tone: "warn", meaning: "No index line names it" },
};

/** Only what is out of the ordinary about a note. */
export function NoteBadges({ note }: { note: NoteSummary }): ReactNode {
  const listing = LISTINGS[note.listing];
  return (
    <>
      {note.verdict === "wrong" && <Badge tone="bad">Wrong</Badge>}
      {listing && (
        <Badge tone={listing.tone} title={listing.meaning}>
          {listing.label}
        </Badge>
      )}
    </>
  );
}
