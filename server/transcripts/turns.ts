import type { ConversationTurn } from "@/lib/api/views";
import type { Conversations } from "@/lib/checks/check";
import type { Turn } from "@/lib/contract";
import { select, spaceOut } from "./index-file";
import type { Scope } from "./ownership";

export const TURN_COLUMNS = "t.session, t.uuid, t.time, t.speaker, t.kind, t.text";

export const IN_SCOPE = "t.source IN (SELECT value FROM json_each(?))";

/** A line of history.jsonl counts only once the transcript that holds the same words is gone. */
export const NOT_IN_A_TRANSCRIPT = `(t.uuid IS NOT NULL OR NOT EXISTS (
  SELECT 1 FROM turns o INDEXED BY turns_by_gist WHERE o.gist = t.gist AND o.gist IS NOT NULL AND o.uuid IS NOT NULL
    AND (o.session = t.session OR abs(unixepoch(o.time) - unixepoch(t.time)) < 60)))`;

/** Forks copy records. The first copy counts, unless a later one still shows that a person typed it. */
export const COUNTED_ONCE = `${NOT_IN_A_TRANSCRIPT} AND NOT EXISTS (
  SELECT 1 FROM turns o WHERE o.uuid = t.uuid AND o.part = t.part
    AND (o.speaker = 'user', -o.id) > (t.speaker = 'user', -t.id))`;

const LEAD_UP_TURNS = 6;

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

/** Every term is quoted, so that nothing a user types is read as query syntax. */
function matchExpression(query: string): string {
  const terms = [...query.matchAll(/"([^"]+)"|[^\s"]+/g)]
    .map(([term, phrase]) => phrase ?? term)
    .filter((term) => /[\p{L}\p{N}]/u.test(term));
  return terms.map((term) => `"${spaceOut(term.replaceAll("\0", " "))}"`).join(" ");
}

/** The turns that hold every word of a query, newest first. */
export function searchTurns(
  { workspace, sources }: Scope,
  query: string,
  options: { since?: string; limit: number },
): ConversationTurn[] {
  const expression = matchExpression(query);
  if (expression === "") return [];
  return select<ConversationTurn>(
    workspace,
    `SELECT ${TURN_COLUMNS} FROM words CROSS JOIN turns t ON t.id = words.rowid
     WHERE words MATCH ? AND ${IN_SCOPE} AND t.time >= ? AND ${COUNTED_ONCE} ORDER BY t.time DESC, t.id DESC LIMIT ?`,
    ...[expression, JSON.stringify(sources), options.since ?? "", options.limit || -1],
  );
}

/** What the checks may ask of a store's conversations. */
export function conversationsOf(scope: Scope): Conversations {
  const { workspace } = scope;
  const said = findSaid(scope, 0);
  return {
    said: said.filter(({ kind }) => kind !== "shell"),
    leadUpTo: ({ session, uuid }) =>
      select<Turn>(
        workspace,
        `SELECT ${TURN_COLUMNS} FROM turns t, (SELECT min(id) AS id, source FROM turns WHERE uuid = ? AND session = ?) answer
         WHERE t.source = answer.source AND t.id < answer.id AND t.speaker = 'assistant' ORDER BY t.id DESC LIMIT ${LEAD_UP_TURNS}`,
        ...[uuid, session],
      ).reverse(),
    turnsAt: (session, uuid) =>
      uuid === null
        ? said.filter((turn) => turn.uuid === null && turn.session === session)
        : select<Turn>(
            workspace,
            `SELECT ${TURN_COLUMNS} FROM turns t WHERE t.uuid = ? AND t.session = ?`,
            uuid,
            session,
          ),
  };
}
