import { unique } from "@/lib/collections";
import { fileNameOf, folderOf } from "@/lib/memory/paths";
import {
  bringsFiles,
  departuresFrom,
  fateOf,
  formerPaths,
  isRewrittenSince,
  namesakesAddedWith,
  type PathFate,
} from "@/lib/repo/moves";
import { isCopyOfNotes } from "@/lib/repo/note-copies";
import type { Project } from "@/lib/repo/project";
import type { CommitChange, Repo } from "@/lib/repo/repo";
import { sourceAt } from "@/lib/repo/source-file";
import { isProgramText } from "@/lib/repo/syntax";
import { foldersAbove, isIgnored, isOutOfSight, presentPaths, withoutSuffix } from "@/lib/repo/tree";
import { escapeForPattern } from "@/lib/text/format";
import { ambiguous, type Changed, NEVER_HERE, OUT_OF_SIGHT, type Resolution, type Resolver } from "./reference";
import { findPaths, type PathReference, respell } from "./written-paths";

const MOST_FILES_SHOWN = 4;
const MOST_FILES_SEARCHED = 100;
const MOST_NAMESAKES = 20;

function fitting({ isFolder }: PathReference, paths: string[]): string[] {
  return isFolder ? paths.filter((path) => path.endsWith("/")) : paths;
}

/** Of the places with that ending, the one nearest the root. An ignored file counts only by its whole path. */
function placeOf(reference: PathReference, project: Project): string | undefined {
  const places = fitting(reference, presentPaths(project)(reference.path)).sort((a, b) => a.length - b.length);
  const place = places.find((path) => path === reference.path || !isCopyOfNotes(path, project));
  return place ?? (reference.isSure && project.has(reference.path) ? reference.path : undefined);
}

/** `isDelimited`: it must be a whole string, or whole parts of a path. */
function isNamedByCode(name: string, isDelimited: boolean, project: Project, repo: Repo): boolean {
  const [holders = [], ...others] = (name.match(/\w+(?:-\w+)*/g) ?? []).map(repo.filesWith);
  const alsoHolding = others.map((paths) => new Set(paths));
  const edge = isDelimited ? String.raw`["'\x60/\\]` : "";
  const written = new RegExp(edge + escapeForPattern(name) + edge);
  return holders
    .filter((path) => alsoHolding.every((paths) => paths.has(path)))
    .slice(0, MOST_FILES_SEARCHED)
    .some((path) => {
      const file = sourceAt(project, path);
      return file.text.includes(name) && written.test(file.code);
    });
}

/** The program may make a file that was once committed too. A whole path counts only as a string of the code. */
function mayBeMade(
  { path }: PathReference,
  { now }: PathFate,
  isExact: boolean,
  project: Project,
  repo: Repo,
): boolean {
  if (!now && !isExact) return isNamedByCode(fileNameOf(path), false, project, repo);
  if (now && !now.endsWith("/") && isProgramText(now)) return false;
  // An import may spell a folder's new place with an alias, in which its old name stands.
  const isAliased = now?.endsWith("/") && lastNameOf(now) === lastNameOf(path);
  const ending = now && !now.endsWith("/") ? path.split("/").slice(-2).join("/") : path;
  return !isAliased && !now?.endsWith(ending) && isNamedByCode(ending, true, project, repo);
}

/** The move of the folder that took a path along, if the project no longer has that folder. */
function gistOf(old: string, now: string, project: Project, repo: Repo): string | undefined {
  const moved = foldersAbove(old.replace(/\/$/, "")).filter(
    (above) => !project.has(above) && now.endsWith(old.slice(above.length)),
  );
  const sizeOf = (folder: string = ""): number => departuresFrom(repo, `${folder}/`).length;
  const folder = moved.find((each) => sizeOf(each) === sizeOf(moved.at(-1)));
  return folder && `moved \`${folder}/\` to \`${now.slice(0, folder.length - old.length)}/\``;
}

function effectOf(old: string, { departures: [{ to }], now, isSplit }: PathFate): string {
  if (isSplit) return `broke up \`${old}\``;
  if (old.endsWith("/") || to === now) return now ? `moved \`${old}\` to \`${now}\`` : `deleted \`${old}\``;
  return `${to ? "moved" : "replaced"} \`${old}\`, which ${now ? `is now \`${now}\`` : "was later deleted"}`;
}

function lastNameOf(path: string): string {
  return fileNameOf(path.replace(/\/$/, ""));
}

function changeOf(reference: PathReference, old: string, fate: PathFate, project: Project, repo: Repo): Changed {
  const { departures, now } = fate;
  const files = departures.slice(0, MOST_FILES_SHOWN).map(({ from, to }) => ({ from, to }));
  const change: Changed = {
    is: "changed",
    by: departures[0].commit,
    effect: effectOf(old, fate),
    shown: { lines: [], files },
  };
  if (!now) {
    const parent = folderOf(old.replace(/\/$/, ""));
    const isPlainRemoval = !fate.isSplit && !bringsFiles(change.by, repo) && (parent === "" || project.has(parent));
    return { ...change, isPlainRemoval };
  }
  const additions = old.endsWith("/") ? [] : namesakesAddedWith(departures[0], repo);
  const name = fileNameOf(now);
  const isRelocated = now.endsWith("/") === old.endsWith("/") && lastNameOf(now) === lastNameOf(old);
  // Git calls the largest part of a split the renamed file, and the sentence may be about another.
  if (!isRelocated && departures[0].to !== null && additions.length > 0)
    return { ...change, effect: `split \`${old}\` into \`${now}\` and others`, now: { path: now } };
  const staysBare =
    reference.path === fileNameOf(old) &&
    old.includes("/") &&
    !reference.isRelative &&
    presentPaths(project)(name).length === 1;
  return {
    ...change,
    gist: gistOf(old, now, project, repo),
    successor: staysBare ? name : respell(reference, old, now),
    isRelocated,
    isRewritten:
      !old.endsWith("/") &&
      (departures[0].to === null || withoutSuffix(name) !== withoutSuffix(fileNameOf(old))) &&
      isRewrittenSince(departures[0], project.read(now) ?? "", repo),
    now: { path: now },
  };
}

/** The paths that it may once have meant: the one at the root, then the last to go. A whole path from the root means only itself. */
function formerPlacesOf(reference: PathReference, project: Project, repo: Repo): { paths: string[]; isExact: boolean } {
  const all = fitting(reference, formerPaths(repo)(reference.path)).filter((path) => !isCopyOfNotes(path, project));
  const exact = all.filter((path) => path.replace(/\/$/, "") === reference.path);
  const isExact = exact.length > 0 && reference.path.includes("/");
  const lastOf = (path: string): string => departuresFrom(repo, path)[0]?.commit.time ?? "";
  const others = isExact ? [] : all.sort((a, b) => lastOf(b).localeCompare(lastOf(a)));
  return { paths: unique([...exact, ...others]).slice(0, MOST_NAMESAKES), isExact };
}

function resolve(reference: PathReference, project: Project, repo: Repo): Resolution {
  const place = placeOf(reference, project);
  if (place) return { is: "holds", at: { path: place, line: place.endsWith("/") ? undefined : reference.line } };
  const { paths, isExact } = formerPlacesOf(reference, project, repo);
  const [old] = paths;
  if (old === undefined) return NEVER_HERE;
  if (paths.some((path) => project.has(path) || isIgnored(project, path)))
    return ambiguous("Git no longer tracks it, so each machine may have its own.");
  if (paths.some((path) => isOutOfSight(path, project))) return OUT_OF_SIGHT;

  const fates = paths.map((path) => fateOf(path, project, repo));
  const [fate] = fates;
  if (!fate || unique(fates.map((each) => each?.now)).length > 1) return ambiguous("Several files once had this name.");
  if (!fate.now && !reference.path.includes("/") && !reference.standsAlone)
    return ambiguous("The project once had a file of this name, but a name in passing may be another's.");
  if (fate.mayBeEmpty) return ambiguous("Files come and go in such a folder, and git keeps no empty one.");
  if (mayBeMade(reference, fate, isExact, project, repo))
    return ambiguous("The code still names it, so it may be made when the project runs.");
  return { ...changeOf(reference, old, fate, project, repo), isExact };
}

/** A deleted file is compared with any that has its name today, and a renamed one with what it has become. */
function needs(reference: PathReference, project: Project, repo: Repo): CommitChange[] {
  const former = reference.isFolder ? [] : formerPaths(repo)(reference.path).filter((path) => !path.endsWith("/"));
  if (former.length === 0 || placeOf(reference, project)) return [];
  const isCompared = ({ from, to }: CommitChange): boolean =>
    to === null
      ? presentPaths(project)(fileNameOf(from ?? "")).length > 0
      : withoutSuffix(fileNameOf(to)) !== withoutSuffix(fileNameOf(from ?? ""));
  return former.flatMap((path) => departuresFrom(repo, path)).filter(isCompared);
}

export const PATHS: Resolver<PathReference> = {
  type: "path",
  watch: ({ path }) => [withoutSuffix(fileNameOf(path))],
  find: findPaths,
  needs,
  mayHaveChanged: (reference, project, repo) =>
    formerPaths(repo)(reference.path).length > 0 && !placeOf(reference, project),
  resolve,
};
