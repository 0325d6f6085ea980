import { isDamage } from "./index-file";
import type { Database } from "./sqlite";
import { ROW_COLUMNS, type TurnRows } from "./turn-rows";

type AddTurns = (source: number, session: string, rows: TurnRows) => void;

/** `commit` keeps what was written so far, and goes on in a new transaction. */
export type TurnWriter = { add: AddTurns; commit: () => void };

/** A call into SQLite costs more than a row does. */
const ROWS_PER_INSERT = 24;
const WIDTH = ROW_COLUMNS.length;

/**
 * By their number of rows. "OR FAIL" spares SQLite a copy of each page that the statement touches. A failure rolls the
 * transaction back anyway.
 */
const INSERTS = Array.from({ length: ROWS_PER_INSERT + 1 }, (_, rows) => {
  const places = Array(rows).fill(`(?1, ?2${", ?".repeat(WIDTH)})`);
  return `INSERT OR FAIL INTO turns (source, session, ${ROW_COLUMNS}) VALUES ${places}`;
});

function createBatch(database: Database): { add: AddTurns; flush: () => void } {
  /** The first turn whose words are not in the word index yet. */
  let unindexed: number | null = null;
  let wordsById: Record<number, string> = {};

  return {
    add: (source, session, { values, spaced }) => {
      let lastId = 0;
      for (let at = 0; at < values.length; at += ROWS_PER_INSERT * WIDTH) {
        const some = values.slice(at, at + ROWS_PER_INSERT * WIDTH);
        lastId = database.run(INSERTS[some.length / WIDTH] as string, source, session, ...some);
      }
      if (lastId === 0) return;
      const firstId = lastId + 1 - values.length / WIDTH;
      unindexed ??= firstId;
      for (const [turn, words] of spaced) wordsById[firstId + turn] = words;
    },
    flush: () => {
      if (unindexed === null) return;
      database.run(
        `INSERT INTO words (rowid, text) SELECT id, text FROM turns WHERE id >= ? AND id NOT IN (SELECT value FROM json_each(?))
         UNION ALL SELECT key + 0, value FROM json_each(?)`,
        ...[unindexed, `[${Object.keys(wordsById)}]`, JSON.stringify(wordsById)],
      );
      [unindexed, wordsById] = [null, {}];
    },
  };
}

/** Runs `work` in a transaction, and writes its turns in batches. */
export async function writeTurns<Result>(
  database: Database,
  work: (turns: TurnWriter) => Promise<Result>,
): Promise<Result> {
  database.exec("BEGIN IMMEDIATE");
  try {
    const { add, flush } = createBatch(database);
    const commit = (): void => {
      flush();
      database.exec("COMMIT; BEGIN IMMEDIATE");
    };
    const result = await work({ add, commit });
    flush();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    if (!isDamage(error)) database.exec("ROLLBACK");
    throw error;
  }
}
