import { readSync } from "node:fs";
import { LIMITS } from "@/lib/contract/limits";
import { type ParsedLine, parseHistoryLine, parseTranscriptLine, type SessionFacts } from "@/lib/conversation/record";
import type { Speech } from "@/lib/conversation/speech";
import { fingerprint } from "@/lib/text/fingerprint";
import { formatMegabytes } from "@/lib/text/format";
import { isBulk } from "./bulk";
import { readLines, type TranscriptLine } from "./line-reader";
import type { TranscriptPiece } from "./pieces";
import { addRow, type TurnRows } from "./turn-rows";

/** What a piece adds to one session. */
type DigestEntry = { facts: SessionFacts; rows: TurnRows };

/** What the index keeps of a piece of a transcript. */
export type Digest = {
  sessions: Map<string, DigestEntry>;
  lastTime: string | null;
  torn: number;
  unknownTypes: string[];
  bytes: number;
  /** The seam before its first line, which must be the one that the piece before it reached. Null if it has no line. */
  firstSeam: string | null;
  /** Where the next sync goes on. Null if no line of the piece was finished. */
  reached: { offset: number; seam: string } | null;
  hasOpenTail: boolean;
};

type ReadLine = Extract<ParsedLine, { status: "read" }>;

const TOO_LONG: ParsedLine = {
  status: "unknown",
  type: `(longer than ${formatMegabytes(LIMITS.transcriptLineBytes)})`,
};
const SEAM_BYTES = 256;

/** A hash of the bytes before `offset`. If it no longer fits, the file was rewritten rather than appended to. */
export function seamAt(descriptor: number, offset: number): string {
  const bytes = Buffer.alloc(Math.min(SEAM_BYTES, offset));
  readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length);
  return fingerprint(bytes.toString("latin1"));
}

function sessionOf({ kind, session }: TranscriptPiece, line: ReadLine): string {
  // Early clients named no session in history.jsonl: a day in one folder stands for one.
  const ofTheDay = (): string => `history-${fingerprint(`${line.facts.cwd} ${line.time?.slice(0, 10)}`)}`;
  return session || line.session || (kind === "history" ? ofTheDay() : "");
}

function parse({ kind }: TranscriptPiece, { bytes, isComplete }: TranscriptLine): ParsedLine | null {
  if (!bytes) return TOO_LONG;
  if (isComplete && isBulk(bytes)) return null;
  const text = bytes.toString("utf8");
  if (text.trim() === "") return null;
  return kind === "history" ? parseHistoryLine(text) : parseTranscriptLine(text);
}

function take(digest: Digest, session: string, { uuid, time, speech, facts }: ReadLine, offset: number): void {
  const entry = digest.sessions.get(session) ?? { facts, rows: { values: [], spaced: [] } };
  digest.sessions.set(session, entry);
  const known = entry.facts;
  if (!known.cwd || facts.loadedIndex || facts.title || facts.autoTitle)
    entry.facts = {
      cwd: known.cwd || facts.cwd,
      branch: known.branch ?? facts.branch,
      version: facts.version ?? known.version,
      loadedIndex: facts.loadedIndex ?? known.loadedIndex,
      title: facts.title ?? known.title,
      autoTitle: facts.autoTitle ?? known.autoTitle,
    };
  digest.lastTime = time ?? digest.lastTime;
  const place = { uuid, time: digest.lastTime, offset };
  for (let part = 0; part < speech.length; part++) addRow(entry.rows, place, part, speech[part] as Speech);
}

export function digestPiece(descriptor: number, piece: TranscriptPiece): Digest {
  const digest: Digest = {
    sessions: new Map(),
    lastTime: null,
    torn: 0,
    unknownTypes: [],
    bytes: 0,
    firstSeam: null,
    reached: null,
    hasOpenTail: false,
  };
  let offset: number | null = null;
  for (const line of readLines(descriptor, piece)) {
    digest.firstSeam ??= seamAt(descriptor, line.start);
    digest.bytes += line.end - line.start;
    const record = parse(piece, line);
    digest.hasOpenTail = !line.isComplete && (record?.status === "torn" || !line.bytes);
    if (digest.hasOpenTail) break;
    if (record?.status === "torn") digest.torn++;
    if (record?.status === "unknown") digest.unknownTypes.push(record.type);
    if (record?.status === "read") take(digest, sessionOf(piece, record), record, line.start);
    offset = line.end;
  }
  return { ...digest, reached: offset === null ? null : { offset, seam: seamAt(descriptor, offset) } };
}
