import { basename, join } from "node:path";
import { once, perObject, perText } from "@/lib/collections";
import type { Turn } from "@/lib/contract/shapes";
import { type Conversations, NO_CONVERSATIONS } from "@/lib/conversation/conversations";
import { runsDreamproof, whileDreaming } from "@/lib/conversation/own-doings";
import { foldForSearch } from "@/lib/conversation/search-words";
import type { SecretPlace } from "@/lib/conversation/secret-places";
import type { TurnKind } from "@/lib/conversation/speech";
import { statOf, subfoldersOf } from "../storage/disk";
import type { Workspace } from "../storage/workspace";
import { callsOnNotes, latestCommands, latestFailures } from "./calls";
import { select } from "./index-file";
import { type Messages, openMessages } from "./messages";
import type { Scope } from "./ownership";
import { rewoundIn } from "./rewinds";
import { searchTerms } from "./search";
import { COUNTED_ONCE, findSaid, IN_SCOPE, TURN_COLUMNS } from "./turns";

type Row = Turn & { kind: TurnKind; call: string | null; secrets: string | null; source: number };

const LEAD_UP_TURNS = 6;

/** What the checks may ask of a store's conversations. `root` is its folder. Each part is read when it is first asked for. */
export function conversationsOf(
  scope: Scope,
  root: string = "",
  stored: Messages = openMessages(scope),
): Conversations {
  const { workspace, sources } = scope;
  const rows = (condition: string, ...parameters: string[]): Row[] =>
    select<Row>(
      workspace,
      `SELECT t.session, t.uuid, t.time, t.speaker, t.kind, t.call, t.secrets, t.source, t.text FROM turns t
       WHERE ${IN_SCOPE} AND ${condition} AND ${COUNTED_ONCE} ORDER BY t.time, t.id`,
      ...[JSON.stringify(sources), ...parameters],
    );
  const rewound = once(() => rewoundIn(scope));
  const stands = ({ uuid }: Turn): boolean => !rewound().has(uuid ?? "");
  const typedIn = perText((session) =>
    rows("t.speaker = 'user' AND t.source IN (SELECT id FROM sources WHERE session = ?)", session).filter(stands),
  );
  const said = once(() => findSaid(scope, 0).filter((turn) => turn.kind !== "shell" && stands(turn)));
  const messages = once(() => stored.read().filter(stands));
  const isDreaming = once(() => whileDreaming(rows("t.speaker = 'client' AND t.kind = 'dream'"), typedIn));
  const isOthers = (call: Turn): boolean => !isDreaming()(call) && !runsDreamproof(call.text);
  const calls = once(() => callsOnNotes(scope, root).filter(isOthers));
  const commands = once(() => latestCommands(scope).filter(isOthers));
  const failures = once(() => latestFailures(scope).filter(({ call }) => isOthers(call)));
  const leaks = once(() =>
    rows("t.id IN (SELECT id FROM turns WHERE secrets IS NOT NULL)").map((row) => ({
      ...row,
      secrets: (JSON.parse(row.secrets ?? "[]") as SecretPlace[]).filter(({ isSure }) => isSure),
    })),
  );
  const orders = once(() => {
    const fetchOf = ({ call, source }: Row): { call: string; cwd: string } | undefined =>
      select<{ call: string; cwd: string }>(
        workspace,
        `SELECT t.text AS call, coalesce(s.cwd, '') AS cwd FROM turns t INDEXED BY turns_by_call JOIN sources s ON s.id = t.source
         WHERE t.call = ? AND t.source = ? AND t.kind = 'tool-call'`,
        ...[call, source],
      )[0];
    return rows("t.speaker = 'tool' AND t.kind = 'orders'")
      .map((row) => ({ ...row, call: "", cwd: "", ...fetchOf(row) }))
      .filter((order) => isOthers({ ...order, text: order.call }));
  });
  return {
    get said() {
      return said();
    },
    saidIn: (session) => typedIn(session).filter(({ kind }) => kind !== "shell"),
    // The word index has seen to the start of the word, and a pattern for each text would take longer than the search.
    saidWith: (text, after) =>
      searchTerms(scope, [{ text: foldForSearch(text), isStem: true, pattern: /^/ }], {
        since: after,
        speaker: "user",
        limit: 0,
      })
        .filter((turn) => turn.time > after && turn.kind !== "shell" && turn.text.includes(text) && stands(turn))
        .reverse(),
    get messages() {
      return messages();
    },
    get commands() {
      return commands();
    },
    get failures() {
      return failures();
    },
    get calls() {
      return calls();
    },
    get leaks() {
      return leaks();
    },
    get orders() {
      return orders();
    },
    leadUpTo: perObject(({ session, uuid }) =>
      select<Turn>(
        workspace,
        `SELECT ${TURN_COLUMNS} FROM turns t, (SELECT min(id) AS id, source FROM turns WHERE uuid = ? AND session = ?) answer
         WHERE t.source = answer.source AND t.id < answer.id AND t.speaker = 'assistant' ORDER BY t.id DESC LIMIT ${LEAD_UP_TURNS}`,
        ...[uuid, session],
      ).reverse(),
    ),
    turnsAt: (session, uuid) =>
      uuid === null
        ? typedIn(session).filter((turn) => turn.uuid === null)
        : select<Turn>(
            workspace,
            `SELECT ${TURN_COLUMNS} FROM turns t WHERE t.uuid = ? AND t.session = ?`,
            uuid,
            session,
          ).filter(stands),
  };
}

/** Only the calls that read or wrote a note, which is all that browsing the notes needs. */
export function noteCallsOf({ workspace, sources }: Scope): Conversations {
  const calls = select<Turn>(
    workspace,
    `SELECT t.session, t.uuid, t.time, t.speaker, substr(t.text, 1, 500) AS text FROM words CROSS JOIN turns t ON t.id = words.rowid
     WHERE words MATCH '(^read OR ^write OR ^edit) AND md' AND ${IN_SCOPE} AND t.kind = 'tool-call' AND ${COUNTED_ONCE} ORDER BY t.time`,
    JSON.stringify(sources),
  );
  return { ...NO_CONVERSATIONS, calls: calls.map((call) => ({ ...call, failure: null, wasRefused: false })) };
}

/** The shell commands that name a Markdown file, as one that removes or moves a note must. */
export function shellCallsOnNotes({ workspace, sources }: Scope): Turn[] {
  return select<Turn>(
    workspace,
    `SELECT t.session, t.uuid, t.time, t.speaker, substr(t.text, 1, 2000) AS text FROM words CROSS JOIN turns t ON t.id = words.rowid
     WHERE words MATCH '^bash AND md' AND ${IN_SCOPE} AND t.kind = 'tool-call' AND ${COUNTED_ONCE} ORDER BY t.time`,
    JSON.stringify(sources),
  );
}

/** Whether the client has deleted the transcript of a turn. The disk is asked, as the index may be behind. */
export function hasExpired(workspace: Workspace, session: string, uuid: string): boolean {
  const holders = select<{ path: string }>(
    workspace,
    "SELECT f.path FROM turns t JOIN sources s ON s.id = t.source JOIN files f ON f.id = s.file WHERE t.uuid = ?",
    uuid,
  ).map(({ path }) => path);
  const named = subfoldersOf(join(workspace.claudeDir, "projects")).map((slugDir) =>
    join(slugDir, `${basename(session)}.jsonl`),
  );
  return ![...holders, ...named].some((path) => statOf(path));
}
