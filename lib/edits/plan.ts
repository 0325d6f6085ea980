import { groupBy, once, perText, uniqueBy } from "@/lib/collections";
import type { IndexSize, Skipped } from "@/lib/contract/shapes";
import { insertEntries } from "@/lib/memory/entry";
import { loadOf } from "@/lib/memory/index-load";
import { listingOf } from "@/lib/memory/listing";
import { isEditable, type Memory, noteAt, withTexts } from "@/lib/memory/memory";
import { withoutPin } from "@/lib/memory/note";
import { squash } from "@/lib/text/format";
import { withParagraph } from "@/lib/text/lines";
import { createCarrier } from "./carry";
import { collide, type Edit, editsOf, noteDiscardedBy, notesEditedBy, type Planned, type Replace } from "./edit";
import { mayObject, objectionTo } from "./guard";
import { carryLines, spliceInTurn } from "./splice-in-turn";
import { withRule } from "./steps/add-rule";
import { archive } from "./steps/archive";
import { group, promote, retire } from "./steps/entries";
import { fitIndex } from "./steps/fit-index";
import { merge } from "./steps/merge";
import { rename } from "./steps/rename";
import { split } from "./steps/split";
import { createWorkingCopy, type WorkingCopy } from "./steps/working-copy";

export type PlannedFile = {
  /** Null for a file that is retired. */
  text: string | null;
  /** Claude Code tells a note's age by its mtime, so only a change of fact may make it look fresh. */
  changesFacts: boolean;
  /** The file from which text was moved into it. It must keep that text for as long as that file lacks it. */
  source: string | undefined;
};

export type Plan = { files: Map<string, PlannedFile>; applied: string[]; skipped: Skipped[]; index: IndexSize };

/** What some files become, by a plan or by anyone's hand. */
export type Outcome = { files: Map<string, { text: string | null }> };

/** A file's text in the snapshot that the proposals were made from. */
export type BaseText = (path: string) => string | null | undefined;

export const FACT_KINDS: Planned["kind"][] = [
  "corrected",
  "drift",
  "contradiction",
  "expired",
  "gap",
  "edit",
  "pattern",
];

type Carry = (edit: Replace) => Replace | null;

function carrierFor(memory: Memory, baseText: BaseText): Carry {
  const carrierOf = perText((file) => createCarrier(baseText(file) ?? "", memory.files.get(file)?.text ?? ""));
  return (edit) => {
    if (edit.turn !== undefined && edit.start === edit.end)
      return carryLines(baseText(edit.file) ?? "", memory.files.get(edit.file)?.text ?? "", edit);
    const splice = carrierOf(edit.file)(edit);
    return splice && { ...edit, ...splice };
  };
}

/** The edit as it applies to the store today, or the reason why it no longer does. */
function refresh(edit: Edit, memory: Memory, baseText: BaseText, carry: Carry): Edit | string {
  const edited = notesEditedBy(edit);
  const index = (edit.op === "list" && edit.beside?.index) || memory.indexPath;
  const locked = (edited.length > 0 ? edited : [index]).find((path) => !isEditable(memory, path));
  if (locked) return `${locked} cannot be edited`;
  if (edit.op === "create") return memory.files.has(edit.file) ? `${edit.file} already exists` : edit;
  if (edit.op === "rename" && memory.files.has(edit.to)) return `${edit.to} already exists`;
  if (edit.op === "add-rule") return edit;
  const gone = edited.find((path) => !memory.files.has(path));
  if (gone) return `${gone} no longer exists`;
  const isNewlyPinned = (path: string): boolean => {
    if (!noteAt(memory, path)?.isPinned) return false;
    const base = baseText(path) ?? "";
    return withoutPin(base) === base;
  };
  const pinned = (edit.op === "merge" ? [edit.file] : edited).find(isNewlyPinned);
  if (pinned) return `${pinned} has been pinned since the dream`;
  if (edit.op === "replace") return carry(edit) ?? `the lines to edit in ${edit.file} have changed since the dream`;
  if (edit.op === "append") {
    const says = (text: string | null | undefined): boolean => squash(text ?? "").includes(squash(edit.text));
    if (says(memory.files.get(edit.file)?.text) && !says(baseText(edit.file))) return `${edit.file} already says this`;
  }
  const discarded = noteDiscardedBy(edit);
  if (discarded && memory.files.get(discarded)?.text !== baseText(discarded))
    return `${discarded} has changed since the dream`;
  if (edit.op !== "list") return edit;
  if (edit.beside && !memory.files.has(index)) return `${index} no longer exists`;
  if (!memory.files.has(edit.file) && baseText(edit.file) !== undefined) return `${edit.file} no longer exists`;
  return listingOf(memory, edit.file) === "unlisted" ? edit : `${edit.file} is already in the index`;
}

/** A proposal may add to a note that it makes itself. */
function refreshAll({ edits }: Planned, memory: Memory, baseText: BaseText, carry: Carry): (Edit | string)[] {
  const made = editsOf(edits, "create").map(({ file }) => file);
  return edits.map((edit) =>
    edit.op === "append" && made.includes(edit.file) ? edit : refresh(edit, memory, baseText, carry),
  );
}

/** Returns a test of whether the store or its protection has changed so that a proposal no longer applies. */
export function createStaleTest(memory: Memory, baseText: BaseText): (proposal: Planned) => boolean {
  const carry = carrierFor(memory, baseText);
  return (proposal) => {
    const outcomes = refreshAll(proposal, memory, baseText, carry);
    const edits = outcomes.filter((outcome) => typeof outcome !== "string");
    return edits.length < outcomes.length || refusalOf(memory, { ...proposal, edits }) !== undefined;
  };
}

/** Takes each proposal whole, or skips it with a reason. */
function select(memory: Memory, proposals: Planned[], baseText: BaseText): { taken: Planned[]; skipped: Skipped[] } {
  const carry = carrierFor(memory, baseText);
  const taken: Planned[] = [];
  const skipped: Skipped[] = [];
  const claimed: Replace[] = [];
  const decided = new Set<string | undefined>();
  for (const proposal of proposals) {
    const outcomes = refreshAll(proposal, memory, baseText, carry);
    const edits = outcomes.filter((outcome) => typeof outcome !== "string");
    const replaces = editsOf(edits, "replace");
    let reason = outcomes.find((outcome) => typeof outcome === "string");
    if (proposal.choice && decided.has(proposal.choice.group)) reason = "an alternative to it was chosen";
    if (replaces.some((edit) => claimed.some((other) => collide(edit, other))))
      reason ??= "another chosen change edits the same words";
    if (reason) {
      skipped.push({ id: proposal.id, reason });
      continue;
    }
    taken.push({ ...proposal, edits });
    claimed.push(...replaces);
    decided.add(proposal.choice?.group);
  }
  return { taken, skipped };
}

function splice(workingCopy: WorkingCopy, replaces: Replace[]): void {
  for (const [path, splices] of groupBy(replaces, ({ file }) => file))
    workingCopy.write(path, spliceInTurn(workingCopy.textOf(path) ?? "", splices));
}

function withAddition(whole: string, { text, insteadOf }: Extract<Edit, { op: "append" }>): string {
  if (!insteadOf?.words || whole.split(insteadOf.words).length <= insteadOf.skip + 1) return withParagraph(whole, text);
  let seen = 0;
  return whole.replaceAll(insteadOf.words, (words) => (seen++ === insteadOf.skip ? text : words));
}

function list(workingCopy: WorkingCopy, entries: Extract<Edit, { op: "list" }>[]): void {
  const present = uniqueBy(entries, (entry) => entry.file).filter(({ file }) => workingCopy.textOf(file) !== null);
  for (const [path, lines] of groupBy(present, ({ beside }) => beside?.index ?? workingCopy.memory.indexPath))
    workingCopy.write(
      path,
      insertEntries(workingCopy.current(), { path, text: workingCopy.textOf(path) ?? "" }, lines),
    );
}

/** Runs the edits, and returns the ones that turned out to have nothing to do. */
function run(workingCopy: WorkingCopy, edits: Edit[]): Set<Edit> {
  const idle = new Set<Edit>();
  const attempt = (some: Edit[], step: () => void): void => {
    const before = workingCopy.writes();
    if (some.length > 0) step();
    if (workingCopy.writes() === before) for (const edit of some) idle.add(edit);
  };
  splice(workingCopy, editsOf(edits, "replace"));
  for (const { file, text, from } of editsOf(edits, "create"))
    if (from) workingCopy.receive(file, text, from);
    else workingCopy.write(file, text);
  for (const edit of editsOf(edits, "append"))
    workingCopy.write(edit.file, withAddition(workingCopy.textOf(edit.file) ?? "", edit));
  for (const edit of editsOf(edits, "add-rule"))
    attempt([edit], () =>
      workingCopy.write(edit.file, withRule(workingCopy.textOf(edit.file) ?? "", edit.heading, edit.text)),
    );
  retire(
    workingCopy,
    editsOf(edits, "retire").flatMap(({ file, isBare }) => (isBare ? [] : file)),
  );
  for (const { file, into } of editsOf(edits, "retire").filter(({ isBare }) => isBare)) {
    workingCopy.write(file, null);
    if (into) workingCopy.sources.set(into, file);
  }
  for (const edit of editsOf(edits, "merge")) attempt([edit], () => merge(workingCopy, edit));
  for (const edit of editsOf(edits, "split")) attempt([edit], () => split(workingCopy, edit.file));
  list(workingCopy, editsOf(edits, "list"));
  for (const edit of archive(workingCopy, editsOf(edits, "archive"))) idle.add(edit);
  for (const edit of editsOf(edits, "group")) attempt([edit], () => group(workingCopy, edit.heading, edit.files));
  for (const edit of editsOf(edits, "promote")) attempt([edit], () => promote(workingCopy, edit));

  const [fits, trims] = [editsOf(edits, "fit-index"), editsOf(edits, "trim-lines")];
  const promoted = new Set(editsOf(edits, "promote").map(({ file }) => file));
  const needed = new Set([...(fits[0]?.needed ?? []), ...promoted]);
  const unseen = new Set(
    editsOf(edits, "list").flatMap(({ file }) => (workingCopy.memory.files.has(file) ? file : [])),
  );
  const goal = { target: fits[0]?.target, trims: trims.length > 0, needed, promoted, unseen };
  attempt([...fits, ...trims], () => fitIndex(workingCopy, goal));
  // Archiving may have made all the room that they were to make, and then they are done too.
  if (editsOf(edits, "archive").some((edit) => !idle.has(edit)))
    for (const edit of [...fits, ...trims]) idle.delete(edit);
  // Last, as every other edit knows the note by its old name.
  for (const edit of editsOf(edits, "rename")) attempt([edit], () => rename(workingCopy, edit.file, edit.to));
  return idle;
}

type Trial = { taken: Planned[]; workingCopy: WorkingCopy; idleEdits: Set<Edit> };

function tryOut(memory: Memory, taken: Planned[]): Trial {
  const workingCopy = createWorkingCopy(memory);
  return {
    taken,
    workingCopy,
    idleEdits: run(
      workingCopy,
      taken.flatMap(({ edits }) => edits),
    ),
  };
}

/** Why a proposal may not be applied even alone: it would change protected text or a log, or break a vault's link. */
export function refusalOf(memory: Memory, proposal: Omit<Planned, "id">): string | undefined {
  if (!mayObject(memory)) return undefined;
  const alone = [{ id: "", ...proposal }];
  return objectionTo(tryOut(memory, alone).workingCopy, alone);
}

/** Runs as many of the proposals as the guard allows together, and finds the others by halving. */
function admit(memory: Memory, proposals: Planned[]): Trial & { refused: Skipped[] } {
  let admitted = tryOut(memory, []);
  const refused: Skipped[] = [];
  const offer = (some: Planned[]): void => {
    const trial = tryOut(memory, [...admitted.taken, ...some]);
    const reason = objectionTo(trial.workingCopy, trial.taken);
    if (!reason) admitted = trial;
    else if (some.length === 1) refused.push(...some.map(({ id }) => ({ id, reason })));
    else for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) offer(half);
  };
  offer(proposals);
  return { ...admitted, refused };
}

/**
 * The one place where ticked proposals become files. Diffs, the gauge and apply all use it, so what was shown is
 * what is written. It splices first, then works on whole notes and entries, and last of all fits the index.
 */
export function plan(
  memory: Memory,
  proposals: Planned[],
  baseText: BaseText = (path) => memory.files.get(path)?.text,
): Plan {
  const { taken: current, skipped } = select(memory, proposals, baseText);
  const { taken, workingCopy, idleEdits, refused } = admit(memory, current);
  const isIdle = ({ edits }: Planned): boolean => edits.every((edit) => idleEdits.has(edit));

  const withNewFacts = new Set(
    taken
      .filter(({ kind }) => FACT_KINDS.includes(kind))
      .flatMap(({ edits }) =>
        edits.filter((edit) => !(edit.op === "replace" && edit.followsMove)).flatMap(notesEditedBy),
      ),
  );
  const files = new Map<string, PlannedFile>();
  for (const [path, text] of workingCopy.texts) {
    if (text !== (memory.files.get(path)?.text ?? null))
      files.set(path, { text, changesFacts: withNewFacts.has(path), source: workingCopy.sources.get(path) });
  }
  // A dream plans each proposal alone, and asks only for its files.
  const index = once(() => loadOf(memory, workingCopy.textOf(memory.indexPath) ?? "").size);
  return {
    files,
    applied: taken.filter((proposal) => !isIdle(proposal)).map(({ id }) => id),
    skipped: [
      ...skipped,
      ...refused,
      ...taken.filter(isIdle).map(({ id }) => ({ id, reason: "there is nothing left for it to do" })),
    ],
    get index() {
      return index();
    },
  };
}

/** The store as a plan would leave it. */
export function memoryAfter(memory: Memory, { files }: Outcome): Memory {
  return withTexts(memory, new Map([...files].map(([path, { text }]) => [path, text])));
}
