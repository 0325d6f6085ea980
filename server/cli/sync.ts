import type { SyncResult } from "@/lib/contract";
import { runJob } from "../jobs/run-job";
import type { Workspace } from "../workspace";
import { withProgress } from "./output";

export function sync(workspace: Workspace): Promise<SyncResult> {
  return withProgress((options) => runJob({ name: "sync", workspace }, options));
}
