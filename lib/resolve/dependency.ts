import type { Wording } from "@/lib/claims/wording";
import { groupBy, perObject, unique } from "@/lib/collections";
import { fileNameOf } from "@/lib/memory/paths";
import { dependencyForms } from "@/lib/repo/definitions/dependencies";
import { valueKey } from "@/lib/repo/find-definitions";
import { changesByPath } from "@/lib/repo/moves";
import type { Project } from "@/lib/repo/project";
import type { CommitChange, Repo } from "@/lib/repo/repo";
import { allDefinitions, type PlacedDefinition, type SourceFile, sourceAt, sourceOn } from "@/lib/repo/source-file";
import { isTestFile, syntaxOf } from "@/lib/repo/syntax";
import { matchesAtSigns } from "@/lib/text/matches";
import { ambiguous, type Found, locationOf, NEVER_HERE, type Resolution, type Resolver, shownBy } from "./reference";

/** `mark` is the "^" or "~" of a range. */
type DependencyReference = Found & { name: string; version: string; mark: string };

/** A version with "+" or a range after it is a bound, and names none in use. */
const NAMED_VERSION =
  /(?<![\w@./-])([@.]?[A-Za-z][\w./-]{0,120})[`*]{0,3}(@|==|:| \(|:? |\s?\| )[`*]{0,3}([v^~]?)(\d{1,4}(?:\.\d{1,5}){0,3})(?![\d%+a-wyz]|\.\d|-\w|\.x?\+| ?(?:[-–→/]|->) ?v?\d)/y;
const SIGN_OF_VERSION = /\d(?<=([\w@./-]{1,123}[`*@=:\s(|]{1,9}[v^~]?\d))/g;
const MOST_MANIFESTS = 300;
const MOST_CHANGES = 40;

/** One spelling for "Next.js" and `next`, and for ".NET" and `net`. */
function commonName(name: string): string {
  return name.toLowerCase().replace(/^\.|\.js$|(?<=^go)lang$|(?<=^postgres)ql$|(?<=^tailwind)css$/g, "");
}

function pinsIn(file: SourceFile): PlacedDefinition[] {
  return allDefinitions(file).filter(({ kind, value }) => kind === "dependency" && value !== null);
}

const pinsOf: (project: Project) => Map<string, PlacedDefinition[]> = perObject((project) => {
  const manifests = project.paths.filter(
    (path) => dependencyForms(fileNameOf(path)).length > 0 && syntaxOf(path) && !isTestFile(path),
  );
  const pins = manifests.slice(0, MOST_MANIFESTS).flatMap((path) => pinsIn(sourceAt(project, path)));
  return groupBy(pins, ({ name }) => commonName(name));
});

function find({ text }: Wording, project: Project): DependencyReference[] {
  return matchesAtSigns(text, SIGN_OF_VERSION, NAMED_VERSION).flatMap(
    ({ index, 0: whole, 1: written = "", 2: joint, 3: mark = "", 4: version = "" }) => {
      const [name, end] = [commonName(written), index + whole.length];
      // "eslint 9" may go on with "warnings", while "React 18" and "vite@5" name versions.
      const isCount = !version.includes(".") && !mark && joint !== "@" && joint !== ":" && !/^\.?[A-Z]/.test(written);
      if (isCount || !pinsOf(project).has(name)) return [];
      const slot = { start: end - version.length, end };
      return [{ start: index, end, slot, key: `${name} ${mark}${version}`, isSure: false, name, version, mark }];
    },
  );
}

function cutTo(version: string, { value }: PlacedDefinition): string {
  return (value?.match(/^[\d.]*\d/)?.[0] ?? "").split(".").slice(0, version.split(".").length).join(".");
}

/** A range holds for every version that it allows. */
function pins({ version, mark }: DependencyReference, pin: PlacedDefinition): boolean {
  const fixedParts = mark === "~" || (mark === "^" && version.startsWith("0.")) ? 2 : mark === "^" ? 1 : undefined;
  const fixed = version.split(".").slice(0, fixedParts).join(".");
  return cutTo(fixed, pin) === fixed;
}

function minorOf(version: string): string {
  return version.split(".").slice(0, 2).join(".");
}

function changesOf(reference: DependencyReference, project: Project, repo: Repo): CommitChange[] {
  const present = pinsOf(project).get(reference.name) ?? [];
  if (present.some((pin) => pins(reference, pin))) return [];
  // A pom gives the version a line of its own, whose change names no key.
  const poms = unique(present.map(({ file }) => file.path)).filter((path) => fileNameOf(path) === "pom.xml");
  return [
    ...unique(present.map(({ name }) => valueKey(name))).flatMap(repo.changesTo),
    ...poms.flatMap((path) => changesByPath(repo).get(path) ?? []),
  ]
    .filter(({ to }) => to !== null && dependencyForms(fileNameOf(to)).length > 0)
    .slice(0, MOST_CHANGES);
}

function resolve(reference: DependencyReference, project: Project, repo: Repo): Resolution {
  const { name, version } = reference;
  const present = pinsOf(project).get(name) ?? [];
  const holding = present.find((pin) => pins(reference, pin));
  if (holding) return { is: "holds", at: locationOf(holding) };
  const [[now], [successor = "", ...others]] = [present, unique(present.map((pin) => cutTo(version, pin)))];
  if (!now || others.length > 0) return ambiguous("The project has it in several versions.");
  for (const change of changesOf(reference, project, repo)) {
    const [before = [], after = []] = (["before", "after"] as const).map((side) =>
      pinsIn(sourceOn(side, repo, change)).filter((pin) => commonName(pin.name) === name),
    );
    const [was, [became]] = [before.find((pin) => pins(reference, pin)), after];
    if (!was || !became || after.some((pin) => pins(reference, pin))) continue;
    const effect = `took \`${was.name}\` from ${was.value} to ${became.value}${became.value === now.value ? "" : `, and it is now at ${now.value}`}`;
    const isSlight = minorOf(successor) === minorOf(version);
    return {
      is: "changed",
      by: change.commit,
      effect,
      shown: shownBy(was, became),
      successor,
      now: locationOf(now),
      isSlight,
    };
  }
  return NEVER_HERE;
}

export const DEPENDENCIES: Resolver<DependencyReference> = {
  type: "dependency",
  watch: ({ name, version }) => [name, version],
  find,
  needs: changesOf,
  resolve,
};
