import { listedOrSelf } from "@/lib/memory/passages";
import { headlinesOf, isHistory, type Statement, statementsIn } from "@/lib/memory/statements";
import { MANAGERS, type Manager, type ManagerInUse, managersOf } from "@/lib/project/package-managers";
import { fileEvidence, type Project } from "@/lib/project/project";
import { escapeForPattern } from "@/lib/text/format";
import type { Span, Splice } from "@/lib/text/lines";
import { type CheckInput, type Draft, measured } from "../check";
import { type Drift, draftsOf, findDrift, isDeniedAt } from "./drift";
import { isOfForeignThing } from "./foreign";

type Mention = Span & { manager: Manager; isDenied: boolean };

const NAME = new RegExp(
  `(?<![\\w./@-])(?:${MANAGERS.flatMap(({ spellings }) => spellings.map(escapeForPattern)).join("|")})(?![\\w/-]|\\.\\w)`,
  "gi",
);
/** Uses of a manager that have nothing to do with which one the project is on. */
const UNRELATED =
  /^ (?:publish|link|view|login|pack|audit|registry|package|packages|token|account|org|scope|central|repository|\S+ (?:-g|--global))\b/i;

function mentionsIn(statement: Statement): Mention[] {
  const { text } = statement;
  return [...text.matchAll(NAME)].flatMap(({ index, 0: word }) => {
    const manager = MANAGERS.find(({ spellings }) => spellings.includes(word.toLowerCase()));
    const [before, after] = [text.slice(0, index), text.slice(index + word.length)];
    // `pip install x` is how anyone gets a package, whatever the project is developed with.
    const isPlainInstall =
      manager?.name === "pip" &&
      (before.endsWith("uv ") || (/^ install (?!-r |-e )[^`]/.test(after) && before.endsWith("`")));
    const isUnrelated = UNRELATED.test(after) || isPlainInstall || /publish\w* (?:on|to) $/.test(before);
    return manager && !isUnrelated
      ? [{ start: index, end: index + word.length, manager, isDenied: isDeniedAt(statement, index) }]
      : [];
  });
}

/** A JVM project is built with its wrapper, where it has one. */
function programOf({ name, ecosystem, spellings: [wrapper = "", , plain = ""] }: Manager, project: Project): string {
  if (ecosystem !== "jvm") return name;
  return project.has(wrapper.replace("./", "")) ? wrapper : plain;
}

/** The same command in the other manager's words. Null where they cannot be told. */
function translate(text: string, mention: Mention, to: Manager, project: Project): Splice | null {
  const { manager: from, start, end } = mention;
  const rest = text.slice(end);
  const isCode =
    text.slice(0, start).split("`").length % 2 === 0 || (text.slice(0, start).trim() === "" && /^[a-z.]/.test(text));
  const program = programOf(to, project);
  const hasArgument = (words: string): boolean => isCode && /^ [^\s`&|-]/.test(rest.slice(words.length + 1));
  const [task, words] =
    Object.entries(from.tasks)
      .filter(([, words]) => new RegExp(`^ ${escapeForPattern(words)}(?![\\w:-])`).test(rest))
      .sort(
        ([a, first], [b, second]) =>
          second.length - first.length || (hasArgument(first) ? Number(b === "add") - Number(a === "add") : 0),
      )[0] ?? [];
  if (task && words)
    return to.tasks[task] ? { start, end: end + 1 + words.length, text: `${program} ${to.tasks[task]}` } : null;
  if (!isCode || !/^ \S/.test(rest)) return { start, end, text: isCode ? program : to.name };
  // `yarn dev` is a script, which npm runs only through `run`.
  return to.ecosystem === "node" ? { start, end, text: to.name === "npm" ? "npm run" : program } : null;
}

function driftFrom(statement: Statement, inUse: ManagerInUse, project: Project): Drift[] {
  const isRival = ({ manager }: Mention): boolean =>
    manager.ecosystem === inUse.manager.ecosystem && manager !== inUse.manager;
  const mentions = mentionsIn(statement);
  const [stale] = mentions.filter((mention) => isRival(mention) && !mention.isDenied);
  // A reason that opens with the manager's name is about that manager, and would be false of another.
  if (!stale || (statement.part === "why" && stale.start === 0)) return [];
  const owner = listedOrSelf(statement.passage);
  const all = statementsIn(owner).filter((each) => !isHistory(each));
  // A note that also uses the right one knows both, and means something by the difference.
  if (all.flatMap(mentionsIn).some(({ manager, isDenied }) => manager === inUse.manager && !isDenied)) return [];
  // Outside the main claim, only a command counts, and pip is too common a one.
  const counts = (each: Statement, { start }: Mention): boolean =>
    headlinesOf(owner).includes(each) ||
    (stale.manager.name !== "pip" && (each.part === "code" || each.text[start - 1] === "`"));
  const isCommanded = all.some((each) => mentionsIn(each).some((mention) => isRival(mention) && counts(each, mention)));
  const isForeign = all.some((each) =>
    mentionsIn(each).some((mention) => isRival(mention) && isOfForeignThing(each, mention.end, project)),
  );
  if (!isCommanded || isForeign) return [];

  const splices = mentions.flatMap((mention) => {
    if (mention.manager === inUse.manager) return [{ ...mention, text: stale.manager.name }];
    return mention.manager === stale.manager && !mention.isDenied
      ? [translate(statement.text, mention, inUse.manager, project)]
      : [];
  });
  return [
    {
      statement,
      old: stale.manager.name,
      fresh: splices.includes(null) ? null : inUse.manager.name,
      splices: splices.filter((splice) => splice !== null),
      reason: `This says ${stale.manager.name}, but the project uses ${inUse.manager.name}.`,
      evidence: [inUse.file.text.trim() ? fileEvidence(inUse) : measured(`The project has ${inUse.file.path}.`)],
    },
  ];
}

export function checkPackageManager(input: CheckInput): Draft[] {
  return draftsOf(
    findDrift(
      (statement, project) => managersOf(project).flatMap((inUse) => driftFrom(statement, inUse, project)),
      input,
    ),
    input,
  );
}
