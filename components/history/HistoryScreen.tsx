"use client";

import { History, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Restore, useRestore, useStoreQuery } from "@/components/data/store";
import { Diffs } from "@/components/diff/Diffs";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { Loaded } from "@/components/ui/Loaded";
import { PickList } from "@/components/ui/PickList";
import { SplitView } from "@/components/ui/SplitView";
import { Time } from "@/components/ui/Time";
import { useUrlState } from "@/components/ui/useUrlState";
import type { FileDiff, HistoryEntry } from "@/lib/api/views";
import { unique } from "@/lib/collections";
import { count } from "@/lib/text/format";
import { RestoreNotice } from "./RestoreNotice";

const MOST_TITLES = 12;

function headline({ cause, titles, changed }: HistoryEntry): string {
  const [only, ...others] = titles;
  if (cause === "apply" && only && others.length === 0) return only;
  return cause === "apply" ? `Applied ${count(titles.length, "change")}` : `Restored ${count(changed.length, "file")}`;
}

function EntryDetail({ entry, restore }: { entry: HistoryEntry; restore: Restore }): ReactNode {
  const diffs = useStoreQuery<FileDiff[]>(`/history/${entry.id}`);
  const titles = unique(entry.titles).filter((title) => title !== headline(entry));
  return (
    <article className="mx-auto w-full max-w-5xl space-y-5 p-5 md:p-8">
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div>
          <h2 className="wrap-anywhere font-semibold text-lg tracking-tight">{headline(entry)}</h2>
          <p className="mt-1 text-faint text-xs">
            <Time time={entry.time} /> ·{" "}
            {entry.isUndone ? "This has been taken back" : "Restoring takes back these changes, and keeps later work"}
          </p>
        </div>
        {!entry.isUndone && (
          <Button icon={Undo2} isBusy={restore.isPending} onClick={() => restore.mutate({ backup: entry.id })}>
            {entry.cause === "apply" ? "Restore" : "Undo this restore"}
          </Button>
        )}
      </header>
      <ul className="wrap-anywhere ml-4 list-disc space-y-1 text-soft marker:text-faint">
        {titles.slice(0, MOST_TITLES).map((title) => (
          <li key={title}>{title}</li>
        ))}
        {titles.length > MOST_TITLES && <li>and {titles.length - MOST_TITLES} more</li>}
      </ul>
      <Loaded query={diffs}>{(data) => <Diffs diffs={data} />}</Loaded>
    </article>
  );
}

function HistoryBrowser({ entries }: { entries: HistoryEntry[] }): ReactNode {
  const [params, setParams] = useUrlState();
  const restore = useRestore();
  const picked = Math.max(
    0,
    entries.findIndex(({ id }) => id === params.get("backup")),
  );
  const entry = entries[picked];
  if (!entry)
    return (
      <EmptyState icon={History} title="Nothing has been applied yet">
        Every apply is backed up first. It appears here with its diff, and one click takes it back.
      </EmptyState>
    );
  return (
    <>
      <RestoreNotice restore={restore} />
      <SplitView
        list={
          <PickList
            label="Backups"
            items={entries}
            rowHeight={56}
            picked={picked}
            onPick={({ id }) => setParams({ backup: id })}
          >
            {(item) => (
              <>
                <span className="flex items-center justify-between gap-2 font-medium">
                  <span className="truncate">{headline(item)}</span> {item.isUndone && <Badge>Taken back</Badge>}
                </span>
                <span className="text-faint text-xs">
                  <Time time={item.time} /> · {count(item.changed.length, "file")}
                </span>
              </>
            )}
          </PickList>
        }
      >
        <div key={entry.id} className="overflow-y-auto">
          <EntryDetail entry={entry} restore={restore} />
        </div>
      </SplitView>
    </>
  );
}

export function HistoryScreen(): ReactNode {
  return (
    <Loaded query={useStoreQuery<HistoryEntry[]>("/history")}>
      {(entries) => <HistoryBrowser entries={entries} />}
    </Loaded>
  );
}
