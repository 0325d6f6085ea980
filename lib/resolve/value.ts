import type { Wording } from "@/lib/claims/wording";
import { unique } from "@/lib/collections";
import { unquoted } from "@/lib/repo/definitions/definition";
import { looseName, valueKey } from "@/lib/repo/find-definitions";
import { placeOf } from "@/lib/repo/moves";
import type { Project } from "@/lib/repo/project";
import type { CommitChange, Repo } from "@/lib/repo/repo";
import { definitionsOf, type PlacedDefinition, sourceAt, sourceOn } from "@/lib/repo/source-file";
import { isTestFile } from "@/lib/repo/syntax";
import { matchesAtSigns } from "@/lib/text/matches";
import { findSecrets } from "@/lib/text/secrets";
import { ambiguous, type Found, locationOf, NEVER_HERE, type Resolution, type Resolver, shownBy } from "./reference";
import { lastChangesTo, removalOf } from "./removal";

/** `owners` are the words before the name in a dotted key: `server` in `server.port`. */
type ValueReference = Found & { name: string; owners: string[]; value: string };

const NUMBER = String.raw`-?\d(?:[\d_]|[.,]\d){0,30}[fFL]?(?: ?\* ?\d[\d_]{0,20}){0,4}`;
const BINDING = new RegExp(
  String.raw`(?<![\w.$/-])((?:[A-Za-z_][\w-]{0,60}\.){0,5})([A-Za-z_][\w-]{1,100})["'\x60*]{0,3}(?: ?[=:] ?| \(| is )(?:default:? |= ?)?[\x60*]{0,3}` +
    String.raw`(${NUMBER}|"[^"\n]{1,200}"|'[^'\n]{1,200}'|[A-Za-z][\w./-]{0,100}(?=\x60))(?![\w%]|\.\w|[\x60*]{0,3} ?(?:[-+*/<>~×–→]|\.\.) ?[\d>(])`,
  "y",
);
const SIGN_OF_BINDING = /(?:[=:(]| is )(?<=([\w.-]{1,420}["'`*]{0,3}(?: ?[=:(]| is )))/g;
const MOST_FILES = 12;
const MOST_CHANGES = 12;

function find({ text, codeAt }: Wording): ValueReference[] {
  return matchesAtSigns(text, SIGN_OF_BINDING, BINDING).flatMap(
    ({ index, 0: whole, 1: dotted = "", 2: name = "", 3: written = "" }) => {
      const [owners, value, end] = [dotted.split(".").filter(Boolean), unquoted(written), index + whole.length];
      // A plain word is not every key of that name.
      const isExact = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]|^[A-Z]{4,}$/.test(name) || owners.length > 0;
      if (!isExact || (/^[A-Za-z]/.test(written) && !codeAt(end - 1))) return [];
      const quote = (written.length - value.length) / 2;
      const slot = { start: end - written.length + quote, end: end - quote };
      return [{ start: index, end, key: `${dotted}${name}=${value}`, isSure: false, slot, name, owners, value }];
    },
  );
}

/** One spelling for `1_000`, `1,000` and `1000L`, and for `True` and `true`. */
function plain(value: string): string {
  if (!/^-?\d[\d_,.* ]*[fFLdmu]?$/.test(value)) return /^(?:true|false)$/i.test(value) ? value.toLowerCase() : value;
  const factors = value
    .replace(/[_,fFLdmu ]/g, "")
    .split("*")
    .map(Number);
  return factors.some(Number.isNaN) ? value : String(factors.reduce((product, factor) => product * factor));
}

function bindingsIn(file: PlacedDefinition["file"], { name, owners }: ValueReference): PlacedDefinition[] {
  const own = definitionsOf(file, name);
  const isOwned = own.length > 0 && owners.every((owner) => new RegExp(owner, "i").test(file.path + file.code));
  return [...(isOwned ? own : []), ...(owners.length > 0 ? definitionsOf(file, [...owners, name].join(".")) : [])];
}

function keysOf({ name, owners }: ValueReference): string[] {
  return unique([name, [...owners, name].join(".")]);
}

function filesBinding(reference: ValueReference, repo: Repo, spellings: ((key: string) => string)[]): string[] {
  const paths = keysOf(reference).flatMap((key) => spellings.flatMap((spell) => repo.filesDefining(spell(key))));
  return unique(paths).filter((path) => !isTestFile(path));
}

function changesOf(reference: ValueReference, repo: Repo): CommitChange[] {
  return keysOf(reference)
    .flatMap((key) => repo.changesTo(valueKey(key)))
    .filter(({ from }) => !isTestFile(from ?? ""))
    .slice(0, MOST_CHANGES);
}

/** Each binding of the key today, computed ones too. None if it is so common that it names no one thing. */
function presentOf(reference: ValueReference, project: Project, repo: Repo): PlacedDefinition[] {
  const paths = filesBinding(reference, repo, [valueKey, looseName]);
  return paths.length > MOST_FILES ? [] : paths.flatMap((path) => bindingsIn(sourceAt(project, path), reference));
}

function holdingOf(reference: ValueReference, project: Project, repo: Repo): PlacedDefinition | undefined {
  for (const path of filesBinding(reference, repo, [valueKey]).slice(0, MOST_FILES)) {
    const holding = bindingsIn(sourceAt(project, path), reference).find((binding) => isClaimed(binding, reference));
    if (holding) return holding;
  }
  return undefined;
}

function isClaimed({ value }: PlacedDefinition, reference: ValueReference): boolean {
  return value !== null && plain(value) === plain(reference.value);
}

/** A key that its file has lost. One that was renamed is for the name's own reference to follow. */
function removalOfKey(reference: ValueReference, project: Project, repo: Repo): Resolution {
  const counts = (was: PlacedDefinition): boolean =>
    was.kind !== "setting" && was.kind !== "local" && !isTestFile(was.file.path) && isClaimed(was, reference);
  const removal = removalOf(reference.name, { counts, placeOf: () => undefined }, repo);
  return removal && !removal.interim && placeOf(removal.shown.lines[0]?.path ?? "", project, repo)
    ? removal
    : NEVER_HERE;
}

/** The binding that a commit put in the place of another: the one at its place among them, or else the only new one. */
function replacementOf(
  was: PlacedDefinition,
  before: PlacedDefinition[],
  after: PlacedDefinition[],
): PlacedDefinition | undefined {
  if (before.length === after.length) return after[before.indexOf(was)];
  const countOf = (bindings: PlacedDefinition[], { value }: PlacedDefinition): number =>
    bindings.filter((each) => each.value === value).length;
  const added = after.filter((each) => each.value !== null && countOf(after, each) > countOf(before, each));
  return unique(added.map(({ value }) => value)).length === 1 ? added[0] : undefined;
}

function changeOf(
  reference: ValueReference,
  change: CommitChange,
  was: PlacedDefinition,
  became: PlacedDefinition,
  now: PlacedDefinition,
): Resolution {
  const value = now.value ?? "";
  if ([was, became, now].some((each) => findSecrets(`${reference.name} = "${each.value}"`).length > 0))
    return ambiguous("Its value is a secret.");
  const since = became.value === value ? "" : `, and it is now ${value}`;
  const isPlainNumber = /^\d[\d_.]*[fFL]$/.test(value) && /\d$/.test(reference.value);
  return {
    is: "changed",
    by: change.commit,
    effect: `changed \`${was.name}\` from ${was.value} to ${became.value ?? "a computed value"}${since}`,
    shown: shownBy(was, became),
    successor: isPlainNumber ? value.slice(0, -1) : value,
    now: locationOf(now),
  };
}

function resolve(reference: ValueReference, project: Project, repo: Repo): Resolution {
  if (repo.filesWith(reference.name).length === 0) return removalOfKey(reference, project, repo);
  const holding = holdingOf(reference, project, repo);
  if (holding) return { is: "holds", at: locationOf(holding) };

  const changes = changesOf(reference, repo);
  const present = changes.length > 0 ? presentOf(reference, project, repo) : [];
  for (const change of present.length > 0 ? changes : []) {
    const before = bindingsIn(sourceOn("before", repo, change), reference);
    const was = before.find((binding) => isClaimed(binding, reference));
    if (!was) continue;
    const after = bindingsIn(sourceOn("after", repo, change), reference);
    const became = after.some((binding) => isClaimed(binding, reference))
      ? undefined
      : replacementOf(was, before, after);
    const home = change.to && placeOf(change.to, project, repo);
    const inHome = present.filter(({ file }) => file.path === home);
    const today = inHome.length > 0 ? inHome : present;
    const now = today.length === 1 ? today[0] : today.find(({ value }) => value === became?.value);
    // A computed value may well come out as the note says.
    return became && now?.value ? changeOf(reference, change, was, became, now) : NEVER_HERE;
  }
  return NEVER_HERE;
}

function needs(reference: ValueReference, project: Project, repo: Repo): CommitChange[] {
  if (repo.filesWith(reference.name).length === 0) return lastChangesTo(reference.name, repo);
  const changes = changesOf(reference, repo);
  const isOpen =
    changes.length > 0 && !holdingOf(reference, project, repo) && presentOf(reference, project, repo).length > 0;
  return isOpen ? changes : [];
}

export const VALUES: Resolver<ValueReference> = { type: "value", watch: ({ name }) => [name], find, needs, resolve };
