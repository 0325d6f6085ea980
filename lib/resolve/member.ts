import type { Wording } from "@/lib/claims/wording";
import { fileNameOf } from "@/lib/memory/paths";
import { looseName } from "@/lib/repo/find-definitions";
import { placeOf } from "@/lib/repo/moves";
import type { Project } from "@/lib/repo/project";
import type { CommitChange, Repo } from "@/lib/repo/repo";
import { defines, definitionsOf, type PlacedDefinition, sourceAt, sourceOn } from "@/lib/repo/source-file";
import { presentPaths, withoutSuffix } from "@/lib/repo/tree";
import { matchesOf } from "@/lib/text/matches";
import { type Found, locationOf, NEVER_HERE, type Resolution, type Resolver, shownBy } from "./reference";

/** `isQualified`: written as `file::name`, which says that the file defines it and not merely that it uses it. */
type MemberReference = Found & { name: string; path: string; isQualified: boolean };

const FILE = String.raw`(?<path>[\w./-]{1,200}\.[a-z]{1,6})`;
const NAME = String.raw`(?<name>[A-Za-z_]\w{3,100})(?:\(\))?`;
const QUALIFIED = new RegExp(String.raw`\x60${FILE}::?${NAME}(?=\x60)`, "dg");
/** In a list of names, the file is that of the others too, and cannot change for one alone. */
const PLACED = new RegExp(
  String.raw`\x60(?<![\x60)](?:, | and | ?[/+] ?)\x60)${NAME}\x60 (?:in |\()\x60${FILE}(?=\x60)`,
  "dg",
);

function find({ text }: Wording): MemberReference[] {
  return [QUALIFIED, PLACED].flatMap((pattern) =>
    matchesOf(text, pattern).map(({ index, 0: whole, groups: { name = "", path = "" } = {}, indices }) => {
      const [start = 0, end = 0] = indices?.groups?.path ?? [];
      const isQualified = pattern === QUALIFIED;
      return {
        start: index + 1,
        end: index + whole.length,
        slot: { start, end },
        key: whole.slice(1),
        isSure: false,
        name,
        path,
        isQualified,
      };
    }),
  );
}

function isDefinition({ kind }: PlacedDefinition): boolean {
  return kind === "function" || kind === "type" || kind === "variable";
}

/** The changes that may have taken the name out of the file, where the file is there and no longer has it. */
function changesOf({ name, path, isQualified }: MemberReference, project: Project, repo: Repo): CommitChange[] {
  const [file, ...namesakes] = presentPaths(project)(path);
  if (!file || namesakes.length > 0) return [];
  if ((isQualified ? repo.filesDefining(looseName(name)) : repo.filesWith(name)).includes(file)) return [];
  return repo
    .changesTo(looseName(name))
    .filter(({ to }) => to !== null && placeOf(to, project, repo) === file)
    .slice(0, 1);
}

function resolve(reference: MemberReference, project: Project, repo: Repo): Resolution {
  const { name, path } = reference;
  const [change] = changesOf(reference, project, repo);
  if (!change?.to) return NEVER_HERE;
  const was = definitionsOf(sourceOn("before", repo, change), name).find(isDefinition);
  const homes = repo.filesDefining(looseName(name)).filter((file) => repo.filesWith(name).includes(file));
  const now =
    homes.length === 1 && definitionsOf(sourceAt(project, homes[0] ?? ""), name).find(({ kind }) => kind === was?.kind);
  if (!was || !now || defines(sourceOn("after", repo, change), name)) return NEVER_HERE;
  const short = now.file.path.split("/").slice(-path.split("/").length).join("/");
  const isShort = !project.has(path) && presentPaths(project)(short).length === 1;
  return {
    is: "changed",
    by: change.commit,
    effect: `took \`${name}\` out of \`${was.file.path}\`, and it is now in \`${now.file.path}\``,
    shown: shownBy(was),
    successor: isShort ? short : now.file.path,
    now: locationOf(now),
    isExact: true,
  };
}

/** A name together with its file. While both are where the note says, they count as a name and a path. */
export const MEMBERS: Resolver<MemberReference> = {
  type: "name",
  watch: ({ name, path }) => [name, withoutSuffix(fileNameOf(path))],
  find,
  needs: changesOf,
  resolve,
};
