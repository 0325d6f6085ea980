import type { ConversationTurn } from "@/lib/api/views";
import type { Speaker } from "@/lib/contract/shapes";
import { select } from "./index-file";
import type { Scope } from "./ownership";

export const TURN_COLUMNS = "t.session, t.uuid, t.time, t.speaker, t.kind, t.call, t.text";

export const IN_SCOPE = "t.source IN (SELECT value FROM json_each(?))";

/** A query for the ids of a speaker's turns in scope, newest first. It reads only an index, so the rows are read as needed. */
export function newestOf(speaker: Speaker): string {
  return `SELECT t.id FROM turns t WHERE ${IN_SCOPE} AND t.speaker = '${speaker}' ORDER BY t.time DESC, t.id DESC LIMIT -1`;
}

/** A line of history.jsonl counts only once the transcript that holds the same words is gone. */
export const NOT_IN_A_TRANSCRIPT = `(t.uuid IS NOT NULL OR NOT EXISTS (
  SELECT 1 FROM turns o INDEXED BY turns_by_gist WHERE o.gist = t.gist AND o.gist IS NOT NULL AND o.uuid IS NOT NULL
    AND (o.session = t.session OR abs(unixepoch(o.time) - unixepoch(t.time)) < 60)))`;

/** Forks copy records. The first copy counts, unless a later one still shows that a person typed it. */
export const COUNTED_ONCE = `${NOT_IN_A_TRANSCRIPT} AND NOT EXISTS (
  SELECT 1 FROM turns o WHERE o.uuid = t.uuid AND o.part = t.part
    AND (o.speaker = 'user', -o.id) > (t.speaker = 'user', -t.id))`;

/** What the user typed in the latest sessions (0 for all), oldest first. */
export function findSaid({ workspace, sources }: Scope, sessions: number): ConversationTurn[] {
  const said = select<ConversationTurn>(
    workspace,
    `SELECT ${TURN_COLUMNS} FROM turns t WHERE ${IN_SCOPE} AND t.speaker = 'user' AND ${COUNTED_ONCE} ORDER BY t.time, t.id`,
    JSON.stringify(sources),
  );
  if (sessions === 0) return said;
  const latest = new Set([...new Set(said.map(({ session }) => session).reverse())].slice(0, sessions));
  return said.filter(({ session }) => latest.has(session));
}
