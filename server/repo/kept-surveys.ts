import { hash } from "node:crypto";
import { join } from "node:path";
import { perText } from "@/lib/collections";
import type { Store } from "@/lib/contract/shapes";
import type { Project } from "@/lib/repo/project";
import type { Repo } from "@/lib/repo/repo";
import { syntaxOf } from "@/lib/repo/syntax";
import type { KeptSurveys, Survey } from "@/lib/resolve/survey";
import { hashOfBuild } from "../storage/build";
import { statOf } from "../storage/disk";
import type { Workspace } from "../storage/workspace";
import { git, PLAIN_DIFF } from "./git";
import { indexCache } from "./index-cache";
import { hashOf, hashWords } from "./postings";

/** `survey` is JSON, which is read only if it is used. `files` has the stamp of each. */
type Entry = { survey: string; words: Int32Array; files: [string, string][] };

type Cache = { build: string | null; head: string; commits: number; paths: Int32Array; entries: Map<string, Entry> };

/** After more commits than this, little would be left to keep. */
const MOST_COMMITS = 200;
const MOST_CHANGES = 2000;
const SHORT_ID = /\b[\da-f]{7}(?=[\da-f]{33})/g;

/** The words of what the commits since the last dream added, removed or moved. Null if anything may have changed. */
function touchedSince(cache: Cache, root: string, repo: Repo): Set<number> | null {
  if (cache.head === repo.head) return cache.commits === repo.commits.length ? new Set() : null;
  const added = repo.commits.length - cache.commits;
  if (added <= 0 || added > MOST_COMMITS || !repo.commits.some(({ id }) => id === cache.head)) return null;
  const ids = new Set(git(root, "rev-list", `${cache.head}..${repo.head}`, "--")?.match(/\w+/g));
  const commits = repo.commits.filter(({ id }) => ids.has(id));
  const changes = repo.changes.filter(({ commit }) => ids.has(commit.id));
  if (
    commits.length !== added ||
    changes.length > MOST_CHANGES ||
    changes.some(({ to, from }) => (to ?? from)?.endsWith(".gitignore"))
  )
    return null;

  const options = ["--patch", "--unified=0", "--format=", "--src-prefix=a/", "--dst-prefix=b/", ...PLAIN_DIFF];
  const log = changes.length === 0 ? "" : git(root, "log", ...options, `${cache.head}..${repo.head}`, "--");
  if (log === null) return null;
  const lines = log
    .split(/^diff --git /m)
    .filter((patch) => syntaxOf(/ "?b\/(.*?)"?\n/.exec(patch)?.[1] ?? "") !== null)
    .flatMap((patch) => patch.slice(patch.indexOf("\n@@")).match(/^[-+].*/gm) ?? []);
  const moved = changes.filter(({ from, to }) => from !== to).flatMap(({ from, to }) => [from, to]);
  const named = commits.flatMap(({ id, reverts, subject }) => [
    ...(subject.match(/\d+/g) ?? []),
    ...(`${id} ${reverts}`.match(SHORT_ID) ?? []),
  ]);
  return new Set(hashWords([...lines, ...moved, ...named].join("\n")));
}

/** The index knows a name by its runs of letters and digits, and a line that holds the name holds the longest of them. */
function hashOfLongestRun(word: string): number {
  return hashOf((word.match(/\w+/g) ?? [""]).reduce((longest, run) => (run.length > longest.length ? run : longest)));
}

/** Spares a dream the look-ups of each note that no commit since the last has touched. `save` keeps them for the next. */
export function openKeptSurveys(
  workspace: Workspace,
  { id: storeId, projectDir: root }: Store,
  project: Project | null,
): (KeptSurveys & { save: () => void }) | undefined {
  const repo = project?.repo;
  if (!repo || !root) return undefined;
  const file = indexCache<Cache>(workspace, `${storeId} ${root}`, "references");
  const [build, earlier, paths] = [hashOfBuild(), file.read(), Int32Array.from(project.paths, hashOf)];
  const touched = earlier && earlier.build === build ? touchedSince(earlier, root, repo) : null;
  const knownPaths = new Set(earlier?.paths);
  const newPaths = touched ? project.paths.filter((_, at) => !knownPaths.has(paths[at] ?? 0)) : [];
  for (const word of hashWords(newPaths.join("\n"))) touched?.add(word);
  // A name with no Latin letter in it has no run, and so counts as touched by any commit.
  if (touched?.size) touched.add(hashOf(""));

  const entries = new Map<string, Entry>();
  let hasNews = earlier?.head !== repo.head || newPaths.length > 0;
  const stampOf = perText((path) => {
    const stats = statOf(join(root, path));
    return stats?.isFile() ? `${stats.size} ${stats.ctimeMs}` : String(stats !== undefined);
  });
  const commitAt = perText((id) => repo.commits.find((commit) => commit.id === id));
  return {
    recall: (text) => {
      const key = hash("sha1", text, "base64");
      const entry = earlier?.entries.get(key);
      if (!entry || !touched || entry.words.some((word) => touched.has(word))) return undefined;
      if (entry.files.some(([path, stamp]) => stampOf(path) !== stamp)) return undefined;
      entries.set(key, entry);
      const survey: Survey = JSON.parse(entry.survey);
      // A commit may have reached the main branch since.
      for (const { resolution } of survey.references)
        if (resolution.is === "changed") resolution.by = commitAt(resolution.by.id) ?? resolution.by;
      return survey;
    },
    keep: (text, survey, { words, files }) => {
      hasNews = true;
      entries.set(hash("sha1", text, "base64"), {
        survey: JSON.stringify(survey),
        words: Int32Array.from(new Set(words.map(hashOfLongestRun))),
        files: (files.length > 0 ? [...files, ".gitignore"] : []).map((path) => [path, stampOf(path)]),
      });
    },
    save: () => {
      if (hasNews) file.write({ build, head: repo.head, commits: repo.commits.length, paths, entries });
    },
  };
}
