import { basename, join } from "node:path";
import type { Store } from "@/lib/contract";
import { isFolder, isWithin, realPath, subfoldersOf } from "../disk";
import { isAdded } from "../stores/setup";
import type { Workspace } from "../workspace";
import { latestBackup } from "./backups";

/** Claude Code's stores whose whole folder has been deleted. They stay listed, as History is the way to get them back. */
export function vanishedStores(workspace: Workspace): Store[] {
  return subfoldersOf(join(workspace.dataDir, "stores"))
    .flatMap((folder) => latestBackup(workspace, basename(folder))?.store ?? [])
    .filter(
      ({ memoryDir, kind }) =>
        !isFolder(memoryDir) &&
        !isAdded(kind) &&
        (kind !== "project" || isWithin(realPath(workspace.claudeDir), memoryDir)),
    );
}
