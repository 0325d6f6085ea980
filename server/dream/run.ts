import type { Estimate } from "@/lib/contract/shapes";
import type { ModelChoice } from "../agent/engines/engine";
import { estimateInvestigation } from "../agent/estimate";
import { investigate, type ShowRows } from "../agent/investigate";
import { agendaOf, type Investigation } from "../agent/investigation";
import type { Report } from "../jobs/job";
import { damageOf } from "../saved/damage";
import { type DreamRequest, type PreparedDream, prepareDream } from "./prepare";
import { assembleRows, openDream, saveDream } from "./save";
import type { OptionalSteps } from "./steps";

export function investigationOf({ workspace, store, choice }: DreamRequest, prepared: PreparedDream): Investigation {
  const { input, scope, submissions } = prepared;
  return { workspace, store, input, scope, submissions, root: store.projectDir, model: choice?.model ?? null };
}

export async function estimateDream(
  request: DreamRequest & { choice: ModelChoice },
  report: Report,
  steps: OptionalSteps = {},
): Promise<Estimate> {
  const investigation = investigationOf(request, await prepareDream(request, report, steps));
  return estimateInvestigation(investigation, agendaOf(investigation), request.choice);
}

/** One pass over a store. Writes only to the data folder, and returns the id of the saved dream. */
export async function runDream(request: DreamRequest, report: Report, steps: OptionalSteps = {}): Promise<string> {
  const { workspace, store, choice, entries } = request;
  const damage = damageOf(workspace, store.id);
  const prepared = await prepareDream(request, report, steps);
  const opening = openDream(request, prepared.reading, damage);
  const receipts = entries && prepared.submissions.submit(entries);
  const saveSoFar: ShowRows = (outcome) =>
    saveDream(request, prepared, opening, assembleRows(request, prepared, opening, false), { outcome });
  const outcome = choice && (await investigate(investigationOf(request, prepared), choice, report, saveSoFar));
  report({ phase: "prune", detail: "Verifying proposals and sizing the index" });
  const rows = assembleRows(request, prepared, opening, true);
  prepared.keepResults();
  return saveDream(request, prepared, opening, rows, { outcome, receipts });
}
