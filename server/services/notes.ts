import type { NoteSummary, NoteView } from "@/lib/api/views";
import { unique } from "@/lib/collections";
import type { Verdict } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { readFrontmatter } from "@/lib/memory/frontmatter";
import { loadIndex } from "@/lib/memory/index-load";
import { listingOf } from "@/lib/memory/listing";
import { backlinksOf, type Memory, noteAt } from "@/lib/memory/memory";
import { type Note, summaryOf, titleOf } from "@/lib/memory/note";
import { clip } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";

export type Verdicts = Map<string, Verdict>;

function summarise(memory: Memory, note: Note, verdicts: Verdicts): NoteSummary {
  const isIndex = note.path === memory.indexPath;
  return {
    path: note.path,
    title: isIndex ? "Index" : clip(titleOf(note), 120),
    summary: isIndex ? "" : clip(summaryOf(note), 300),
    type: note.type && maskSecrets(note.type),
    listing: isIndex ? "index" : listingOf(memory, note.path),
    time: new Date(note.writtenMs).toISOString(),
    verdict: verdicts.get(note.path) ?? null,
  };
}

export function listNotes(memory: Memory, verdicts: Verdicts): NoteSummary[] {
  const index = noteAt(memory, memory.indexPath);
  return [...(index ? [index] : []), ...memory.notes].map((note) => summarise(memory, note, verdicts));
}

export function viewNote(memory: Memory, path: string, verdicts: Verdicts): NoteView {
  const note = noteAt(memory, path);
  if (!note)
    throw failure(
      "not-found",
      `This store has no readable note ${path}. If it was retired, History can bring it back.`,
    );
  const text = maskSecrets(note.text);
  return {
    ...summarise(memory, note, verdicts),
    text,
    bodyStart: readFrontmatter(text).bodyStart,
    cutLine: path === memory.indexPath ? loadIndex(note.text, path).cutLine : null,
    links: note.links.flatMap((link) => {
      const resolution = memory.resolve(link, path);
      return resolution.status === "elsewhere"
        ? []
        : [{ target: maskSecrets(link.target), path: resolution.status === "found" ? resolution.path : null }];
    }),
    linkedFrom: unique((backlinksOf(memory).get(path) ?? []).map((from) => from.note.path)).filter(
      (from) => from !== path,
    ),
    originSession: note.frontmatter.fields.get("originSessionId") ?? null,
  };
}
