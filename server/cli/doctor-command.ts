import type { Command } from "commander";
import { formatDiagnosis } from "@/lib/doctor/format";
import { faultOf } from "@/lib/doctor/labels";
import { attempt } from "../doctor/attempt";
import { diagnose } from "../doctor/diagnose";
import { isIndexDamaged } from "../doctor/transcripts";
import { runJob } from "../jobs/run-job";
import { workspaceOf } from "./options";
import { answer, withProgress } from "./output";

async function run(_: unknown, command: Command): Promise<void> {
  const workspace = workspaceOf(command);
  const wasDamaged = attempt(() => isIndexDamaged(workspace)) === true;
  const sync = await withProgress((job) => runJob({ name: "sync", workspace }, job)).then(
    () => ({ wasDamaged }),
    faultOf,
  );
  const diagnosis = diagnose(workspace, sync);
  answer(
    command,
    () => diagnosis,
    () => formatDiagnosis(diagnosis).split("\n"),
  );
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("say what was found and what was skipped; safe to paste into a bug report")
    .action(run);
}
