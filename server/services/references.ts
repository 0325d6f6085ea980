import pLimit from "p-limit";
import type { NoteMarks, ReferencesView } from "@/lib/api/references";
import type { ReferenceCounts, Store } from "@/lib/contract/shapes";
import { isJournal } from "@/lib/memory/memory";
import { fingerprint } from "@/lib/text/fingerprint";
import { runJob } from "../jobs/run-job";
import { git } from "../repo/git";
import type { Workspace } from "../storage/workspace";
import { readStore } from "../stores/read";
import { MARK_JOB, type MarkRequest, type StoreMarks } from "./jobs";
import { requireNote } from "./notes";

/** Files change between commits too. Older marks still answer a click, while new ones are made for the next. */
const FRESH_MS = 60_000;
const MOST_STORES = 8;

const UNMARKED: NoteMarks = { textId: "", marks: [], counts: { holding: 0, changed: 0, unknown: 0 } };

/** `basis` names the commit and the notes that the marks were asked for. */
type Kept = { basis: string; time: number; marks: Promise<StoreMarks> };

const kept = new Map<string, Kept>();
/** One job at a time, as each holds a project's whole index. */
const inTurn = pLimit(1);

function mark(request: MarkRequest): Promise<StoreMarks> {
  return inTurn(() => runJob(MARK_JOB, request));
}

function marksFor(request: MarkRequest, basis: string): Promise<StoreMarks> {
  const { id } = request.store;
  const last = kept.get(id);
  const entry = last?.basis === basis ? last : { basis, time: Date.now(), marks: mark(request) };
  if (Date.now() - entry.time > FRESH_MS) {
    entry.time = Date.now();
    const renewed = mark(request);
    renewed.then(
      () => Object.assign(entry, { marks: renewed }),
      () => {},
    );
  }
  kept.delete(id);
  kept.set(id, entry);
  for (const other of [...kept.keys()].slice(0, -MOST_STORES)) kept.delete(other);
  return entry.marks.catch((error: unknown) => {
    kept.delete(id);
    throw error;
  });
}

/** The commit that a store's project has checked out, if git can tell. */
export function headOf({ projectDir }: Store): string | null {
  return (projectDir && git(projectDir, "rev-parse", "HEAD")) || null;
}

/** The worker opens the project, so pages keep answering. */
export function marksOf(workspace: Workspace, store: Store, head: string): Promise<StoreMarks> {
  const hashes = [...readStore(store).states].map(([file, { hash }]) => `${file} ${hash}`);
  return marksFor({ workspace, store }, fingerprint([store.projectDir, head, ...hashes].join("\n")));
}

/** How the references of a note and of its store stand. */
export async function viewReferences(workspace: Workspace, store: Store, path: string): Promise<ReferencesView> {
  const { memory } = readStore(store);
  requireNote(memory, path);
  const head = headOf(store);
  const { commit, notes }: StoreMarks = head
    ? await marksOf(workspace, store, head)
    : { commit: null, notes: new Map() };
  const current = [memory.index, ...memory.notes].filter((note) => !isJournal(memory, note));
  const total = (is: keyof ReferenceCounts): number =>
    current.reduce((sum, note) => sum + (notes.get(note.path)?.counts[is] ?? 0), 0);
  return {
    ...(notes.get(path) ?? UNMARKED),
    commit,
    store: { holding: total("holding"), changed: total("changed"), unknown: total("unknown") },
  };
}
