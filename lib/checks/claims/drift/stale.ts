import { type Age, type ChangedClaim, isExample, type Role, roleOf } from "@/lib/claims/role";
import { groupBy, perObject } from "@/lib/collections";
import type { CheckInput } from "@/lib/drafts/check";
import { hasCueInAnyLanguage } from "@/lib/language/cues";
import { indexesOf } from "@/lib/memory/listing";
import { isJournal, targetOf } from "@/lib/memory/memory";
import { type Note, parseNote } from "@/lib/memory/note";
import { fileNameOf, folderOf, stemOf } from "@/lib/memory/paths";
import { ownInstructionFiles, type Project } from "@/lib/repo/project";
import { isProgramText } from "@/lib/repo/syntax";
import { foldersAbove } from "@/lib/repo/tree";
import { type Reference, surveyNotes } from "@/lib/resolve/survey";
import { overlapping, type Span } from "@/lib/text/lines";
import { agesOf } from "./age";
import { isDoubtful, meansSomethingElse } from "./doubts";
import { type Hit, hitsIn } from "./hit";

export type Stale = Hit & { role: Role };

const LONGEST_ENTRY = 60;
const SHORTEST_SERIES = 3;

const parsedInstructionsOf: (project: Project) => Note[] = perObject((project) =>
  ownInstructionFiles(project).map(({ path, text }) => parseNote({ path, text, mtimeMs: 0 })),
);

/** A subagent's store leaves them to the project's, so that no row stands twice. */
export function instructionsToResolve({ project, isOfSubagent }: CheckInput): Note[] {
  return project && !isOfSubagent ? parsedInstructionsOf(project) : [];
}

/** The index and the notes that this project's code can speak for. */
export function notesToResolve({ memory, foreignNotes }: CheckInput): Note[] {
  return [memory.index, ...memory.notes].filter(
    ({ path }) => !foreignNotes?.has(path) && !memory.conventions.isReserved(path),
  );
}

function isInJournal({ claim, isInstruction }: Hit, input: CheckInput): boolean {
  return !isInstruction && isJournal(input.memory, claim.note);
}

const workBriefsOf: (project: Project) => Set<string> = perObject((project) => {
  const withCode = new Set(project.paths.filter(isProgramText).flatMap(foldersAbove));
  const nested = ownInstructionFiles(project)
    .filter(({ path, isAlwaysLoaded }) => !isAlwaysLoaded && !path.includes(".claude/"))
    .map(({ path }) => path);
  const isOfBriefs = (series: string[]): boolean =>
    series.length >= SHORTEST_SERIES &&
    2 * series.filter((path) => withCode.has(folderOf(path))).length < series.length;
  const series = groupBy(nested, (path) => `${folderOf(folderOf(path))} ${fileNameOf(path)}`);
  return new Set([...series.values()].filter(isOfBriefs).flat());
});

/** One of a series of folders that each have an instruction file, and mostly no code: it briefed one piece of work. */
function isInWorkBrief({ claim, isInstruction }: Hit, { project }: CheckInput): boolean {
  return isInstruction && project !== null && workBriefsOf(project).has(claim.note.path);
}

/** A version in a list of them says what the project uses. In a sentence, it mostly tells how that version behaves. */
function isInventory({ claim: { block, statement }, siblings }: Hit): boolean {
  const versions = overlapping(siblings, statement).filter(({ type }) => type === "dependency");
  return versions.length > 1 || block?.kind === "row" || statement.text.length <= LONGEST_ENTRY;
}

/** The note gives the key its new value elsewhere, so the old one is there for comparison. */
function hasSuccessorToo({ claim: { note }, reference, change, siblings }: Hit): boolean {
  const keyOf = ({ start, slot }: Reference): string | undefined =>
    /[\w.-]+/.exec(note.text.slice(start, slot.start))?.[0];
  return siblings.some(
    (other) =>
      other.type === "value" &&
      note.text.slice(other.slot.start, other.slot.end) === change.successor &&
      keyOf(other) === keyOf(reference),
  );
}

function roleOfHit(hit: Hit, age: Age, input: CheckInput): Role {
  const { claim, reference, change, siblings } = hit;
  const subject: ChangedClaim = {
    ...claim,
    words: reference,
    by: change.by,
    successors: [change.successor, change.interim].filter((words) => words !== undefined),
    isRelocated: change.isRelocated === true,
    age,
    isOfOneSubject: hit.isInstruction
      ? hasCueInAnyLanguage("workPapers", stemOf(claim.note.path))
      : !indexesOf(input.memory).includes(claim.note),
    citesCommit: (span: Span) => overlapping(siblings, span).some(({ type }) => type === "commit"),
  };
  // That a pull request waits is news only for as long as it is true, whatever day the line bears.
  const role = reference.type !== "pull-request" ? roleOf(subject) : isExample(subject) ? "example" : "current";
  const isRecord =
    isInJournal(hit, input) ||
    isInWorkBrief(hit, input) ||
    (reference.type === "dependency" && !isInventory(hit)) ||
    (reference.type === "value" && subject.isOfOneSubject && hasSuccessorToo(hit));
  if (isRecord && role !== "account") return "record";
  return role === "current" && isDoubtful(hit, age) ? "doubtful" : role;
}

/** A note that tells of a change in one place knows of it in the others. An index line is a record if its note is. */
function withWhatNotesKnow(all: Stale[], { memory }: CheckInput): Stale[] {
  const rolesIn = groupBy(
    all.filter(({ isInstruction }) => !isInstruction),
    ({ claim, change }) => `${claim.note.path} ${change.effect}`,
  );
  const rolesOf = (path: string | undefined, { change }: Stale): Role[] =>
    (rolesIn.get(`${path} ${change.effect}`) ?? []).map(({ role }) => role);
  const isKnown = (stale: Stale): boolean => {
    const { note, block, statement } = stale.claim;
    if (note !== memory.index) return rolesOf(note.path, stale).includes("account");
    const link = overlapping(note.links, block ?? statement).find(({ form }) => form !== "mention");
    const roles = link ? rolesOf(targetOf(memory, link, note.path), stale) : [];
    return roles.includes("account") || (roles.length > 0 && !roles.includes("current"));
  };
  return all.map((stale) =>
    stale.role === "current" && !stale.isInstruction && isKnown(stale) ? { ...stale, role: "record" } : stale,
  );
}

/** In the notes, and then in the project's instruction files. A sentence that tells of the change itself is not stale. */
export function findStale(input: CheckInput): Stale[] {
  const { project } = input;
  if (!project?.repo) return [];
  const notes = notesToResolve(input);
  const files = [...notes, ...instructionsToResolve(input)];
  const logs = new Set(notes.filter((note) => isJournal(input.memory, note)));
  const surveys = surveyNotes(files, project, input.keptSurveys, (note) => logs.has(note));
  const hits = files
    .flatMap((file, at) => hitsIn(file, surveys[at]?.references ?? [], at >= notes.length))
    .filter((hit) => !meansSomethingElse(hit, input));

  // A journal is a record whenever it was written.
  const current = hits.filter((hit) => !isInJournal(hit, input));
  const dated = current.map(({ claim, reference, change, isInstruction }) => ({
    claim,
    words: reference,
    by: change.by,
    isInstruction,
  }));
  const ages = new Map(agesOf(dated, input, project, project.repo).map((age, at) => [current[at], age]));
  const judged = hits.map((hit) => ({ ...hit, role: roleOfHit(hit, ages.get(hit) ?? "unknown", input) }));

  return withWhatNotesKnow(judged, input).filter(({ role }) => role !== "account");
}
