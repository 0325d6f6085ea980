import { DREAM_JOB, ESTIMATE_JOB, RECEIPT_JOB } from "../dream/jobs";
import { AUDIT_JOB, COMPARE_JOB } from "../features/compare/jobs";
import { RECALL_ESTIMATE_JOB, RECALL_JOB } from "../features/recall/jobs";
import { EVIDENCE_JOB } from "../features/skill/jobs";
import { handle, serveJob } from "../jobs/serve-job";
import type { Workspace } from "../storage/workspace";
import { recallResultsOf } from "../stores/kept-results";
import { SEARCH_JOB, SYNC_JOB } from "../transcripts/jobs";
import { learnSecrets } from "../transcripts/known-secrets";
import type { Scope } from "../transcripts/ownership";
import { syncTranscripts } from "../transcripts/sync";
import { searchToolOutput } from "../transcripts/tool-output";
import { MARK_JOB } from "./jobs";

// The worker thread's entry point. The checks and their cue words take a while to load, and a sync needs none of them.

void serveJob(
  [
    handle(SYNC_JOB, ({ workspace }, report) => syncTranscripts(workspace, report)),
    handle(SEARCH_JOB, ({ scope, query, options }, report) => searchToolOutput(scope, query, options, report)),
    handle(DREAM_JOB, async (request, report) => {
      if (request.store.kind === "instructions")
        return (await import("../features/patterns/run")).runPatterns(request, report);
      return (await import("./dream-job")).dreamStore(request, report);
    }),
    handle(ESTIMATE_JOB, async (request, report) => {
      if (request.store.kind === "instructions")
        return (await import("../features/patterns/run")).estimatePatterns(request, report);
      const { stepsFor } = await import("./dream-steps");
      return (await import("../dream/run")).estimateDream(request, report, stepsFor(request));
    }),
    handle(EVIDENCE_JOB, async (request, report) => {
      const { stepsFor } = await import("./dream-steps");
      return (await import("../features/skill/evidence")).gatherEvidence(request, report, stepsFor(request));
    }),
    handle(RECEIPT_JOB, async (job) => (await import("../dream/receipt-references")).completeReceipt(job)),
    handle(MARK_JOB, async (request) => (await import("./mark-store")).markStore(request)),
    handle(COMPARE_JOB, async (job) => (await import("../features/compare/run")).runComparison(job)),
    handle(AUDIT_JOB, async (job) => (await import("../features/compare/run")).runAudit(job)),
    handle(RECALL_JOB, async (job, report) => (await import("../features/recall/run")).runRecall(job, report)),
    handle(RECALL_ESTIMATE_JOB, async (job) => {
      const { setUp } = await import("../features/recall/setup");
      return (await import("../features/recall/estimate")).estimateRecall(setUp(job), job.choice);
    }),
  ],
  (input) => {
    const { scope, workspace = scope?.workspace } = input as { workspace?: Workspace; scope?: Scope };
    if (!workspace) return;
    learnSecrets(workspace);
    recallResultsOf(workspace);
  },
);
