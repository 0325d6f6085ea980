import { resolve } from "node:path";
import { groupBy, once, perText } from "@/lib/collections";
import type { Commit, CommitChange, Repo } from "@/lib/repo/repo";
import { maskSecrets } from "@/lib/text/secrets";
import { textAt } from "../storage/disk";
import type { Workspace } from "../storage/workspace";
import { git, linesOf, PLAIN_DIFF, runGit } from "./git";
import { type HistoryEnding, type HistoryIndex, indexHistory } from "./history-index";
import { indexCache } from "./index-cache";
import { commitOf } from "./log";
import { holdersOf } from "./postings";
import { indexTree, MOST_CODE, TOO_LARGE } from "./tree-index";
import { versionsIn } from "./versions";

const HISTORY_TIME_LIMIT_MS = 60_000;
const MOST_LOOKED_UP = 1000;
const MAIN_BRANCHES = ["main", "master", "trunk", "develop", "dev"];

const UNCHECKED = "so no note was held against the code's history";
const MISSED = "so older changes to what the notes cite were missed";

function isPartialClone(root: string): boolean {
  return git(root, "config", "--get-regexp", String.raw`^remote\..*\.promisor$|^extensions\.partialclone$`) !== null;
}

function whyClosed(root: string, failure: string): string {
  if (failure === TOO_LARGE) return `The project has over ${MOST_CODE / 2 ** 20} MB of code, ${UNCHECKED}.`;
  if (failure === "ENOENT") return `Git is not installed, ${UNCHECKED}.`;
  if (failure === "ETIMEDOUT") return `Git did not answer in time, ${UNCHECKED}.`;
  if (/dubious ownership|unsafe repository/.test(failure))
    return `Git refuses the project, as another user owns it, ${UNCHECKED}. If you trust it, add it to git's safe.directory.`;
  if (/not a git repository/i.test(failure)) return `The project is not a git repository, ${UNCHECKED}.`;
  if (/unknown revision/.test(failure)) return `The project has no commit yet, ${UNCHECKED}.`;
  return isPartialClone(root)
    ? `The project is a partial clone that lacks some of its files, ${UNCHECKED}. Clone it without --filter.`
    : `Git cannot read the project, ${UNCHECKED}. Try "git fsck" in it.`;
}

function whyCutShort(root: string, outcome: HistoryEnding, isShallow: boolean): string | null {
  if (outcome === "timed-out") return `Reading the history timed out, ${MISSED}. The next dream goes on from there.`;
  if (outcome === "too-long") return `The history has more than two million file changes, ${MISSED}.`;
  if (outcome === "whole")
    return isShallow ? `The project is a shallow clone, ${MISSED}. Run "git fetch --unshallow".` : null;
  return isPartialClone(root)
    ? `The project is a partial clone that lacks old versions of its files, ${MISSED}. Clone it without --filter.`
    : `Git broke off in the history, ${MISSED}. Try "git fsck" in the project.`;
}

/** The commits that only the checked-out branch has. None, if there is no branch that looks like the main one. */
function commitsOnBranch(root: string, head: string): Set<string> {
  const patterns = MAIN_BRANCHES.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/*/${name}`]);
  const mains = linesOf(git(root, "for-each-ref", "--format=%(objectname)", ...patterns, "refs/remotes/*/HEAD"));
  if (mains.length === 0 || mains.includes(head)) return new Set();
  return new Set(linesOf(git(root, "rev-list", head, "--not", ...mains, "--")));
}

/** The part of the index that the head descends from. */
function historyOf(
  root: string,
  ids: string[],
  index: HistoryIndex,
): Pick<Repo, "commits" | "changes" | "changesTo" | "lookUp"> {
  const entries = new Map(index.commits.map((entry) => [entry.commit.id, entry]));
  const onBranch = commitsOnBranch(root, ids[0] ?? "");
  const commits: Commit[] = [];
  const changes: CommitChange[] = [];
  const places = new Int32Array(index.from.length).fill(-1);
  for (const { commit, start, end } of ids.flatMap((id) => entries.get(id) ?? [])) {
    commits.push(Object.assign(commit, { isOnBranch: onBranch.has(commit.id) }));
    for (let id = start; id < end; id++)
      places[id] = changes.push({ commit, from: index.from[id] ?? null, to: index.to[id] ?? null }) - 1;
  }
  const changesTo = (key: string): CommitChange[] =>
    holdersOf(index.touched, key, places)
      .sort((a, b) => a - b)
      .flatMap((place) => changes[place] ?? []);
  const byCommit = once(() => groupBy(changes, ({ commit }) => commit));
  const lookUp = perText((id) => {
    const commit = entries.get(id)?.commit;
    const own = commit && byCommit().get(commit);
    return commit && own ? { commit, changes: own } : readCommit(root, id);
  }, MOST_LOOKED_UP);
  return { commits, changes, changesTo, lookUp };
}

/** For a commit that the head does not descend from. */
function readCommit(root: string, id: string): ReturnType<Repo["lookUp"]> {
  const options = ["--name-status", "-z", ...PLAIN_DIFF, "--format=%H %ct %s"];
  const shown = /^[\da-f]{7,64}$/.test(id) ? git(root, "show", ...options, `${id}^{commit}`, "--") : null;
  if (!shown) return null;
  const commit = commitOf(shown.split("\0", 1)[0] ?? "");
  const entries = shown.matchAll(/\0\n?(?:R\d+\0([^\0]+)|([ADMT]))\0([^\0]+)/g);
  const changes = [...entries].map(([, renamed, status, path = ""]) => ({
    commit,
    from: status === "A" ? null : (renamed ?? path),
    to: status === "D" ? null : path,
  }));
  return { commit, changes };
}

/** Brings the indexes of a project's code and history up to its checked-out commit. `warning` says what git could not tell. */
export async function openRepo(
  workspace: Workspace,
  root: string,
  timeLimitMs: number = HISTORY_TIME_LIMIT_MS,
): Promise<{ repo: Repo | null; warning: string | null }> {
  const located = runGit(root, ["rev-parse", "HEAD", "HEAD^{tree}", "--git-path", "shallow"]);
  if ("failure" in located) return { repo: null, warning: whyClosed(root, located.failure) };
  const [head = "", tree = "", shallowFile = ""] = linesOf(located.output.toString());
  const code = indexTree(root, tree, indexCache(workspace, root, "tree"));
  if ("failure" in code) return { repo: null, warning: whyClosed(root, code.failure) };
  const boundary = textAt(resolve(root, shallowFile)) ?? "";
  const history = await indexHistory(root, { head, boundary, timeLimitMs }, indexCache(workspace, root, "history"));
  if ("failure" in history) return { repo: null, warning: whyClosed(root, history.failure) };
  const gap = whyCutShort(root, history.outcome, boundary !== "");
  const paths = code.files.map((file) => file?.path ?? null);
  const repo: Repo = {
    head,
    gap,
    ...historyOf(root, history.ids, history.index),
    filesWith: (word) => holdersOf(code.words, word, paths),
    filesDefining: (key) => holdersOf(code.definitions, key, paths),
    ...versionsIn(root),
    messageOf: ({ id }) => maskSecrets(git(root, "show", "--no-patch", "--no-notes", "--format=%B", id, "--") ?? ""),
  };
  return { repo, warning: gap };
}
