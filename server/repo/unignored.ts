import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import { perText, unique } from "@/lib/collections";
import { isLink, isWithin, realPath, statOf } from "../storage/disk";
import { runGit } from "./git";

function isInRepository(folder: string): boolean {
  return statOf(join(folder, ".git")) !== undefined || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** Null unless git answers without a word of warning: it only warns of an ignore file that it cannot read. */
function askGit(root: string, paths: string[], options: string[] = []): Set<string> | null {
  // Without the index, a file that was tracked before a rule named it counts too.
  const input = paths.map((path) => `./${path}\0`).join("");
  const result = runGit(root, [...options, "check-ignore", "--no-index", "--stdin", "-z"], input);
  // With nothing to list, it fails in silence.
  if ("failure" in result) return result.status === 1 && result.failure === "" ? new Set() : null;
  return result.warning
    ? null
    : new Set(
        result.output
          .toString()
          .split("\0")
          .map((path) => path.slice("./".length)),
      );
}

/** A folder that is no repository may still have ignore files, and the user's global one holds. An empty one is lent. */
function ignoredAmong(root: string, paths: string[]): Set<string> | null {
  if (isInRepository(root)) return askGit(root, paths);
  const lent = mkdtempSync(join(tmpdir(), "dreamproof-git-"));
  try {
    runGit(lent, ["init", "--bare", "--template="]);
    return askGit(root, paths, ["--git-dir", lent, "--work-tree", root]);
  } finally {
    rmSync(lent, { recursive: true, force: true });
  }
}

/** The paths that git is known not to ignore, and none if it cannot tell. A link counts only if its target does too. */
export function unignoredAmong(folder: string, paths: string[]): string[] {
  const root = realPath(folder);
  const realFolder = perText(realPath);
  const inside = paths.flatMap((path) => {
    const full = join(root, path);
    // Git refuses a path that leads through a link.
    const placed = join(realFolder(dirname(full)), basename(full));
    const spellings = isLink(placed) ? [placed, realPath(placed)] : [placed];
    return spellings.every((each) => isWithin(root, each) && each !== root)
      ? [{ path, spellings: spellings.map((each) => relative(root, each).replaceAll(sep, "/")) }]
      : [];
  });
  const ignored = inside.length > 0 && ignoredAmong(root, unique(inside.flatMap(({ spellings }) => spellings)));
  return ignored
    ? inside.filter(({ spellings }) => !spellings.some((each) => ignored.has(each))).map(({ path }) => path)
    : [];
}
