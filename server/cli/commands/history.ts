import type { Command } from "commander";
import { headlineOf } from "@/lib/api/headline";
import type { HistoryEntry } from "@/lib/api/views";
import { describeFailure } from "@/lib/failure";
import { names, when } from "@/lib/report/wording";
import { listSome, squash } from "@/lib/text/format";
import { historyOf } from "../../history/history";
import { observe } from "../../history/observe";
import { workspaceOf } from "../call";
import { answer, warn } from "../output";
import { sync } from "../sync";
import { resolveTarget, type TargetOptions } from "../target";

function describeHistory(backups: HistoryEntry[]): string[] {
  if (backups.length === 0) return ["No changes yet. Every change from now on is listed here."];
  return backups.map((entry) => {
    const { id, time, cause, changed, titles, isUndone, sessions = [] } = entry;
    const where =
      sessions.length > 0 ? ` in session ${listSome(sessions.map(({ session }) => session.slice(0, 8)))}` : "";
    const what =
      cause === "outside" || entry.isScheduled
        ? squash(headlineOf(entry) + where)
        : names(changed) || squash(titles.join(" "));
    return `${id}  ${when(time)}  ${cause}${isUndone ? " (taken back)" : ""}  ${what}`;
  });
}

export async function run(named: string | undefined, options: TargetOptions, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const { stores } = resolveTarget(workspace, named, options);
  for (const store of stores)
    await observe(workspace, store).catch((error: unknown) => warn(describeFailure(error).message));
  const list = (): HistoryEntry[] =>
    stores.flatMap((store) => historyOf(workspace, store)).sort((a, b) => (a.id < b.id ? 1 : -1));
  const known = list();
  // The transcripts tell who made an outside change.
  const backups = known.some(({ by }) => by && by !== "claude") ? await sync(workspace).then(list) : known;
  answer(
    command,
    () => ({ backups }),
    () => describeHistory(backups),
  );
}
