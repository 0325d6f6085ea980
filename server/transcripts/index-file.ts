import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeFailure } from "@/lib/contract/failure";
import { wordsForIndex } from "@/lib/conversation/search-words";
import { fingerprint } from "@/lib/text/fingerprint";
import { unlessBlocked } from "../storage/blocked";
import { entriesOf, statOf } from "../storage/disk";
import { makePrivateFolder } from "../storage/stored-json";
import type { Workspace } from "../storage/workspace";
import { type Database, openDatabase, type Parameter } from "./sqlite";

/** The index is a cache. Raise this whenever the tables or the reading of a record change, and it is built anew. */
const SCHEMA_VERSION = 12;

const SCHEMA = `
  PRAGMA page_size = 16384;
  PRAGMA cache_size = -16000;
  PRAGMA temp_store = MEMORY;
  PRAGMA journal_mode = WAL;
  BEGIN;
  CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY, path TEXT UNIQUE, size INTEGER, mtime REAL,
    offset INTEGER, seam TEXT, torn INTEGER, open_tail INTEGER, unknown TEXT, scanned INTEGER DEFAULT 0
  );
  -- One for a transcript; for history.jsonl, one for each session in it.
  CREATE TABLE IF NOT EXISTS sources (
    id INTEGER PRIMARY KEY, file INTEGER, kind TEXT, session TEXT, folder TEXT,
    cwd TEXT, branch TEXT, version TEXT, loaded_index TEXT, title TEXT, auto_title TEXT
  );
  CREATE UNIQUE INDEX IF NOT EXISTS sources_by_file ON sources (file, session);
  CREATE TABLE IF NOT EXISTS turns (
    id INTEGER PRIMARY KEY, source INTEGER, session TEXT, uuid TEXT, part INTEGER,
    time TEXT, speaker TEXT, kind TEXT, gist TEXT, call TEXT, parent TEXT, offset INTEGER, secrets TEXT, text TEXT
  );
  CREATE INDEX IF NOT EXISTS turns_by_source ON turns (source, speaker, time);
  CREATE INDEX IF NOT EXISTS turns_by_time ON turns (time);
  CREATE INDEX IF NOT EXISTS turns_by_uuid ON turns (uuid, part);
  CREATE INDEX IF NOT EXISTS turns_by_gist ON turns (gist) WHERE gist IS NOT NULL;
  CREATE INDEX IF NOT EXISTS turns_by_call ON turns (call) WHERE call IS NOT NULL;
  CREATE INDEX IF NOT EXISTS turns_by_parent ON turns (source, parent, uuid) WHERE parent IS NOT NULL;
  CREATE INDEX IF NOT EXISTS turns_with_secrets ON turns (id) WHERE secrets IS NOT NULL;
  -- What one build's rules have read in a message of the user's. A dream adds those that are missing.
  CREATE TABLE IF NOT EXISTS readings (turn INTEGER PRIMARY KEY, build TEXT, is_lasting INTEGER, reading TEXT);
  CREATE INDEX IF NOT EXISTS lasting_readings ON readings (turn) WHERE is_lasting;
  CREATE TRIGGER IF NOT EXISTS turn_goes AFTER DELETE ON turns BEGIN DELETE FROM readings WHERE turn = old.id; END;
  CREATE TRIGGER IF NOT EXISTS turn_changes AFTER UPDATE OF text ON turns BEGIN DELETE FROM readings WHERE turn = old.id; END;
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    text, content = '', contentless_delete = 1, tokenize = 'ascii'
  );
  COMMIT;
`;

/** Words are gathered in memory for longer, and merged less often. */
const WORD_SETTINGS =
  "INSERT INTO words (words, rank) VALUES ('hashsize', 8000000), ('automerge', 16), ('crisismerge', 64)";

/** Windows removes no file that a process has open, and libsql cannot close one. A mark with this ending then stands beside it. */
const GIVEN_UP = ".given-up";

const readers = new Map<string, { identity: string; database: Database }>();

/** Asks the word index for the words of a text in a row. Nothing in the text is read as query syntax. */
export function phraseOf(text: string): string {
  return `"${wordsForIndex(text).replaceAll('"', " ")}"`;
}

/** One for each Claude Code folder, so that two of them can share a data folder. It takes the first name that has not been given up. */
export function indexPath({ dataDir, claudeDir }: Workspace): string {
  const stem = join(dataDir, "cache", fingerprint(claudeDir), `transcripts-v${SCHEMA_VERSION}`);
  let path = `${stem}.db`;
  for (let next = 2; statOf(path + GIVEN_UP); next++) path = `${stem}-${next}.db`;
  return path;
}

export function isDamage(error: unknown): boolean {
  return /malformed|not a database|corrupt/i.test(describeFailure(error).message);
}

/** Gives those that are still open somewhere. The next sync tries again. */
function removeDatabases(workspace: Workspace, keep: (path: string) => boolean): string[] {
  const folder = dirname(indexPath(workspace));
  const paths = entriesOf(folder)
    .filter(({ name }) => /\.db(?:-wal|-shm)?$/.test(name))
    .map(({ name }) => join(folder, name));
  return paths.filter((path) => !keep(path) && !unlessBlocked(() => rmSync(path, { force: true })));
}

export function discardIndex(workspace: Workspace): void {
  const path = indexPath(workspace);
  const left = removeDatabases(workspace, () => false);
  if (left.some((each) => each.startsWith(path))) writeFileSync(path + GIVEN_UP, "", { mode: 0o600 });
}

/** Only for the holder of the sync lock. */
export function openForWriting(workspace: Workspace): Database {
  const path = indexPath(workspace);
  makePrivateFolder(dirname(path));
  removeDatabases(workspace, (other) => other.startsWith(path));
  const isNew = !statOf(path);
  if (isNew) writeFileSync(path, "", { mode: 0o600 });
  const database = openDatabase(path);
  // A first build does not wait for the disk. If the machine dies meanwhile, a damaged index is discarded like any other.
  database.exec(`PRAGMA synchronous = ${isNew ? "OFF" : "NORMAL"}; ${SCHEMA}`);
  if (isNew) database.exec(WORD_SETTINGS);
  return database;
}

/** Reads what has been committed. An index that is not built yet has no rows, and a damaged one is discarded. */
export function select<Row>(workspace: Workspace, sql: string, ...parameters: Parameter[]): Row[] {
  const path = indexPath(workspace);
  const stats = statOf(path);
  if (!stats?.size) return [];
  try {
    const identity = `${stats.ino} ${stats.dev}`;
    const known = readers.get(path);
    const reader = known?.identity === identity ? known : { identity, database: openDatabase(path) };
    readers.set(path, reader);
    return reader.database.all<Row>(sql, ...parameters);
  } catch (error) {
    if (isDamage(error)) discardIndex(workspace);
    else if (!/no such table/.test(describeFailure(error).message)) throw error;
    return [];
  }
}

/** Computes again only once something has been committed to the index, by any thread or process. */
export function perCommit<Value>(compute: (workspace: Workspace) => Value): (workspace: Workspace) => Value {
  const known = new WeakMap<Database, { version: number; value: Value }>();
  return (workspace) => {
    const [{ data_version: version } = {}] = select<{ data_version: number }>(workspace, "PRAGMA data_version");
    const database = readers.get(indexPath(workspace))?.database;
    if (version === undefined || !database) return compute(workspace);
    const last = known.get(database);
    const current = last?.version === version ? last : { version, value: compute(workspace) };
    known.set(database, current);
    return current.value;
  };
}
