import { uniqueBy } from "@/lib/collections";
import { wordsForIndex } from "@/lib/conversation/search-words";
import type { SecretPlace } from "@/lib/conversation/secret-places";
import { type KnownValue, knownValues, learnValues, patternOf } from "@/lib/text/known-values";
import { REDACTED } from "@/lib/text/secrets";
import { rememberedValues } from "../storage/remembered-secrets";
import type { Workspace } from "../storage/workspace";
import { forgottenValues, valueAt } from "./forgotten";
import { perCommit, phraseOf, select } from "./index-file";
import { notePurgeDue, purgeIfDue } from "./purge";
import type { Database } from "./sqlite";
import { gistOf } from "./turn-rows";

type SecretOccurrence = SecretPlace & { path: string; turn: string; offset: number };
type Row = { id: number; text: string; gist: string | null };

function occurrencesIn(workspace: Workspace): SecretOccurrence[] {
  return select<{ path: string; turn: string; offset: number; secrets: string }>(
    workspace,
    `SELECT f.path, coalesce(t.uuid, t.time) AS turn, t.offset, t.secrets FROM turns t INDEXED BY turns_with_secrets
     JOIN sources s ON s.id = t.source JOIN files f ON f.id = s.file WHERE t.secrets IS NOT NULL`,
  ).flatMap(({ secrets, ...row }) => (JSON.parse(secrets) as SecretPlace[]).map((place) => ({ ...place, ...row })));
}

function readValue({ path, offset, bytes, mark, label, isSure }: SecretOccurrence): KnownValue[] {
  const value = bytes && valueAt({ path, start: offset + bytes[0], length: bytes[1], mark });
  return value ? [{ value, label, isSure }] : [];
}

/** The secrets of some turns, each named by its uuid or else its time. */
export function secretsOfTurns(workspace: Workspace, turns: string[]): string[] {
  return occurrencesIn(workspace)
    .filter(({ turn, isSure }) => isSure && turns.includes(turn))
    .flatMap(readValue)
    .map(({ value }) => value);
}

const soughtValues: (workspace: Workspace) => KnownValue[] = perCommit((workspace) =>
  uniqueBy(
    occurrencesIn(workspace).filter(({ isSought }) => isSought),
    ({ mark, bytes, isSure }) => `${mark} ${bytes?.[1]} ${isSure}`,
  ).flatMap(readValue),
);

/** Has this thread mask the values that any conversation, or any note in an earlier dream, has given away. */
export function learnSecrets(workspace: Workspace): void {
  learnValues(workspace.dataDir, () => [
    ...rememberedValues(workspace),
    ...soughtValues(workspace),
    ...forgottenValues(workspace),
  ]);
}

/** Returns how many times a value stood in the turns or in a session's title. */
function maskRows(database: Database, rows: Row[], values: string[]): number {
  const pattern = patternOf(values);
  let masked = 0;
  const mask = (text: string): string =>
    text.replace(pattern, () => {
      masked++;
      return REDACTED;
    });
  database.exec("BEGIN IMMEDIATE");
  try {
    for (const { id, text, gist } of rows) {
      const shown = mask(text);
      if (shown === text) continue;
      database.run("UPDATE turns SET text = ?, gist = ? WHERE id = ?", shown, gist && gistOf(shown), id);
      database.run("INSERT OR REPLACE INTO words (rowid, text) VALUES (?, ?)", id, wordsForIndex(shown));
    }
    for (const column of ["title", "auto_title"])
      for (const { id, text } of database.all<Row>(`SELECT id, ${column} AS text FROM sources WHERE text IS NOT NULL`))
        if (mask(text) !== text)
          database.run(`UPDATE sources SET ${column} = ? WHERE id = ?`, text.replace(pattern, REDACTED), id);
    if (masked > 0) notePurgeDue(database);
  } finally {
    database.exec("COMMIT");
  }
  return masked;
}

/** A turn is masked as it is read, when a value in it may not be known yet. The word index finds those turns again. */
export function maskKnownInIndex(workspace: Workspace, database: Database): void {
  learnSecrets(workspace);
  const values = [...knownValues().values()].map(({ value }) => value);
  const rows = values.flatMap((value) =>
    database.all<Row>(
      "SELECT id, text, gist FROM turns WHERE id IN (SELECT rowid FROM words WHERE words MATCH ?)",
      phraseOf(value),
    ),
  );
  if (values.length > 0)
    maskRows(
      database,
      uniqueBy(rows, ({ id }) => id),
      values,
    );
  purgeIfDue(database);
}

/** The same by reading every turn, which also finds a value inside a longer word. */
export function eraseFromIndex(database: Database, values: string[]): number {
  const rows = values.flatMap((value) =>
    database.all<Row>("SELECT id, text, gist FROM turns WHERE instr(lower(text), lower(?))", value),
  );
  const masked = maskRows(
    database,
    uniqueBy(rows, ({ id }) => id),
    values,
  );
  purgeIfDue(database);
  return masked;
}
