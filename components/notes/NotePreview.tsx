import type { ReactNode } from "react";
import { useCode } from "@/components/data/code";
import { useNote } from "@/components/data/store";
import { Loaded } from "@/components/ui/Loaded";
import { Scroller } from "@/components/ui/Scroller";

/** A note to read beside a question about it. Its height is fixed, so that nothing below moves as it loads. */
export function NotePreview({ title, path }: { title: string; path: string }): ReactNode {
  const note = useNote(path);
  const renderer = useCode("note-body", () => import("./NoteBody"));
  return (
    <section className="space-y-2">
      <h3 className="eyebrow">{title}</h3>
      <Scroller className="h-64 border-l-2 py-1 pr-2 pl-4">
        <Loaded query={renderer}>
          {({ NoteBody }) => <Loaded query={note}>{(data) => <NoteBody note={data} />}</Loaded>}
        </Loaded>
      </Scroller>
    </section>
  );
}
