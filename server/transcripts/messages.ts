import { once } from "@/lib/collections";
import type { Turn } from "@/lib/contract/shapes";
import { LATEST, type Message } from "@/lib/conversation/conversations";
import { isLasting, type Reading, readIfWanted, readMessage, type Unread } from "@/lib/conversation/reading";
import type { Report } from "../jobs/job";
import { hashOfBuild } from "../storage/build";
import { openForWriting, select } from "./index-file";
import type { Scope } from "./ownership";
import { readPieces } from "./readers";
import { withSyncLock } from "./sync";
import { COUNTED_ONCE, IN_SCOPE, newestOf } from "./turns";

export type Messages = {
  /** Reads the new ones before `read` asks. If there are enough for other threads, this one does `meanwhile` first. */
  readAhead: (meanwhile: () => unknown) => Promise<void>;
  /** The latest and the lasting ones, oldest first. */
  read: () => Message[];
  /** Stores what `read` had to work out, so that no later dream does. */
  keep: (report: Report) => Promise<void>;
};

const PER_PIECE = 50;
const OF_THE_USER = `${IN_SCOPE} AND t.speaker = 'user'`;
const COUNTS = `t.kind != 'shell' AND ${COUNTED_ONCE}`;

export function openMessages({ workspace, sources }: Scope): Messages {
  const inScope = JSON.stringify(sources);
  const build = hashOfBuild()?.slice(0, 8) ?? "";
  const latest = once(() =>
    select<{ id: number }>(
      workspace,
      `WITH newest AS MATERIALIZED (${newestOf("user")})
       SELECT t.id FROM newest CROSS JOIN turns t ON t.id = newest.id WHERE ${COUNTS} LIMIT ${LATEST.messages}`,
      inScope,
    ).map(({ id }) => id),
  );
  const missing = (): (Unread & { gist: string })[] => {
    const isLatest = new Set(latest());
    return select<{ id: number; gist: string; text: string }>(
      workspace,
      `SELECT t.id, t.gist, t.text FROM turns t WHERE ${OF_THE_USER} AND NOT EXISTS (SELECT 1 FROM readings
         WHERE turn = t.id AND build = ? AND (reading IS NOT NULL OR turn NOT IN (SELECT value FROM json_each(?))))`,
      ...[inScope, build, JSON.stringify(latest())],
    ).map((row) => ({ ...row, isLatest: isLatest.has(row.id) }));
  };
  /** With the text that was read, as a secret in it may be found and masked before the checks ask. */
  const ahead = new Map<number, { text: string; reading: Reading | null }>();
  const readAhead = async (meanwhile: () => unknown): Promise<void> => {
    const all = missing();
    const pieces = Array.from({ length: Math.ceil(all.length / PER_PIECE) }, (_, at) =>
      all.slice(at * PER_PIECE, (at + 1) * PER_PIECE),
    );
    const bytes = all.reduce((total, { text }) => total + text.length, 0);
    for await (const [piece, readings] of readPieces("readings", pieces, bytes, meanwhile))
      for (const [at, { id, text }] of piece.entries()) ahead.set(id, { text, reading: readings[at] ?? null });
  };
  /** A message that has no reading, as it is old and cannot be lasting, gets one once it is among the latest after all. */
  const unread = once(
    () =>
      new Map(
        missing().map((message) => {
          const known = ahead.get(message.id);
          const reading = known?.text === message.text ? known.reading : readIfWanted(message);
          return [message.id, { gist: message.gist, reading, lasts: reading !== null && isLasting(reading) }];
        }),
      ),
  );
  const read = (): Message[] => {
    const lasting = [...unread()].flatMap(([id, { lasts }]) => (lasts ? [id] : []));
    return select<Turn & { id: number; kept: string | null }>(
      workspace,
      `WITH latest AS (SELECT value AS id FROM json_each(?)),
       lasting AS (SELECT value AS id FROM json_each(?) UNION SELECT turn FROM readings WHERE is_lasting AND build = ?),
       older AS (SELECT t.id FROM lasting CROSS JOIN turns t ON t.id = lasting.id
         WHERE t.id NOT IN latest AND +${OF_THE_USER} AND ${COUNTS} ORDER BY t.time DESC, t.id DESC LIMIT ${LATEST.lasting}),
       wanted AS (SELECT id FROM latest UNION SELECT id FROM older)
       SELECT t.id, t.session, t.uuid, t.time, t.speaker, t.text, r.reading AS kept
       FROM wanted CROSS JOIN turns t ON t.id = wanted.id LEFT JOIN readings r ON r.turn = t.id ORDER BY t.time, t.id`,
      ...[JSON.stringify(latest()), JSON.stringify(lasting), build, inScope],
    ).map(({ id, kept, ...turn }) => ({
      ...turn,
      reading: unread().get(id)?.reading ?? (kept === null ? readMessage(turn.text) : (JSON.parse(kept) as Reading)),
    }));
  };
  const keep = async (report: Report): Promise<void> => {
    const rows = [...unread()].map(([id, { gist, reading, lasts }]) => [id, gist, Number(lasts), reading]);
    if (rows.length === 0) return;
    await withSyncLock(workspace, report, async () =>
      // The gist differs if the turn has been masked or replaced since it was read.
      openForWriting(workspace).run(
        `INSERT OR REPLACE INTO readings (turn, build, is_lasting, reading) SELECT t.id, ?, value ->> 2, value ->> 3
         FROM json_each(?) CROSS JOIN turns t ON t.id = value ->> 0 WHERE t.gist = value ->> 1`,
        ...[build, JSON.stringify(rows)],
      ),
    );
  };
  return { readAhead, read, keep };
}
