import type { Command } from "commander";
import type { RestoreResult } from "@/lib/contract";
import { count } from "@/lib/text/format";
import { BACKUPS, noSuchBackup } from "../../history/backups";
import { type RestoreOptions, restoreBackup } from "../../history/restore";
import { workspaceOf } from "../call";
import { bullets, section } from "../layout";
import { answer } from "../output";

function describeRestore({ backup, changed, conflicts }: RestoreResult): string[] {
  return [
    backup ? `Restored ${count(changed.length, "file")}.` : "Nothing was changed.",
    ...bullets(changed),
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
    () => describeRestore(result),
  );
}
