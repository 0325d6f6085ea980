import type { Wording } from "@/lib/claims/wording";
import { routeName } from "@/lib/repo/definitions/source";
import { looseName } from "@/lib/repo/find-definitions";
import type { Project } from "@/lib/repo/project";
import type { Repo } from "@/lib/repo/repo";
import { type PlacedDefinition, sourceAt } from "@/lib/repo/source-file";
import { isTestFile } from "@/lib/repo/syntax";
import { presentPaths } from "@/lib/repo/tree";
import { matchesOf } from "@/lib/text/matches";
import { type Found, NEVER_HERE, type Resolution, type Resolver } from "./reference";
import { lastChangesTo, removalOf } from "./removal";

/** `endings` has the route, and then what is left of it under a prefix that is mounted elsewhere. */
type RouteReference = Found & { endings: string[]; lastWord: string };

const SEGMENT = String.raw`(?:[\w-]{1,60}|[:{<][\w:]{1,40}[}>]?)`;
const ROUTE = new RegExp(
  String.raw`/(?<=(?:\x60|\b(?:GET|POST|PUT|PATCH|DELETE) )/)${SEGMENT}(?:/${SEGMENT}){0,8}(?=/?[\x60?\s,)])`,
  "g",
);
const MOST_FILES = 60;

function find({ text }: Wording): RouteReference[] {
  return matchesOf(text, ROUTE).flatMap(({ index, 0: written }) => {
    const segments = routeName(written).split("/").slice(1);
    const words = (from: number): string[] => segments.slice(from).filter((segment) => segment !== ":");
    const endings = segments.flatMap((_, at) => (words(at).length >= 2 ? `/${segments.slice(at).join("/")}` : []));
    const lastWord = words(0).at(-1) ?? "";
    return endings.length > 0
      ? [{ start: index, end: index + written.length, key: written, isSure: false, endings, lastWord }]
      : [];
  });
}

function isRoute({ kind, file }: PlacedDefinition): boolean {
  return kind === "route" && !isTestFile(file.path);
}

function placeOf({ endings }: RouteReference, project: Project, repo: Repo): string | undefined {
  return endings.flatMap((ending) => [
    ...repo.filesDefining(looseName(ending)),
    ...presentPaths(project)(ending.slice(1)),
  ])[0];
}

/** A route may be put together from parts, so it is gone only once no code has its last part in a path or a string. */
function isStillNamed({ lastWord }: RouteReference, project: Project, repo: Repo): boolean {
  const paths = repo.filesWith(lastWord).filter((path) => !isTestFile(path));
  const asPart = new RegExp(`[/"']${lastWord}[/"'\`?]`);
  return paths.length > MOST_FILES || paths.some((path) => asPart.test(sourceAt(project, path).code));
}

function resolve(reference: RouteReference, project: Project, repo: Repo): Resolution {
  const path = placeOf(reference, project, repo);
  if (path) return { is: "holds", at: { path } };
  const search = { counts: isRoute, placeOf: () => undefined };
  const removal = reference.endings.map((ending) => removalOf(ending, search, repo)).find(Boolean);
  return removal && !isStillNamed(reference, project, repo)
    ? { ...removal, effect: `removed the route \`${reference.key}\`` }
    : NEVER_HERE;
}

export const ROUTES: Resolver<RouteReference> = {
  type: "name",
  watch: ({ lastWord }) => [lastWord],
  find,
  needs: (reference, project, repo) =>
    placeOf(reference, project, repo) ? [] : reference.endings.flatMap((ending) => lastChangesTo(ending, repo)),
  resolve,
};
