import { evidencePages } from "@/lib/features/skill/pages";
import { type DreamRequest, prepareDream } from "../../dream/prepare";
import type { OptionalSteps } from "../../dream/steps";
import type { Report } from "../../jobs/job";

/** The pages of a store's evidence. No dream is saved. */
export async function gatherEvidence(request: DreamRequest, report: Report, steps: OptionalSteps): Promise<string[]> {
  const { reading, input, submissions, evidenceLimits } = await prepareDream(request, report, steps);
  const project = input.project
    ? `The project is in ${request.store.projectDir}.`
    : "There is no project folder to cite.";
  return evidencePages(input, submissions.proposalSet(), [
    project,
    ...evidenceLimits,
    ...reading.problems.slice(0, 10),
  ]);
}
