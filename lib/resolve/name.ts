import type { Wording } from "@/lib/claims/wording";
import { fileNameOf } from "@/lib/memory/paths";
import type { DefinitionKind } from "@/lib/repo/definitions/definition";
import { dependencyForms } from "@/lib/repo/definitions/dependencies";
import { looseName } from "@/lib/repo/find-definitions";
import type { Project } from "@/lib/repo/project";
import type { Repo } from "@/lib/repo/repo";
import { defines, type PlacedDefinition, sourceAt } from "@/lib/repo/source-file";
import { isTestFile } from "@/lib/repo/syntax";
import { presentPaths } from "@/lib/repo/tree";
import { escapeForPattern } from "@/lib/text/format";
import type { Span } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";
import { ambiguous, type Found, type Location, NEVER_HERE, type Resolution, type Resolver } from "./reference";
import { lastChangesTo, removalOf } from "./removal";

/**
 * How surely the words mean a definition of the project's. "code" stands by itself between backticks or is called,
 * "mention" is in prose or within longer code, and a "word" has one part only, and so may be meant as that word.
 */
type Form = "code" | "mention" | "word";

type NameReference = Found & { name: string; form: Form; owner: string | undefined };

/** By form, the kinds whose removal makes it stale. A field's name in passing is as likely a parameter's, or an idea's. */
const KINDS: Record<Form, DefinitionKind[]> = {
  code: ["function", "type", "variable", "field", "key", "flag", "task", "dependency"],
  mention: ["function", "type", "flag"],
  word: ["type", "dependency"],
};

/** Only a name that no word looks like: `retry_limit`, `retryLimit` or `--retry`. The first look ahead is for speed. */
const COMPOUND =
  /(?<![\w-])(?:--[a-z][\w-]{2,100}|(?=[A-Za-z][a-z\d]*[A-Z_]|_)(?=[A-Za-z\d]{0,100}(?:_[A-Za-z\d]|[a-z\d][A-Z])|[A-Z]{2,20}[a-z]{2})[A-Za-z_]\w{3,100})(?!\w)/g;
/** All that stands between two backticks, such as `lodash`, `rate-limiter` or `flush()`. */
const QUOTED = /`\.?([A-Za-z][\w-]{2,100})(?=(?:\(\))?`)/g;

/** The type or the namespace before a name. A word in lower case before a dot is mostly a variable. */
const OWNER = /[A-Z]\w*(?=[./]$)|(?<![\w.])\w+(?=::$)/;
const LOCK_FILE = /[.-]lock(?:\.\w+)?$/;

/** Part of a pattern or of a longer name: `test_*`, `{a,b}_id`, `max_age-v2`. */
function isFragment(text: string, { start, end }: Span): boolean {
  return (
    /^[*}>]_/.test(text.slice(start - 1, start + 1)) || /^(?:_|.-\w|.\*[^*]|.[{…])/.test(text.slice(end - 1, end + 2))
  );
}

function formOf(name: string, { start, end }: Span, { text, codeAt }: Wording): Form {
  if (/^_*[A-Z]?[a-z\d]+$|^[A-Z\d]+$/.test(name)) return "word";
  const code = codeAt(start);
  const opensCode = code && text[code.start - 1] === "`" && /^[\w./:#@$-]{0,200}$/.test(text.slice(code.start, start));
  // `WIDTH = 80` gives a value, and may do so for itself.
  return (opensCode && !/^ ?=/.test(text.slice(end, end + 2))) || (!code && text.startsWith("()", end))
    ? "code"
    : "mention";
}

function find(wording: Wording): NameReference[] {
  const { text, codeAt } = wording;
  return [...matchesOf(text, QUOTED), ...matchesOf(text, COMPOUND)].flatMap(({ index, 0: whole, 1: name = whole }) => {
    const start = index + whole.length - name.length;
    const span = { start, end: start + name.length };
    if (isFragment(text, span)) return [];
    const form = formOf(name, span, wording);
    if (form === "word" && !codeAt(start)) return [];
    const owner = /[./:]/.test(text[start - 1] ?? "")
      ? OWNER.exec(text.slice(Math.max(0, start - 60), start))?.[0]
      : undefined;
    const isSure = form !== "word" && codeAt(start) !== undefined;
    return [{ start, end: span.end, key: `${form} ${owner} ${name}`, name, form, owner, isSure }];
  });
}

function wordOf(name: string): string {
  return name.replace(/^--/, "");
}

/** The file that defines a name today. The index knows names in any spelling, and the words tell this one. */
function placeOf(name: string, repo: Repo): Location | undefined {
  const holders = new Set(repo.filesWith(wordOf(name)));
  const paths = repo.filesDefining(looseName(name)).filter((path) => holders.has(path));
  const path = paths.find((each) => !isTestFile(each)) ?? paths[0];
  return path === undefined ? undefined : { path };
}

/** Without the commit that took it away, a name that the code lacks proves nothing. */
function isAbsent({ name }: NameReference, project: Project, repo: Repo): boolean {
  return repo.filesWith(wordOf(name)).length === 0 && presentPaths(project)(name).length === 0;
}

function counts({ form, owner }: NameReference, { kind, file }: PlacedDefinition): boolean {
  if (owner && !`${file.path} ${file.code}`.includes(owner)) return false;
  // A test's data borrows the keys and fields of other systems.
  return KINDS[form].includes(kind) && (!isTestFile(file.path) || kind === "function" || kind === "type");
}

function isLocked(name: string, project: Project): boolean {
  const entry = new RegExp(String.raw`["'/\s]${escapeForPattern(name)}["'@\s]`);
  return project.paths.some((path) => LOCK_FILE.test(path) && entry.test(project.read(path) ?? ""));
}

function resolve(reference: NameReference, project: Project, repo: Repo): Resolution {
  const { name, form } = reference;
  if (!isAbsent(reference, project, repo)) {
    const [file] = presentPaths(project)(name);
    const at = placeOf(name, repo) ?? (file === undefined ? undefined : { path: file });
    return at && !(form === "word" && /^[a-z]/.test(name))
      ? { is: "holds", at }
      : ambiguous("The code uses it, and does not define it.");
  }
  const search = {
    counts: (was: PlacedDefinition) => counts(reference, was),
    placeOf: (next: string) => placeOf(next, repo),
  };
  const removal = removalOf(name, search, repo);
  if (!removal) return NEVER_HERE;
  const path = removal.shown.lines[0]?.path ?? "";
  if (project.has(path) && defines(sourceAt(project, path), name)) return { is: "holds", at: { path } };
  if (dependencyForms(fileNameOf(path)).length > 0 && isLocked(name, project))
    return ambiguous("Another of the project's packages still brings it in.");
  if (!removal.successor && form === "mention")
    return ambiguous("The code once had this name, but these words may mean the idea.");
  if (!removal.successor && repo.filesDefining(looseName(name)).length > 0)
    return ambiguous("The code defines it in another spelling.");
  return removal;
}

export const NAMES: Resolver<NameReference> = {
  type: "name",
  watch: ({ name }) => [name],
  find,
  needs: (reference, project, repo) => (isAbsent(reference, project, repo) ? lastChangesTo(reference.name, repo) : []),
  resolve,
};
