import type { Store } from "@/lib/contract";
import { isFolder, isWithin, realPath } from "../disk";
import { isAdded } from "../stores/setup";
import type { Workspace } from "../workspace";
import { isOfNotes, latestBackup, recordedStoreIds } from "./backups";

/** Claude Code's stores whose whole folder has been deleted. They stay listed, as History is the way to get them back. */
export function vanishedStores(workspace: Workspace): Store[] {
  return recordedStoreIds(workspace)
    .flatMap((id) => latestBackup(workspace, id, isOfNotes)?.store ?? [])
    .filter(
      ({ memoryDir, kind }) =>
        !isFolder(memoryDir) &&
        !isAdded(kind) &&
        (kind !== "project" || isWithin(realPath(workspace.claudeDir), memoryDir)),
    );
}
