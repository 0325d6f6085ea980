import type { Estimate, JobState, SyncState } from "@/lib/api/views";
import type { Store } from "@/lib/contract";
import { describeFailure } from "@/lib/failure";
import { latestDream } from "../dream/saved";
import { dream } from "../dream/start";
import { runJob } from "../jobs/run-job";
import { chooseModel } from "../model/choice";
import type { Workspace } from "../workspace";

const SYNC_INTERVAL_MS = 15_000;

/** The jobs that the dashboard runs for one workspace. Pages ask how they stand. */
export type Background = {
  workspace: Workspace;
  sync: () => SyncState;
  jobOf: (store: Store) => JobState;
  startDream: (store: Store, usesModel: boolean) => JobState;
  estimate: (store: Store) => Promise<Estimate>;
  cancelDream: (store: Store) => JobState;
};

function hasModelRows(workspace: Workspace, store: Store): boolean {
  const { notesRead = 0, notesReused = 0 } = latestDream(workspace, store.id)?.model ?? {};
  return notesRead + notesReused > 0;
}

/** `home` is the workspace whose Settings choose the model. The sample has none of its own. */
export function createBackground(workspace: Workspace, home: Workspace = workspace): Background {
  const dreams = new Map<string, { state: JobState; controller: AbortController }>();
  const sync: SyncState = { progress: null, result: null, error: null };
  let nextSync = 0;

  const jobOf = (store: Store): JobState => {
    const state = dreams.get(store.id)?.state ?? { status: "idle" };
    // A dream that waits for the running sync is as far as that sync is.
    const isWaiting =
      state.status === "running" && state.progress.phase === "gather" && sync.progress?.fraction !== undefined;
    return isWaiting && sync.progress ? { status: "running", progress: sync.progress } : state;
  };

  return {
    workspace,
    jobOf,
    sync: () => {
      if (sync.progress || Date.now() < nextSync) return sync;
      sync.progress = { phase: "gather", detail: "Looking for new conversations" };
      runJob({ name: "sync", workspace }, { onProgress: (progress) => Object.assign(sync, { progress }) })
        .then((result) => Object.assign(sync, { result, error: null }))
        .catch((error: unknown) => Object.assign(sync, { error: describeFailure(error) }))
        .finally(() => {
          sync.progress = null;
          nextSync = Date.now() + SYNC_INTERVAL_MS;
        });
      return sync;
    },
    estimate: (store) => runJob({ name: "estimate", workspace, home, store, choice: chooseModel(home) }),
    startDream: (store, usesModel) => {
      if (jobOf(store).status === "running") return jobOf(store);
      // Dreaming again must not wipe rows that were paid for.
      const choice =
        usesModel || hasModelRows(workspace, store) ? { ...chooseModel(home), isOffline: !usesModel } : undefined;
      const job = {
        state: { status: "running", progress: { phase: "orient", detail: "Starting" } } as JobState,
        controller: new AbortController(),
      };
      const become = (state: JobState): void => {
        job.state = state;
      };
      dreams.set(store.id, job);
      dream(
        { workspace, home, store, choice },
        { signal: job.controller.signal, onProgress: (progress) => become({ status: "running", progress }) },
      )
        .then(() => become({ status: "idle" }))
        .catch((error: unknown) =>
          become(
            job.controller.signal.aborted ? { status: "idle" } : { status: "failed", error: describeFailure(error) },
          ),
        );
      return job.state;
    },
    cancelDream: (store) => {
      dreams.get(store.id)?.controller.abort();
      return jobOf(store);
    },
  };
}
