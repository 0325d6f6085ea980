import { closeSync, openSync, readSync } from "node:fs";
import { formatMegabytes, LIMITS } from "@/lib/memory/limits";
import { fingerprint } from "@/lib/text/fingerprint";
import { type ParsedLine, parseHistoryLine, parseTranscriptLine } from "@/lib/transcript/record";
import type { Speech } from "@/lib/transcript/speech";
import { hashOf } from "../storage/blobs";
import { spaceOut } from "./index-file";
import { readLines } from "./line-reader";
import type { Database } from "./sqlite";
import type { TranscriptFile } from "./transcript-files";

export type FileRow = {
  id: number;
  path: string;
  size: number;
  mtime: number;
  offset: number;
  /** A hash of the bytes before `offset`. If it no longer fits, the file was rewritten rather than appended to. */
  seam: string;
  torn: number;
  open_tail: number;
  /** JSON: how many records there were of each unknown type. */
  unknown: string;
};

type ReadLine = Extract<ParsedLine, { status: "read" }>;

const TOO_LONG: ParsedLine = {
  status: "unknown",
  type: `(longer than ${formatMegabytes(LIMITS.transcriptLineBytes)})`,
};
const SEAM_BYTES = 256;
const SHORT_LINE = 8192;
const BULK = [/"type":"tool_result"/, /"type":"progress"/, /"type":"api-request/];
const SPEECH_IN_BULK = ['"is_error":true', '"answers":', '},{"type":"text"'].map((sign) => Buffer.from(sign));

/** Tool output is nine tenths of the bytes and nobody's words, so a long line of it is not even parsed. */
function isBulk(bytes: Buffer): boolean {
  if (bytes.length < SHORT_LINE || bytes.at(-1) !== 0x7d) return false;
  const head = bytes.toString("latin1", 0, 1024);
  return BULK.some((sign) => sign.test(head)) && !SPEECH_IN_BULK.some((sign) => bytes.includes(sign));
}

function seamAt(descriptor: number, offset: number): string {
  const bytes = Buffer.alloc(Math.min(SEAM_BYTES, offset));
  readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length);
  return hashOf(bytes);
}

export function forgetFile(database: Database, id: number): void {
  const ofFile = "source IN (SELECT id FROM sources WHERE file = ?)";
  database.run(`DELETE FROM words WHERE rowid IN (SELECT id FROM turns WHERE ${ofFile})`, id);
  database.run(`DELETE FROM turns WHERE ${ofFile}`, id);
  database.run("DELETE FROM sources WHERE file = ?", id);
  database.run("DELETE FROM files WHERE id = ?", id);
}

export type Place = {
  source: number;
  session: string;
  uuid: string | null;
  part: number;
  time: string;
  offset: number | null;
};

export function insertTurn(database: Database, place: Place, { speaker, kind, text, call, secrets }: Speech): void {
  const gist = speaker === "user" || speaker === "unknown" ? fingerprint(text.replace(/\s+/g, "")) : null;
  const id = database.run(
    `INSERT INTO turns (source, session, uuid, part, time, offset, speaker, kind, gist, call, secrets, text)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[place.source, place.session, place.uuid, place.part, place.time, place.offset],
    ...[speaker, kind, gist, call ?? null, secrets?.length ? JSON.stringify(secrets) : null, text],
  );
  database.run("INSERT INTO words (rowid, text) VALUES (?, ?)", id, spaceOut(text));
}

function sessionOf(file: TranscriptFile, line: ReadLine): string {
  // Early clients named no session in history.jsonl: a day in one folder stands for one.
  const ofTheDay = (): string => `history-${fingerprint(`${line.facts.cwd} ${line.time?.slice(0, 10)}`)}`;
  return file.session || line.session || (file.kind === "history" ? ofTheDay() : "");
}

/** Returns a function that stores the lines of one file. */
function createRecorder(
  database: Database,
  file: TranscriptFile,
  fileId: number,
): (line: ReadLine, offset: number) => void {
  const sources = new Map<string, { id: number; hasCwd: boolean }>();
  let lastTime = new Date(file.mtimeMs).toISOString();
  const sourceOf = (session: string): { id: number; hasCwd: boolean } => {
    const known = sources.get(session);
    if (known) return known;
    const [row] = database.all<{ id: number }>(
      "SELECT id FROM sources WHERE file = ? AND session = ?",
      fileId,
      session,
    );
    const id =
      row?.id ??
      database.run(
        "INSERT INTO sources (file, kind, session, folder) VALUES (?, ?, ?, ?)",
        fileId,
        file.kind,
        session,
        file.folder,
      );
    const source = { id, hasCwd: false };
    sources.set(session, source);
    return source;
  };

  return (line, offset) => {
    const session = sessionOf(file, line);
    const source = sourceOf(session);
    const { cwd = null, version = null, loadedIndex = null, title = null, autoTitle = null } = line.facts;
    if ((cwd && !source.hasCwd) || loadedIndex || title || autoTitle) {
      database.run(
        `UPDATE sources SET cwd = coalesce(cwd, ?), version = coalesce(?, version), loaded_index = coalesce(?, loaded_index),
           title = coalesce(?, title), auto_title = coalesce(?, auto_title) WHERE id = ?`,
        ...[cwd, version, loadedIndex, title, autoTitle, source.id],
      );
      source.hasCwd ||= cwd !== null;
    }
    lastTime = line.time ?? lastTime;
    for (const [part, speech] of line.speech.entries()) {
      insertTurn(database, { source: source.id, session, uuid: line.uuid, part, time: lastTime, offset }, speech);
    }
  };
}

function startRow(database: Database, file: TranscriptFile, known: FileRow | undefined, descriptor: number): FileRow {
  const wasAppended =
    known && file.size >= known.offset && file.size !== known.size && seamAt(descriptor, known.offset) === known.seam;
  if (wasAppended) return known;
  if (known) forgetFile(database, known.id);
  const id = database.run("INSERT INTO files (path) VALUES (?)", file.path);
  return { id, path: file.path, size: 0, mtime: 0, offset: 0, seam: "", torn: 0, open_tail: 0, unknown: "{}" };
}

/** Reads what is new in one file, and tells `onBytes` of each line. The caller holds the transaction. */
export function ingestFile(
  database: Database,
  file: TranscriptFile,
  known: FileRow | undefined,
  onBytes: (bytes: number) => void,
): void {
  const descriptor = openSync(file.path, "r");
  try {
    const row = startRow(database, file, known, descriptor);
    const record = createRecorder(database, file, row.id);
    const parse = file.kind === "history" ? parseHistoryLine : parseTranscriptLine;
    const unknown = new Map(Object.entries(JSON.parse(row.unknown) as Record<string, number>));
    let { offset, torn } = row;
    let openTail = 0;

    for (const { bytes, end, isComplete } of readLines(descriptor, offset, file.size)) {
      onBytes(end - offset);
      const text = bytes && isComplete && isBulk(bytes) ? "" : bytes?.toString("utf8");
      const line: ParsedLine | null = text === undefined ? TOO_LONG : text.trim() === "" ? null : parse(text);
      if ((line?.status === "torn" || !bytes) && !isComplete) {
        openTail = 1;
        break;
      }
      if (line?.status === "torn") torn++;
      if (line?.status === "unknown") unknown.set(line.type, (unknown.get(line.type) ?? 0) + 1);
      if (line?.status === "read") record(line, offset);
      offset = end;
    }
    database.run(
      "UPDATE files SET size = ?, mtime = ?, offset = ?, seam = ?, torn = ?, open_tail = ?, unknown = ? WHERE id = ?",
      ...[
        file.size,
        file.mtimeMs,
        offset,
        seamAt(descriptor, offset),
        torn,
        openTail,
        JSON.stringify(Object.fromEntries(unknown)),
        row.id,
      ],
    );
  } finally {
    closeSync(descriptor);
  }
}
