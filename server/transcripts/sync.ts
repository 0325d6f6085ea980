import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SessionList } from "@/lib/api/views";
import type { SyncResult } from "@/lib/contract";
import { count } from "@/lib/text/format";
import type { Report } from "../jobs/job";
import { withLock } from "../storage/lock";
import type { Workspace } from "../workspace";
import { discardIndex, indexPath, isDamage, openForWriting } from "./index-file";
import { type FileRow, forgetFile, ingestFile } from "./ingest";
import { listTranscriptFiles } from "./transcript-files";

const BYTES_PER_COMMIT = 32 * 2 ** 20;
const BYTES_PER_REPORT = 2 ** 20;

export function countSkipped(rows: Pick<FileRow, "torn" | "open_tail" | "unknown">[]): SessionList["skipped"] {
  const unknown = rows.flatMap((row) => Object.entries(JSON.parse(row.unknown) as Record<string, number>));
  return {
    tornLines: rows.reduce((total, row) => total + row.torn + row.open_tail, 0),
    unknownRecords: unknown.reduce((total, [, records]) => total + records, 0),
    unknownTypes: [...new Set(unknown.map(([type]) => type))].sort(),
  };
}

function update(workspace: Workspace, report: Report): SyncResult {
  const database = openForWriting(workspace);
  const rows = (): FileRow[] => database.all<FileRow>("SELECT * FROM files");
  const known = new Map(rows().map((row) => [row.path, row]));
  const files = listTranscriptFiles(workspace);
  const changed = files.filter(
    ({ path, size, mtimeMs }) => known.get(path)?.size !== size || known.get(path)?.mtime !== mtimeMs,
  );
  const toRead = changed.reduce(
    (total, { path, size }) => total + Math.max(0, size - (known.get(path)?.offset ?? 0)),
    0,
  );
  const unreadableFiles: string[] = [];
  let [bytesRead, reported, committed] = [0, 0, 0];
  const onBytes = (bytes: number): void => {
    bytesRead += bytes;
    if (bytesRead - reported < BYTES_PER_REPORT) return;
    reported = bytesRead;
    report({
      phase: "gather",
      detail: `Reading ${count(changed.length, "transcript")}`,
      fraction: Math.min(1, bytesRead / toRead),
    });
  };

  database.exec("BEGIN IMMEDIATE");
  try {
    const present = new Set(files.map(({ path }) => path));
    for (const row of known.values()) if (!present.has(row.path)) forgetFile(database, row.id);
    for (const file of changed) {
      try {
        ingestFile(database, file, known.get(file.path), onBytes);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).syscall !== "open") throw error;
        unreadableFiles.push(file.path);
      }
      if (bytesRead - committed < BYTES_PER_COMMIT) continue;
      database.exec("COMMIT; BEGIN IMMEDIATE");
      committed = bytesRead;
    }
    database.exec("COMMIT");
  } catch (error) {
    if (!isDamage(error)) database.exec("ROLLBACK");
    throw error;
  }
  const { tornLines, unknownRecords } = countSkipped(rows());
  const turns = database.all<{ turns: number }>("SELECT count(*) AS turns FROM turns")[0]?.turns ?? 0;
  return {
    files: files.length,
    bytesRead,
    turns,
    skippedLines: tornLines + unknownRecords,
    tornLines,
    unknownRecords,
    unreadableFiles,
  };
}

/** The index has one writer at a time, across processes. */
export function withSyncLock<Result>(workspace: Workspace, report: Report, work: () => Result): Promise<Result> {
  const wait = (): Promise<void> => {
    report({ phase: "gather", detail: "Waiting for the transcripts to be read" });
    return sleep(50);
  };
  return withLock(join(dirname(indexPath(workspace)), "sync.lock"), wait, work);
}

/** Brings the transcript index up to date. */
export function syncTranscripts(workspace: Workspace, report: Report): Promise<SyncResult> {
  return withSyncLock(workspace, report, () => {
    try {
      return update(workspace, report);
    } catch (error) {
      if (!isDamage(error)) throw error;
      discardIndex(workspace);
      return update(workspace, report);
    }
  });
}
