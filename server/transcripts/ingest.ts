import type { SessionFacts } from "@/lib/conversation/record";
import { fingerprint } from "@/lib/text/fingerprint";
import { maskSecrets } from "@/lib/text/secrets";
import { type Digest, seamAt } from "./digest";
import { withFile } from "./piece-tasks";
import type { TranscriptPiece } from "./pieces";
import { notePurgeDue } from "./purge";
import type { Database } from "./sqlite";
import type { TranscriptFile } from "./transcript-files";
import { dated } from "./turn-rows";
import type { TurnWriter } from "./turn-writer";

export type FileRow = {
  id: number;
  path: string;
  size: number;
  mtime: number;
  offset: number;
  seam: string;
  torn: number;
  open_tail: number;
  /** JSON: how many records there were of each unknown type. */
  unknown: string;
};

/** Stores the digests of one file's pieces, which must come in order. */
export type Recorder = (piece: TranscriptPiece, digest: Digest) => void;

export function forgetFile(database: Database, id: number): void {
  const ofFile = "source IN (SELECT id FROM sources WHERE file = ?)";
  database.run(`DELETE FROM words WHERE rowid IN (SELECT id FROM turns WHERE ${ofFile})`, id);
  database.run(`DELETE FROM turns WHERE ${ofFile}`, id);
  database.run("DELETE FROM sources WHERE file = ?", id);
  database.run("DELETE FROM files WHERE id = ?", id);
  notePurgeDue(database);
}

/** Whether a file only grew since it was read. Null if it cannot be opened. */
export function wasAppended(file: TranscriptFile, known: FileRow): boolean | null {
  return withFile(
    file.path,
    (descriptor) =>
      file.size >= known.offset && file.size !== known.size && seamAt(descriptor, known.offset) === known.seam,
  );
}

function newRow(database: Database, { path }: TranscriptFile): FileRow {
  const id = database.run("INSERT INTO files (path) VALUES (?)", path);
  return { id, path, size: 0, mtime: 0, offset: 0, seam: fingerprint(""), torn: 0, open_tail: 0, unknown: "{}" };
}

/** Returns the source's id. Where a session ran is as its first record says, and the rest as its last does. */
function recordSource(
  database: Database,
  fileId: number,
  { kind, folder }: TranscriptFile,
  session: string,
  facts: SessionFacts,
): number {
  const { cwd, branch = null, version = null, loadedIndex = null, title = null, autoTitle = null } = facts;
  const [{ id = 0 } = {}] = database.all<{ id: number }>(
    `INSERT OR FAIL INTO sources (file, kind, session, folder, cwd, branch, version, loaded_index, title, auto_title)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (file, session) DO UPDATE SET
       cwd = coalesce(cwd, ?5), branch = coalesce(branch, ?6), version = coalesce(?7, version),
       loaded_index = coalesce(?8, loaded_index), title = coalesce(?9, title), auto_title = coalesce(?10, auto_title) RETURNING id`,
    ...[fileId, kind, session, folder, cwd || null, branch && maskSecrets(branch)],
    ...[version, loadedIndex, title, autoTitle],
  );
  return id;
}

/** `known` is the row of a file that was appended to. The caller holds the transaction, and may end it after any piece. */
export function createRecorder(
  database: Database,
  turns: TurnWriter,
  file: TranscriptFile,
  known: FileRow | undefined,
): Recorder {
  const row = { ...(known ?? newRow(database, file)), open_tail: 0 };
  const unknown = new Map(Object.entries(JSON.parse(row.unknown) as Record<string, number>));
  let lastTime = new Date(file.mtimeMs).toISOString();

  let wasRewritten = false;

  return (piece, digest) => {
    wasRewritten ||= digest.firstSeam !== null && digest.firstSeam !== row.seam;
    if (wasRewritten) {
      // No seam fits this one, so the next sync reads the file anew.
      database.run("UPDATE files SET size = -1, seam = '' WHERE id = ?", row.id);
      return;
    }
    for (const [session, { facts, rows }] of digest.sessions)
      turns.add(recordSource(database, row.id, file, session, facts), session, dated(rows, lastTime));
    lastTime = digest.lastTime ?? lastTime;
    for (const type of digest.unknownTypes) unknown.set(type, (unknown.get(type) ?? 0) + 1);
    Object.assign(row, digest.reached);
    row.torn += digest.torn;
    row.open_tail ||= Number(digest.hasOpenTail);
    // A file that is not read to its end must look as if it had grown since.
    const size = piece.to === file.size ? file.size : -1;
    database.run(
      "UPDATE files SET size = ?, mtime = ?, offset = ?, seam = ?, torn = ?, open_tail = ?, unknown = ? WHERE id = ?",
      ...[size, file.mtimeMs, row.offset, row.seam, row.torn, row.open_tail],
      ...[JSON.stringify(Object.fromEntries(unknown)), row.id],
    );
  };
}
