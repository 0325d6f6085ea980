import { Archive, Pencil, Pin } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { conversationHref } from "@/components/data/links";
import { useStoreId } from "@/components/data/store";
import { EditDialog, type Editing } from "@/components/edit/EditDialog";
import { RelatedNotes } from "@/components/meaning/RelatedNotes";
import { EvidenceList } from "@/components/review/EvidenceList";
import { Badge } from "@/components/ui/Badge";
import { Button } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { Segmented } from "@/components/ui/Segmented";
import { Time } from "@/components/ui/Time";
import { useActions } from "@/components/ui/useActions";
import { useUrlState } from "@/components/ui/useUrlState";
import type { NoteView } from "@/lib/api/views";
import { count } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { NoteBadges, VERDICTS } from "./NoteBadges";
import { NoteBody } from "./NoteBody";
import { NoteLinks } from "./NoteLinks";
import { RawText } from "./RawText";

const VIEWS = [
  { value: "rendered", label: "Rendered" },
  { value: "raw", label: "Raw" },
];

function VerdictPanel({ verdict, evidence, restsOnClaude }: NoteView): ReactNode {
  if (!verdict) return null;
  const { label, tone, meaning } = VERDICTS[verdict];
  return (
    <>
      <Notice tone={tone}>
        <b className="font-semibold">{label}.</b> {meaning}
        {restsOnClaude &&
          " It rests only on Claude's own words: you said nothing like it in the conversation that wrote it."}
      </Notice>
      {evidence.length > 0 && <EvidenceList evidence={evidence} />}
    </>
  );
}

export function NoteReader({ note }: { note: NoteView }): ReactNode {
  const store = useStoreId();
  const [params, setParams] = useUrlState();
  const [change, setChange] = useState<Editing["change"] | null>(null);
  const citedLine = Number(params.get("line")) || null;
  const view = params.get("view") ?? (citedLine ? "raw" : "rendered");
  const isIndex = note.listing === "index";
  const canEdit = note.protection !== "whole";
  const [canPin, canRetire] = [!isIndex && canEdit, !isIndex && !note.protection];
  useActions([
    canEdit && { label: "Edit this note…", icon: Pencil, run: () => setChange("text") },
    canPin && { label: `${note.isPinned ? "Unpin" : "Pin"} this note…`, icon: Pin, run: () => setChange("pin") },
    canRetire && { label: "Retire this note…", icon: Archive, run: () => setChange("retire") },
  ]);
  const close = (): void => {
    setChange(null);
    if (change === "retire") setParams({ path: null, line: null });
  };
  return (
    <article className="mx-auto w-full max-w-4xl space-y-4 p-5 md:p-8">
      <header className="space-y-2">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="wrap-anywhere title">{note.title}</h2>
          {note.type && <Badge>{note.type}</Badge>}
          <NoteBadges note={note} />
          <div className="ml-auto flex flex-wrap items-center gap-1">
            {canEdit && (
              <Button look="quiet" icon={Pencil} onClick={() => setChange("text")}>
                Edit
              </Button>
            )}
            {canPin && (
              <Button look="quiet" icon={Pin} onClick={() => setChange("pin")}>
                {note.isPinned ? "Unpin" : "Pin"}
              </Button>
            )}
            {canRetire && (
              <Button look="quiet" icon={Archive} onClick={() => setChange("retire")}>
                Retire
              </Button>
            )}
            <Segmented label="View" value={view} options={VIEWS} onChange={(next) => setParams({ view: next })} />
          </div>
        </div>
        {note.summary && note.bodyStart > 1 && <p className="wrap-anywhere text-soft">{note.summary}</p>}
        <p className="flex flex-wrap gap-x-4 gap-y-1 text-faint text-xs">
          <span className="wrap-anywhere font-mono">{maskSecrets(note.path)}</span>
          <span>
            Written <Time time={note.time} as="ago" />
          </span>
          <span>About {count(note.tokens, "token")}</span>
          {!isIndex && <span>Read in {count(note.reads, "session")}</span>}
          {note.origin && (
            <Link className="link" href={conversationHref(store, note.origin.session, note.origin.at ?? undefined)}>
              The conversation that wrote it
            </Link>
          )}
        </p>
      </header>
      <div className="card">
        {view === "raw" ? (
          <RawText text={note.text} cutLine={note.cutLine} citedLine={citedLine} protectedLines={note.protectedLines} />
        ) : (
          <div className="p-5">
            <NoteBody note={note} />
          </div>
        )}
      </div>
      <VerdictPanel {...note} />
      <NoteLinks label="Linked from" paths={note.linkedFrom} />
      {!isIndex && <NoteLinks label="Links to" paths={note.linksTo} />}
      {!isIndex && <RelatedNotes path={note.path} />}
      {change && <EditDialog change={change} file={note.path} onClose={close} />}
    </article>
  );
}
