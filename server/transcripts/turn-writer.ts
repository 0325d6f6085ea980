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

/** Words that wait for the word index are held in memory, in several copies at the end. */
const MOST_WAITING = 2 ** 21;

function createBatch(database: Database): { add: AddTurns; flush: () => void } {
  /** The turns from `from` on are not in the word index yet. `words` has the words of the spaced ones, by id. */
  let waiting: { from: number; words: Record<number, string>; length: number } | null = null;

  const flush = (): void => {
    if (!waiting) return;
    database.run(
      `INSERT INTO words (rowid, text) SELECT id, text FROM turns WHERE id >= ? AND id NOT IN (SELECT value FROM json_each(?))
       UNION ALL SELECT key + 0, value FROM json_each(?)`,
      ...[waiting.from, `[${Object.keys(waiting.words)}]`, JSON.stringify(waiting.words)],
    );
    waiting = null;
  };
  const add: AddTurns = (source, session, { values, spaced }) => {
    if (values.length === 0) return;
    let lastId = 0;
    for (let at = 0; at < values.length; at += ROWS_PER_INSERT * WIDTH) {
      const some = values.slice(at, at + ROWS_PER_INSERT * WIDTH);
      lastId = database.run(INSERTS[some.length / WIDTH] as string, source, session, ...some);
    }
    const firstId = lastId + 1 - values.length / WIDTH;
    waiting ??= { from: firstId, words: {}, length: 0 };
    for (const [turn, words] of spaced) {
      waiting.words[firstId + turn] = words;
      waiting.length += words.length;
    }
    if (waiting.length > MOST_WAITING) flush();
  };
  return { add, flush };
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
