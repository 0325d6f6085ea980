import type { Report } from "../jobs/job";
import { openForWriting } from "./index-file";
import { maskKnownInIndex } from "./known-secrets";
import type { Scope } from "./ownership";
import { bytesOf, piecesOf } from "./pieces";
import { readPieces } from "./readers";
import { withSyncLock } from "./sync";
import type { SourceKind } from "./transcript-files";
import type { TurnRows } from "./turn-rows";
import { writeTurns } from "./turn-writer";

type Unscanned = {
  source: number;
  session: string;
  kind: SourceKind;
  file: number;
  path: string;
  scanned: number;
  size: number;
};

const FILES_PER_COMMIT = 100;

/**
 * Looks through a store's new tool output for secrets and for orders to an AI, and indexes only what it finds. If there is
 * enough for other threads to read, this one does `meanwhile` first.
 */
export function scanOutputs({ workspace, sources }: Scope, report: Report, meanwhile?: () => void): Promise<void> {
  return withSyncLock(workspace, report, async () => {
    const database = openForWriting(workspace);
    const pending = database.all<Unscanned>(
      `SELECT s.id AS source, s.session, s.kind, f.id AS file, f.path, f.scanned, f.offset AS size
       FROM sources s CROSS JOIN files f ON f.id = s.file
       WHERE s.id IN (SELECT value FROM json_each(?)) AND s.kind != 'history' AND f.scanned < f.offset GROUP BY f.id`,
      JSON.stringify(sources),
    );
    const pieces = pending.flatMap((file) => piecesOf(file, file.scanned));
    await writeTurns(database, async (turns) => {
      let done = 0;
      let found: (TurnRows | null)[] = [];
      for await (const [piece, excerpts] of readPieces("excerpts", pieces, bytesOf(pieces), meanwhile)) {
        report({ phase: "gather", detail: "Looking through tool output", fraction: done / pending.length });
        if (!piece.isCut) found = [];
        found.push(excerpts);
        if (piece.to < piece.size) continue;
        const { source, session, file, size } = pending[done++] as Unscanned;
        // A transcript that has been locked since it was indexed waits for a later dream.
        if (found.includes(null)) continue;
        for (const rows of found) if (rows) turns.add(source, session, rows);
        database.run("UPDATE files SET scanned = ? WHERE id = ?", size, file);
        if (done % FILES_PER_COMMIT === 0) turns.commit();
      }
    });
    if (pending.length > 0) maskKnownInIndex(workspace, database);
  });
}
