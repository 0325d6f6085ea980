import { win32 } from "node:path";
import type { Command } from "commander";
import type { Hit } from "@/lib/api/views";
import type { Turn } from "@/lib/contract/shapes";
import { excerptOf, type Term } from "@/lib/conversation/query";
import { when } from "@/lib/features/report/wording";
import { slugOf } from "@/lib/memory/slug";
import { maskKnown } from "@/lib/text/addresses";
import { squash } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import type { Workspace } from "../../storage/workspace";
import { findStores } from "../../stores/find";
import { learnSecretsOf } from "../../stores/read";
import { select } from "../../transcripts/index-file";
import { learnSecrets } from "../../transcripts/known-secrets";
import { type Scope, scopeOf } from "../../transcripts/ownership";
import { workspaceOf } from "./call";
import { describeNoMemory } from "./no-memory";
import { answer } from "./output";
import { sync } from "./sync";
import { resolveTarget, type TargetOptions } from "./target";

/** The name of each session's project, or of the folder that it ran in. */
function projectsOf(workspace: Workspace): Map<string, string> {
  const names = new Map(
    findStores(workspace).flatMap(({ kind, projectDir, name }) =>
      kind === "project" && projectDir ? [[slugOf(projectDir), name]] : [],
    ),
  );
  const sources = select<{ session: string; folder: string; cwd: string | null }>(
    workspace,
    // A transcript knows better than history.jsonl, so it comes last.
    "SELECT session, folder, cwd FROM sources ORDER BY kind = 'session'",
  );
  return new Map(
    sources.map(({ session, folder, cwd }) => [
      session,
      names.get(folder || slugOf(cwd ?? "")) ?? win32.basename(cwd ?? folder),
    ]),
  );
}

/** A turn is cut to this length, around what was sought. */
const SHOWN = { lead: 120, length: 400 };

function describeTurns(turns: (Turn | Hit)[], projects: Map<string, string> | null, terms: Term[]): string[] {
  return turns.map((turn) => {
    const { time, speaker, session } = turn;
    const project = projects ? `${maskSecrets(projects.get(session) ?? "")}  ` : "";
    const who = "inSubagent" in turn && turn.inSubagent ? "subagent" : speaker;
    const text = squash(turn.text);
    const shown = text.length > SHOWN.length ? excerptOf(text, terms, SHOWN.lead, SHOWN.length) : text;
    return `${when(time)}  ${project}${session.slice(0, 8)}  ${who.padEnd(9)}  ${shown}`;
  });
}

/** `describeNone` explains an empty answer. */
type Sought = { terms?: Term[]; describeNone?: (scope: Scope) => string[] };

export async function answerWithTurns(
  command: Command,
  named: string | undefined,
  find: (scope: Scope) => Turn[] | Promise<Turn[]>,
  { terms = [], describeNone }: Sought = {},
): Promise<void> {
  const workspace = workspaceOf(command);
  const target = resolveTarget(workspace, named, command.opts<TargetOptions>());
  await sync(workspace);
  learnSecrets(workspace);
  for (const store of target.stores) learnSecretsOf(store);
  // User-level memory is loaded in every project.
  const scope = scopeOf(workspace, target.scope ? "all" : target.stores);
  const turns = (await find(scope)).map((turn) => ({ ...turn, text: maskKnown(turn.text) }));
  const call = command.name() === "search" ? "search QUERY" : command.name();
  answer(
    command,
    () => ({ turns }),
    () =>
      turns.length > 0
        ? describeTurns(turns, target.scope && projectsOf(workspace), terms)
        : [
            "Nothing found.",
            ...(describeNone?.(scope) ?? []),
            ...(scope.sources.length > 0 ? [] : describeNoMemory(workspace, target, call)),
          ],
  );
}
