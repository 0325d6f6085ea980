import { unique } from "@/lib/collections";
import type { Store } from "@/lib/contract";
import { select } from "../transcripts/index-file";
import { scopeOf } from "../transcripts/ownership";
import { COUNTED_ONCE } from "../transcripts/turns";
import { timeOf, type Workspace } from "../workspace";

/** `typed` is when a person first typed in it after the time asked for. */
type Source = { session: string; folder: string; typed: string | null };

/** Overview asks for every store each second while one dreams. */
const lastAnswers = new Map<string, { question: string; sources: Source[] }>();

/** How far the transcript index has read: its files and bytes, and the date of the newest. */
export function extentOfIndex(workspace: Workspace): { files: number; bytes: number; newestMs: number } {
  const sql = "SELECT count(*) AS files, total(size) AS bytes, coalesce(max(mtime), 0) AS newestMs FROM files";
  return select<ReturnType<typeof extentOfIndex>>(workspace, sql)[0] ?? { files: 0, bytes: 0, newestMs: 0 };
}

function sourcesOf(workspace: Workspace, store: Store, since: string): Source[] {
  const question = JSON.stringify([workspace, store, since, extentOfIndex(workspace)]);
  const last = lastAnswers.get(store.id);
  if (last?.question === question) return last.sources;
  const sources = select<Source>(
    workspace,
    `SELECT s.session, s.folder, (
       SELECT t.time FROM turns t WHERE t.source = s.id AND t.speaker = 'user' AND t.time > ? AND ${COUNTED_ONCE}
       ORDER BY t.time LIMIT 1
     ) AS typed
     FROM sources s WHERE s.id IN (SELECT value FROM json_each(?)) AND s.kind != 'subagent'`,
    ...[since, JSON.stringify(scopeOf(workspace, [store]).sources)],
  );
  lastAnswers.set(store.id, { question, sources });
  return sources;
}

/** The sessions in which a person has typed after a time, and the slug folders that hold the store's transcripts. */
export function sessionsSince(
  workspace: Workspace,
  store: Store,
  since: string = "",
): { sessions: string[]; folders: string[] } {
  const sources = sourcesOf(workspace, store, since);
  const now = timeOf(workspace);
  return {
    sessions: unique(sources.filter(({ typed }) => typed !== null && typed <= now).map(({ session }) => session)),
    folders: unique(sources.map(({ folder }) => folder).filter(Boolean)),
  };
}
