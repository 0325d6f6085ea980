import { writeFrontmatter } from "@/lib/markdown/frontmatter";
import { formatEntry } from "@/lib/memory/entry";
import { listingOf, MOVED_FROM } from "@/lib/memory/listing";
import { type Memory, prevailingShape } from "@/lib/memory/memory";
import { stemOf } from "@/lib/memory/paths";
import { isExtendable } from "@/lib/memory/protection";
import { terminated } from "@/lib/text/lines";
import { layoutOf } from "../fit/layout";
import { lastingPartOf } from "../fit/records";
import { freePath, type Layout, renderItems, renderWithout } from "../fit/render";
import type { Placed } from "../fit/roles";
import type { WorkingCopy } from "./working-copy";

const TITLE = "Finished work";
const HOOK = "Archive of what is done; search it before you reopen a subject";

/** The entries of finished work that can leave the index, or leave their records, alone. */
export function finishedIn({ blocks }: Layout): Placed[] {
  return [...blocks.loose.keys()].filter((placed) => lastingPartOf(placed) !== null);
}

/** The archive of an earlier dream, which a session can still reach. */
function archiveOf(memory: Memory): string | undefined {
  return memory.notes.find(
    ({ path, frontmatter }) =>
      /^finished-work(?:-\d+)?\.md$/.test(path) &&
      frontmatter.fields.has(MOVED_FROM) &&
      listingOf(memory, path) === "loaded" &&
      isExtendable(memory, path),
  )?.path;
}

/** Moves the entries of these notes to the archive, if they still tell of finished work. Or else just `line`, whatever it says. */
export type Archiving = { op: "archive"; files: string[]; line?: string };

/** Moves the entries that these edits name to the archive, word for word, and returns the edits that found none. */
export function archive(workingCopy: WorkingCopy, edits: Archiving[]): Archiving[] {
  if (edits.length === 0) return [];
  const memory = workingCopy.current();
  const layout = layoutOf(memory);
  const names = ({ files, line }: Archiving, placed: Placed): boolean =>
    files.includes(placed.listed?.note.path ?? "") &&
    (line === undefined
      ? lastingPartOf(placed) !== null
      : placed.item.text.trimEnd() === line && placed.role === "entry");
  const items = [...layout.blocks.loose.keys()].filter((placed) => edits.some((edit) => names(edit, placed)));
  const leavesWhole = (placed: Placed): boolean => edits.some((edit) => edit.line && names(edit, placed));
  const left = new Map(items.map((placed) => [placed, leavesWhole(placed) ? "" : (lastingPartOf(placed) ?? "")]));
  if (items.length > 0) moveToArchive(workingCopy, layout, left);
  return edits.filter((edit) => !items.some((placed) => names(edit, placed)));
}

function moveToArchive(workingCopy: WorkingCopy, layout: Layout, left: Map<Placed, string>): void {
  const { memory, lineEnd } = layout;
  const earlier = archiveOf(memory);
  const path = earlier ?? freePath(memory, TITLE);
  const metadata = { type: "reference", [MOVED_FROM]: memory.indexPath };
  const head =
    workingCopy.textOf(path) ??
    writeFrontmatter({ name: stemOf(path), description: HOOK }, metadata, prevailingShape(memory)).join(lineEnd);
  const pointer = earlier ? undefined : formatEntry(memory.index, path, TITLE, HOOK);
  workingCopy.write(memory.indexPath, renderWithout(layout, left, pointer));
  workingCopy.receive(
    path,
    renderItems(layout, [...left.keys()], terminated(head, lineEnd) + lineEnd),
    memory.indexPath,
  );
}
