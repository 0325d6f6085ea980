const CLIENT_INDEX = "MEMORY.md";

/** MEMORY.md, or else a vault's index.md. The file may not exist yet. */
export function findIndexPath(paths: string[]): string {
  const named = (name: string): string | undefined => paths.find((path) => path.toLowerCase() === name);
  return paths.includes(CLIENT_INDEX) ? CLIENT_INDEX : (named("memory.md") ?? named("index.md") ?? CLIENT_INDEX);
}

/** Claude Code loads, and cuts, only an index of its own name. */
export function isClientIndex(indexPath: string): boolean {
  return indexPath.toLowerCase() === CLIENT_INDEX.toLowerCase();
}
