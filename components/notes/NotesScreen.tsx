"use client";

import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { queryString } from "@/components/data/request";
import { useStoreQuery } from "@/components/data/store";
import { EmptyState } from "@/components/ui/EmptyState";
import { Loaded } from "@/components/ui/Loaded";
import { PickList } from "@/components/ui/PickList";
import { SearchField } from "@/components/ui/SearchField";
import { SplitView } from "@/components/ui/SplitView";
import { useUrlState } from "@/components/ui/useUrlState";
import type { NoteSummary, NoteView } from "@/lib/api/views";
import { fold } from "@/lib/text/fold";
import { NoteBadges } from "./NoteBadges";
import { NoteReader } from "./NoteReader";

function OpenNote({ path }: { path: string }): ReactNode {
  return (
    <Loaded query={useStoreQuery<NoteView>(`/note${queryString({ path })}`)}>
      {(note) => <NoteReader note={note} />}
    </Loaded>
  );
}

function NoteBrowser({ notes }: { notes: NoteSummary[] }): ReactNode {
  const [params, setParams] = useUrlState();
  const filter = params.get("q") ?? "";
  const words = fold(filter).split(/\s+/);
  const shown = notes.filter(({ path, title, summary, type }) =>
    words.every((word) => fold(`${path} ${title} ${summary} ${type ?? ""}`).includes(word)),
  );
  const path = params.get("path") ?? notes[0]?.path;
  if (!path)
    return (
      <EmptyState icon={FileText} title="No notes yet">
        Claude Code writes a note when it learns something worth keeping, or when you ask it to remember.
      </EmptyState>
    );
  return (
    <SplitView
      list={
        <>
          <div className="flex border-b p-3">
            <SearchField label="Filter notes" initial={filter} onChange={(q) => setParams({ q })} />
          </div>
          {shown.length === 0 && <p className="p-4 text-faint">No note's name or description holds these words.</p>}
          <PickList
            label="Notes"
            items={shown}
            rowHeight={56}
            picked={shown.findIndex((note) => note.path === path)}
            onPick={(note) => setParams({ path: note.path, line: null })}
          >
            {(note) => (
              <>
                <span className="flex items-center gap-2">
                  <span className="mr-auto truncate font-medium">{note.title}</span>
                  <NoteBadges note={note} />
                </span>
                <span className="truncate text-faint text-xs">{note.summary || note.path}</span>
              </>
            )}
          </PickList>
        </>
      }
    >
      <div key={path} className="flex flex-1 flex-col overflow-y-auto">
        <OpenNote path={path} />
      </div>
    </SplitView>
  );
}

export function NotesScreen(): ReactNode {
  return <Loaded query={useStoreQuery<NoteSummary[]>("/notes")}>{(notes) => <NoteBrowser notes={notes} />}</Loaded>;
}
