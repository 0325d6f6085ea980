import Link from "next/link";
import type { ReactNode } from "react";
import { conversationHref, noteHref } from "@/components/data/links";
import { useStoreId } from "@/components/data/store";
import { Badge } from "@/components/ui/Badge";
import { Segmented } from "@/components/ui/Segmented";
import { Time } from "@/components/ui/Time";
import { useUrlState } from "@/components/ui/useUrlState";
import type { NoteView } from "@/lib/api/views";
import { NoteBadges } from "./NoteBadges";
import { NoteBody } from "./NoteBody";
import { RawText } from "./RawText";

const VIEWS = [
  { value: "rendered", label: "Rendered" },
  { value: "raw", label: "Raw" },
];

export function NoteReader({ note }: { note: NoteView }): ReactNode {
  const store = useStoreId();
  const [params, setParams] = useUrlState();
  const citedLine = Number(params.get("line")) || null;
  const view = params.get("view") ?? (citedLine ? "raw" : "rendered");
  return (
    <article className="mx-auto w-full max-w-4xl space-y-4 p-5 md:p-8">
      <header className="space-y-2">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="wrap-anywhere font-semibold text-lg tracking-tight">{note.title}</h2>
          {note.type && <Badge>{note.type}</Badge>}
          <NoteBadges note={note} />
          <div className="ml-auto">
            <Segmented label="View" value={view} options={VIEWS} onChange={(next) => setParams({ view: next })} />
          </div>
        </div>
        {note.summary && note.bodyStart > 1 && <p className="wrap-anywhere text-soft">{note.summary}</p>}
        <p className="flex flex-wrap gap-x-4 gap-y-1 text-faint text-xs">
          <span className="wrap-anywhere font-mono">{note.path}</span>
          <span>
            Written <Time time={note.time} as="ago" />
          </span>
          {note.originSession && (
            <Link className="link" href={conversationHref(store, note.originSession)}>
              The conversation that wrote it
            </Link>
          )}
        </p>
      </header>
      <div className="card">
        {view === "raw" ? (
          <RawText text={note.text} cutLine={note.cutLine} citedLine={citedLine} />
        ) : (
          <div className="p-5">
            <NoteBody note={note} />
          </div>
        )}
      </div>
      {note.linkedFrom.length > 0 && (
        <p className="flex flex-wrap gap-x-3 gap-y-1 text-xs">
          <span className="text-faint">Linked from</span>
          {note.linkedFrom.map((path) => (
            <Link key={path} href={noteHref(store, path)} prefetch={false} className="link">
              {path}
            </Link>
          ))}
        </p>
      )}
    </article>
  );
}
