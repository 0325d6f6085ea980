import { dirname, join, resolve } from "node:path";
import { once, perText } from "@/lib/collections";
import type { Project } from "@/lib/repo/project";
import { optimise } from "../jobs/optimise";
import { entriesOf, isFolder, isLink, isWithin, realPath, statOf, textAt } from "../storage/disk";
import type { Workspace } from "../storage/workspace";
import { LARGEST_SOURCE } from "./blobs";
import { trackedFiles } from "./git";
import { openRepo } from "./open-repo";
import { unignoredAmong } from "./unignored";

/** Without git, the folder may be a whole home folder, so only its top is looked at. */
const DEPTH_WITHOUT_GIT = 2;

function walk(root: string, folder: string, depth: number): string[] {
  return entriesOf(join(root, folder)).flatMap((entry) => {
    if (!entry.isDirectory()) return [folder + entry.name];
    return depth > 0 && !/^(?:\.|node_modules$)/.test(entry.name)
      ? walk(root, `${folder}${entry.name}/`, depth - 1)
      : [];
  });
}

function listPaths(root: string): string[] {
  return trackedFiles(root) ?? walk(root, "", DEPTH_WITHOUT_GIT);
}

/** Reads files and asks git, and only when a check needs it. Runs none of the project's code, and writes nothing. */
export function openProject(root: string | null): Project | null {
  if (root === null || !isFolder(root)) return null;

  const has = (path: string): boolean =>
    isWithin(root, resolve(root, path)) && statOf(resolve(root, path)) !== undefined;
  const paths = once(() => listPaths(root));
  const isOwnFolder = perText((folder) => isWithin(root, realPath(folder)));
  const load = (path: string): string | null => {
    const full = resolve(root, path);
    const isOwn = isLink(full) ? isWithin(root, realPath(full)) : isOwnFolder(dirname(full));
    const stats = isOwn ? statOf(full) : undefined;
    return stats?.isFile() && stats.size <= LARGEST_SOURCE ? textAt(full) : null;
  };
  return {
    get paths() {
      return paths();
    },
    has,
    unignored: (some) => unignoredAmong(root, some),
    read: perText(load),
    repo: null,
    warnings: [],
  };
}

/** Gives the project at `root` its history, which takes a while to index the first time. */
export async function withRepo(
  workspace: Workspace,
  project: Project | null,
  root: string | null,
): Promise<Project | null> {
  if (!project || root === null || !isFolder(root)) return project;
  // Indexing is a few tight loops, unlike the checks that follow.
  optimise("early");
  const { repo, warning } = await openRepo(workspace, root);
  optimise("late");
  return Object.assign(project, { repo, warnings: warning ? [warning] : [] });
}
