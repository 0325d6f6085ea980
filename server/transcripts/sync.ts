import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SessionList } from "@/lib/api/views";
import type { SyncResult } from "@/lib/contract/shapes";
import { count } from "@/lib/text/format";
import type { Report } from "../jobs/job";
import { withLock } from "../storage/lock";
import type { Workspace } from "../storage/workspace";
import { discardIndex, indexPath, isDamage, openForWriting } from "./index-file";
import { createRecorder, type FileRow, forgetFile, type Recorder, wasAppended } from "./ingest";
import { maskKnownInIndex } from "./known-secrets";
import { bytesOf, piecesOf } from "./pieces";
import { readPieces } from "./readers";
import type { Database } from "./sqlite";
import { listTranscriptFiles, type TranscriptFile } from "./transcript-files";
import { type TurnWriter, writeTurns } from "./turn-writer";

/** Commits come closer towards the end, as no thread has anything to read during the last one. */
const BYTES_PER_COMMIT = { most: 128 * 2 ** 20, least: 16 * 2 ** 20 };
const BYTES_PER_REPORT = 2 ** 20;

/** A file to read: on from where its row ends, or from the start if it has none. */
type Pending = { file: TranscriptFile; row: FileRow | undefined };

export function countSkipped(rows: Pick<FileRow, "torn" | "open_tail" | "unknown">[]): SessionList["skipped"] {
  const unknown = rows.flatMap((row) => Object.entries(JSON.parse(row.unknown) as Record<string, number>));
  return {
    tornLines: rows.reduce((total, row) => total + row.torn + row.open_tail, 0),
    unknownRecords: unknown.reduce((total, [, records]) => total + records, 0),
    unknownTypes: [...new Set(unknown.map(([type]) => type))].sort(),
  };
}

/** Forgets the files that are gone or were rewritten, and gives those that have something to read. */
function findPending(database: Database, files: TranscriptFile[], unreadable: Set<string>): Pending[] {
  const known = new Map(database.all<FileRow>("SELECT * FROM files").map((row) => [row.path, row]));
  const present = new Set(files.map(({ path }) => path));
  for (const row of known.values()) if (!present.has(row.path)) forgetFile(database, row.id);
  return files.flatMap((file): Pending[] => {
    const row = known.get(file.path);
    if (!row) return [{ file, row }];
    if (row.size === file.size && row.mtime === file.mtimeMs) return [];
    const hasGrown = wasAppended(file, row);
    if (hasGrown === null) unreadable.add(file.path);
    if (hasGrown === false) forgetFile(database, row.id);
    return hasGrown === null ? [] : [{ file, row: hasGrown ? row : undefined }];
  });
}

/** Returns the number of bytes read. */
async function ingest(
  database: Database,
  turns: TurnWriter,
  pending: Pending[],
  unreadable: Set<string>,
  report: Report,
): Promise<number> {
  const pieces = pending.flatMap(({ file, row }) => piecesOf(file, row?.offset ?? 0));
  const byPath = new Map(pending.map((each) => [each.file.path, each]));
  const [total, detail] = [bytesOf(pieces), `Reading ${count(pending.length, "transcript")}`];

  let record: Recorder | undefined;
  let [bytesRead, committed, reported] = [0, 0, 0];
  for await (const [piece, digest] of readPieces("digest", pieces, total)) {
    const { file, row } = byPath.get(piece.path) as Pending;
    if (!digest) unreadable.add(file.path);
    if (!digest || unreadable.has(file.path)) continue;
    if (!piece.isCut) record = createRecorder(database, turns, file, row);
    record?.(piece, digest);
    bytesRead += digest.bytes;
    if (bytesRead - reported >= BYTES_PER_REPORT) {
      report({ phase: "gather", detail, fraction: Math.min(1, bytesRead / total) });
      reported = bytesRead;
    }
    const { most, least } = BYTES_PER_COMMIT;
    if (bytesRead - committed < Math.min(most, Math.max(least, 3 * (total - bytesRead)))) continue;
    turns.commit();
    committed = bytesRead;
  }

  return bytesRead;
}

async function update(workspace: Workspace, report: Report): Promise<SyncResult> {
  const database = openForWriting(workspace);
  const files = listTranscriptFiles(workspace);
  const unreadable = new Set<string>();
  const bytesRead = await writeTurns(database, (turns) =>
    ingest(database, turns, findPending(database, files, unreadable), unreadable, report),
  );
  maskKnownInIndex(workspace, database);
  const { tornLines, unknownRecords } = countSkipped(database.all<FileRow>("SELECT * FROM files"));
  const turns = database.all<{ turns: number }>("SELECT count(*) AS turns FROM turns")[0]?.turns ?? 0;
  return {
    files: files.length,
    bytesRead,
    turns,
    skippedLines: tornLines + unknownRecords,
    tornLines,
    unknownRecords,
    unreadableFiles: [...unreadable],
  };
}

/** The index has one writer at a time, across processes. */
export function withSyncLock<Result>(
  workspace: Workspace,
  report: Report,
  work: () => Promise<Result>,
): Promise<Result> {
  const wait = (): Promise<void> => {
    report({ phase: "gather", detail: "Waiting for the transcripts to be read" });
    return sleep(50);
  };
  return withLock(join(dirname(indexPath(workspace)), "sync.lock"), wait, work);
}

/** Brings the transcript index up to date. */
export function syncTranscripts(workspace: Workspace, report: Report): Promise<SyncResult> {
  return withSyncLock(workspace, report, async () => {
    try {
      return await update(workspace, report);
    } catch (error) {
      if (!isDamage(error)) throw error;
      discardIndex(workspace);
      return update(workspace, report);
    }
  });
}
