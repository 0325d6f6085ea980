import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { SOURCES_HREF } from "@/components/data/links";
import { ButtonLink } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { Time } from "@/components/ui/Time";
import type { Stalled } from "@/lib/contract";
import { IDLE_DAYS, NEARLY_DONE } from "@/lib/patterns/thresholds";
import { count } from "@/lib/text/format";

const RULE = `${NEARLY_DONE}% or more complete, and untouched for ${IDLE_DAYS / 7} weeks`;

function StalledLine({ name, percent, touched, idleDays, evidence }: Stalled): ReactNode {
  return (
    <li className="grid items-center gap-x-6 gap-y-2 px-4 py-3 sm:grid-cols-[minmax(0,1fr)_11rem_9rem]">
      <div className="min-w-0">
        <p className="truncate font-medium">{name}</p>
        {evidence.source === "file" && (
          <p className="truncate text-faint text-xs" title={evidence.quote}>
            {evidence.path}, line {evidence.line}
          </p>
        )}
      </div>
      <div className="flex items-center gap-2.5 tabular-nums">
        <span aria-hidden className="h-1.5 flex-1 overflow-hidden rounded-full bg-line">
          <span className="block h-full rounded-full bg-accent-solid" style={{ width: `${percent}%` }} />
        </span>
        {percent}%
      </div>
      <div className="sm:text-right">
        <p>{count(idleDays, "day")} idle</p>
        <p className="text-faint text-xs">
          since <Time time={`${touched}T12:00:00`} as="day" />
        </p>
      </div>
    </li>
  );
}

export function StalledList({ stalled, hasTrackers }: { stalled: Stalled[]; hasTrackers: boolean }): ReactNode {
  if (stalled.length === 0)
    return (
      <EmptyState
        icon={Hourglass}
        title={hasTrackers ? "No project has stalled" : "No project tracker yet"}
        actions={!hasTrackers && <ButtonLink href={SOURCES_HREF}>Add a tracker</ButtonLink>}
      >
        Projects of your trackers that are {RULE}, are listed here.
      </EmptyState>
    );
  return (
    <div className="overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-4 px-4 py-8">
        <div>
          <h2 className="font-semibold text-lg tracking-tight">Nearly done, and left lying</h2>
          <p className="mt-1 text-soft">{RULE}. A Claude Code session in a project counts as a touch.</p>
        </div>
        <ul aria-label="Stalled projects" className="card divide-y">
          {stalled.map((each) => (
            <StalledLine key={each.name} {...each} />
          ))}
        </ul>
      </div>
    </div>
  );
}
