import type { Command } from "commander";
import type { RestoreResult } from "@/lib/contract";
import { count } from "@/lib/text/format";
import { BACKUPS, noSuchBackup } from "../../history/backups";
import { type RestoreOptions, restoreBackup } from "../../history/restore";
import type { Workspace } from "../../workspace";
import { workspaceOf } from "../call";
import { describeChangedFiles } from "../changed-files";
import { bullets, section } from "../layout";
import { answer } from "../output";

function describeRestore(workspace: Workspace, { backup, changed, conflicts }: RestoreResult): string[] {
  return [
    backup ? `Restored ${count(changed.length, "file")}.` : "Nothing was changed.",
    ...describeChangedFiles(workspace, backup),
    ...section(
      "Left as they are: edited since (--exact overwrites that), a link, or Claude Code's own",
      bullets(conflicts),
    ),
    ...(backup ? ["", `To take this back: dreamproof restore ${backup}`] : []),
  ];
}

export async function run(id: string, options: RestoreOptions, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const backup = BACKUPS.find(workspace, id);
  if (!backup) throw noSuchBackup(id);
  const result = await restoreBackup(workspace, backup, options);
  answer(
    command,
    () => result,
    () => describeRestore(workspace, result),
  );
}
