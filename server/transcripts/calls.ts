import { basename } from "node:path";
import { groupBy } from "@/lib/collections";
import type { Turn } from "@/lib/contract/shapes";
import { type Call, type Failure, LATEST } from "@/lib/conversation/conversations";
import { phraseOf, select } from "./index-file";
import type { Scope } from "./ownership";
import { COUNTED_ONCE, IN_SCOPE, newestOf } from "./turns";

type Row = Turn & { after: number; ending: string | null };

const CALLS_AFTER_FAILURE = 4;
const IS_COMMAND = "t.text LIKE 'Bash %'";
const CHANGES_OR_RUNS = `(${IS_COMMAND} OR t.text LIKE 'Edit %' OR t.text LIKE 'Write %' OR t.text LIKE 'MultiEdit %')`;

/** `chosen` is a query for the `id` of each call, and for a number `after` that is handed back with it. Its last parameter is the scope. */
function selectCalls(
  { workspace, sources }: Scope,
  chosen: string,
  text: string,
  ...first: string[]
): (Call & { after: number })[] {
  return select<Row>(
    workspace,
    `SELECT t.session, t.uuid, t.time, t.speaker, ${text} AS text, chosen.after, (
       SELECT json_object('uuid', e.uuid, 'time', e.time, 'speaker', e.speaker, 'text', e.text) FROM turns e INDEXED BY turns_by_call
       WHERE e.call = t.call AND e.source = t.source AND e.kind IN ('tool-error', 'refusal')) AS ending
     FROM (${chosen}) chosen CROSS JOIN turns t ON t.id = chosen.id WHERE ${COUNTED_ONCE} ORDER BY t.time, t.id`,
    ...[...first, JSON.stringify(sources)],
  ).map(({ ending: json, ...call }) => {
    const ending = json === null ? null : { ...(JSON.parse(json) as Turn), session: call.session };
    return { ...call, failure: ending?.speaker === "tool" ? ending : null, wasRefused: ending?.speaker === "client" };
  });
}

/** The word index finds them, so that the other calls are not even looked at. */
export function callsOnNotes(scope: Scope, root: string): Call[] {
  const words = `(^bash OR (^read OR ^write OR ^edit OR ^multiedit) AND (memory OR ${phraseOf(basename(root))})) AND md`;
  const chosen = `SELECT t.id, 0 AS after FROM words CROSS JOIN turns t ON t.id = words.rowid
    WHERE words MATCH ? AND +${IN_SCOPE} AND t.kind = 'tool-call'`;
  return selectCalls(scope, chosen, "t.text", words);
}

export function latestCommands(scope: Scope): Call[] {
  const chosen = `WITH newest AS MATERIALIZED (${newestOf("assistant")})
    SELECT t.id, 0 AS after FROM newest CROSS JOIN turns t ON t.id = newest.id
    WHERE t.kind = 'tool-call' AND ${IS_COMMAND} LIMIT ${LATEST.commands}`;
  return selectCalls(scope, chosen, "t.text");
}

export function latestFailures(scope: Scope): Failure[] {
  const chosen = `WITH newest AS MATERIALIZED (${newestOf("tool")}),
    failed AS MATERIALIZED (
      SELECT c.id, c.source, c.time FROM newest CROSS JOIN turns t ON t.id = newest.id
      CROSS JOIN turns c INDEXED BY turns_by_call ON c.call = t.call AND c.source = t.source
      WHERE t.kind = 'tool-error' AND c.kind = 'tool-call' AND c.text LIKE 'Bash %' LIMIT ${LATEST.failures})
    SELECT n.id, failed.id AS after FROM failed CROSS JOIN turns n WHERE n.id IN (
      SELECT t.id FROM turns t INDEXED BY turns_by_source
      WHERE t.source = failed.source AND t.speaker = 'assistant' AND t.time >= failed.time AND t.id >= failed.id
        AND t.kind = 'tool-call' AND ${CHANGES_OR_RUNS} ORDER BY t.time, t.id LIMIT ${1 + CALLS_AFTER_FAILURE})`;
  const calls = selectCalls(scope, chosen, `CASE WHEN ${IS_COMMAND} THEN t.text ELSE substr(t.text, 1, 200) END`);
  return [...groupBy(calls, ({ after }) => after).values()].flatMap(([call, ...next]) =>
    call?.failure ? [{ call, failure: call.failure, next }] : [],
  );
}
