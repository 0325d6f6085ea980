import { perObject } from "@/lib/collections";
import type { Receipt } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { type Edit, editsOf, noteDiscardedBy, type SavedProposal } from "@/lib/edits/edit";
import { isLost } from "@/lib/edits/lost-facts";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { bodyOf } from "@/lib/memory/note";
import { areRivals, createsSameNote } from "@/lib/review/choices";
import { idOf, toFinding, toProposals } from "@/lib/review/drafts";
import { admit, type ProposalSet, proposalsOf } from "@/lib/review/proposal-set";
import { rowsOf } from "@/lib/review/rank";
import { fingerprint } from "@/lib/text/fingerprint";
import { clip, listSome, squash } from "@/lib/text/format";
import { lineAround } from "@/lib/text/lines";
import { maskSecrets } from "@/lib/text/secrets";
import type { FindTurns } from "./citations";
import { type Proposed, readEntry } from "./entries";
import { withSuggestion } from "./opinion";
import type { SubmittedEntry } from "./proposal-file";
import { attemptOf, findingKindOf, judge, type Vetted } from "./suggestions";
import { attemptFiles } from "./whole-files";

// What the verifier has accepted is kept as words, and added to the proposals of every later dream for as long as it holds.

export type Submission = {
  proposed: Proposed;
  /** Gives its row the same id in every dream. */
  subject: string;
  /** A fingerprint of what it would overwrite. It was not written for any other text. */
  overwrites: string;
  /** An id that sorts before that of any later backup. */
  since: string;
  /** Absent for what a session or another tool handed in. */
  origin?: "model";
  /** It is shown only once a second reader has let it stand. */
  awaitsSecondReader?: boolean;
  /** The versions that were shown before it. They stay until a second reader lets it stand. */
  displaced?: Submission[];
} & Pick<Draft, "trail" | "secondReading">;

/** Some submissions, and a set that has them beside the rules' results. */
export type Laid = { submissions: Submission[]; proposalSet: ProposalSet };

const MOST_NAMED = 6;
const DISMISSED = "the user has rejected or snoozed this";

function editsIn({ remedies }: Draft): Edit[] {
  return remedies[0]?.edits ?? [];
}

function overwrittenBy(draft: Draft, memory: Memory): string {
  const texts = editsIn(draft).map((edit) => {
    if (edit.op === "archive") return edit.line ?? "";
    const note = noteAt(memory, noteDiscardedBy(edit) ?? (edit.op === "replace" ? edit.file : ""));
    if (!note) return edit.op === "create" ? edit.file : "";
    if (edit.op !== "replace") return bodyOf(note);
    return note.text.slice(lineAround(note.text, edit.start).start, lineAround(note.text, edit.end).end);
  });
  return fingerprint(texts.map(squash).join("\n"));
}

/** Sending a file again after it was applied must not write its words a second time. */
function repeatsIn(proposed: Proposed, draft: Draft, memory: Memory): string[] {
  const body = "body" in proposed ? squash(proposed.body) : null;
  const holders = [
    ...memory.notes.filter(({ text }) => body && squash(text).includes(body)),
    ...editsOf(editsIn(draft), "append").flatMap(({ file, text }) =>
      memory.notes.filter((note) => note.path === file && squash(note.text).includes(squash(text))),
    ),
  ];
  return holders.map(({ path }) => `${path} already says this`);
}

function isMeantToEdit(proposed: Proposed): boolean {
  return "changes" in proposed ? proposed.changes.length > 0 : proposed.kind === "gap" || proposed.edits.length > 0;
}

function vetProposed(proposed: Proposed, input: CheckInput, origin: Submission["origin"]): Vetted {
  const { memory } = input;
  const attempt = "changes" in proposed ? attemptFiles(proposed, memory) : attemptOf(proposed, memory);
  const { draft, faults, losses } = judge(attempt, proposed, input, origin ?? "skill");
  const isIdle = faults.length === 0 && isMeantToEdit(proposed) && editsIn(draft).length === 0;
  return {
    draft,
    faults: [...faults, ...repeatsIn(proposed, draft, memory), ...(isIdle ? ["it changes nothing"] : [])],
    losses,
  };
}

/** Kept, as an investigation lays its submissions again whenever it saves. */
const vettedIn: (input: CheckInput) => WeakMap<Proposed, Vetted> = perObject(() => new WeakMap());

export function idOfSubmission({ proposed: { kind }, subject }: Submission): string {
  return idOf({ kind: findingKindOf(kind), subject });
}

/** What the user sees of a submission: itself, or the versions that it is waiting to replace. */
export function shownOf(submission: Submission): Submission[] {
  return submission.awaitsSecondReader ? (submission.displaced ?? []) : [submission];
}

/** As a finding. Null for one that is nothing but its edits. */
export function withoutFix(submission: Submission): Submission | null {
  const { proposed } = submission;
  if (!("edits" in proposed) || findingKindOf(proposed.kind) !== proposed.kind) return null;
  const replaced = proposed.edits.filter(({ old }) => old !== "").map(({ note, old }) => ({ note, quote: old }));
  const finding = {
    ...proposed,
    atFault: proposed.atFault ?? replaced,
    edits: [],
    remove: [],
    mergeInto: "",
    replaces: [],
  };
  return { ...submission, proposed: finding, overwrites: fingerprint("") };
}

/** Those of the submissions that still hold, laid among the rules' results. */
export function layStanding(
  submissions: Submission[],
  ofRules: ProposalSet,
  input: CheckInput,
  wasApplied: (id: string, since: string) => boolean,
): Laid {
  let proposalSet = ofRules;
  const standing = submissions.filter(({ proposed, subject, overwrites, since, origin, trail, secondReading }) => {
    const vetted = vettedIn(input).get(proposed) ?? vetProposed(proposed, input, origin);
    vettedIn(input).set(proposed, vetted);
    const draft = { ...vetted.draft, subject, trail, secondReading };
    const holds =
      vetted.faults.length === 0 &&
      overwrittenBy(draft, input.memory) === overwrites &&
      ![idOf(draft), ...proposed.replaces].some((id) => wasApplied(id, since));
    const laid = holds && withSuggestion(proposalSet, draft, input);
    if (typeof laid === "object") proposalSet = laid;
    return typeof laid === "object";
  });
  return { submissions: standing, proposalSet };
}

function competes(ours: SavedProposal, theirs: SavedProposal): boolean {
  return (
    areRivals(ours, theirs) ||
    createsSameNote(ours, theirs) ||
    JSON.stringify(ours.edits) === JSON.stringify(theirs.edits)
  );
}

/** A rejection holds against other wordings, until the user says something that the rejected row did not cite. */
function revives(ours: SavedProposal, rejected: SavedProposal): boolean {
  const timesOf = ({ evidence }: SavedProposal): string[] =>
    evidence.flatMap((item) => (item.source === "transcript" && item.speaker === "user" ? [item.time] : []));
  const latest = timesOf(rejected).sort().at(-1) ?? "";
  const cited = new Set(rejected.evidence.map((item) => JSON.stringify(item)));
  const isSameCase =
    ours.kind === rejected.kind &&
    ours.notes.every((note) => rejected.notes.includes(note)) &&
    ours.evidence.every((item) => cited.has(JSON.stringify(item)));
  return (isSameCase || competes(ours, rejected)) && timesOf(ours).every((time) => time <= latest);
}

function marksSameWords(ours: Draft, theirs: Draft): boolean {
  return (ours.spans ?? []).some(({ path, line, column, text }) =>
    theirs.spans?.some(
      (other) =>
        other.path === path &&
        other.line === line &&
        other.column < column + text.length &&
        column < other.column + other.text.length,
    ),
  );
}

/** The rows of earlier calls of which a draft is a new version. What is handed in with it is meant to stand beside it. */
function versionsOf(draft: Draft, [ours]: SavedProposal[], proposalSet: ProposalSet, beside: Set<string>): Draft[] {
  const isVersion = ([other, [theirs]]: [Draft, SavedProposal[]]): boolean => {
    if (draft.replaces?.includes(idOf(other))) return true;
    if (other.kind !== draft.kind || other.origin !== draft.origin) return false;
    if (ours && theirs) return competes(ours, theirs);
    return !theirs && (other.spans ? marksSameWords(draft, other) : other.subject === draft.subject);
  };
  return [...proposalSet.offers]
    .filter((offer) => offer[0].origin !== undefined && !beside.has(offer[0].subject) && isVersion(offer))
    .map(([other]) => other);
}

/** The set with a new draft in place of its earlier versions, or why it cannot be added. */
function withNew(
  vetted: Draft,
  proposalSet: ProposalSet,
  input: CheckInput,
  rejected: SavedProposal[],
  beside: Set<string>,
): { draft: Draft; versions: Draft[]; proposalSet: ProposalSet } | string {
  const named = vetted.origin === "skill" ? { ...vetted, subject: `skill ${vetted.subject}` } : vetted;
  const offered = toProposals(admit(named, input) ?? named, input);
  if (offered.length === 0 && editsIn(named).length > 0)
    return "its note is pinned, or a file that could not be read links to it, or there is nothing for it to do";
  if (offered.some((ours) => rejected.some((theirs) => revives(ours, theirs)))) return DISMISSED;

  const versions = versionsOf(named, offered, proposalSet, beside);
  const offers = new Map([...proposalSet.offers].filter(([other]) => !versions.includes(other)));
  // A note may have two faults of one kind.
  const isTaken = [...offers.keys()].some((other) => idOf(other) === idOf(named));
  const draft = isTaken
    ? {
        ...named,
        subject: `${named.subject} ${fingerprint(JSON.stringify(offered.length > 0 ? editsIn(named) : (named.spans?.map(({ text }) => text) ?? [])))}`,
      }
    : named;
  if (!proposalSet.isLive(toFinding(draft))) return DISMISSED;
  const laid = withSuggestion({ ...proposalSet, offers }, draft, input);
  return typeof laid === "string" ? laid : { draft, versions, proposalSet: laid };
}

/** Verifies each entry, and adds the sound ones to the set. */
export function submit(
  entries: SubmittedEntry[],
  standing: Laid,
  input: CheckInput,
  { findTurns, since, origin }: Pick<Submission, "since" | "origin"> & { findTurns: FindTurns },
): Laid & { receipts: Receipt[] } {
  let { submissions, proposalSet } = standing;
  const rejected = rowsOf(proposalsOf(proposalSet))
    .filter(([head]) => head && !proposalSet.isLive(head))
    .flat();
  const beside = new Set<string>();
  const receipts = entries.map(({ number, title, json }): Receipt => {
    const refuse = (faults: string[]): Receipt => ({
      entry: number,
      title,
      id: null,
      faults: faults.map(maskSecrets),
      remarks: [],
    });
    const proposed = readEntry(json, input, findTurns);
    if (Array.isArray(proposed)) return refuse(proposed);
    const { draft: vetted, faults, losses } = vetProposed(proposed, input, origin);
    if (faults.length > 0) return refuse(faults);
    const laid = withNew(vetted, proposalSet, input, rejected, beside);
    if (typeof laid === "string") return refuse([laid]);

    const { draft, versions } = laid;
    proposalSet = laid.proposalSet;
    beside.add(draft.subject);
    const earlier = submissions.filter(({ subject }) => versions.some((version) => version.subject === subject));
    const overwrites = overwrittenBy(draft, input.memory);
    submissions = [
      ...submissions.filter((each) => !earlier.includes(each)),
      { proposed, subject: draft.subject, overwrites, since, origin, displaced: earlier.flatMap(shownOf) },
    ];
    const remarks = [
      versions.length > 0 && "it takes the place of an earlier version",
      editsIn(draft).length === 0 && "it has no edits, so it is listed as worth knowing",
      losses.length > 0 && `it loses ${listSome(losses, 8)}`,
      ...(draft.ledger?.entries ?? [])
        .filter(isLost)
        .slice(0, MOST_NAMED)
        .map(({ fact }) => `the user will be warned that this sentence may be lost: ${clip(fact, 120)}`),
    ];
    return { entry: number, title, id: idOf(draft), faults: [], remarks: remarks.filter((remark) => remark !== false) };
  });
  return { submissions, proposalSet, receipts };
}
