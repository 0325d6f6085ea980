import type { Evidence, FindingKind, Origin } from "@/lib/contract/shapes";
import { pastedIn } from "@/lib/conversation/pasted";
import { findNewlyBroken } from "@/lib/edits/broken-links";
import { type Edit, editsOf, notesEditedBy } from "@/lib/edits/edit";
import { namesIn } from "@/lib/edits/exact-values";
import { memoryAfter, plan, refusalOf } from "@/lib/edits/plan";
import { shared, subjectWords } from "@/lib/language/words";
import { isEditable, noteAt } from "@/lib/memory/memory";
import { summaryOf, titleOf } from "@/lib/memory/note";
import { isInsideStore } from "@/lib/memory/paths";
import { isShownBy } from "@/lib/repo/commit-excerpt";
import { isQuoteOf } from "@/lib/text/quote";
import { findSecrets, REDACTED } from "@/lib/text/secrets";
import { valuesBeyondItsSources, valuesBeyondTheStore } from "./founded";
import type { Grounds, Sources } from "./grounds";

export type ViolationKind =
  | "no-evidence"
  | "false-quote"
  | "wrong-speaker"
  | "unfounded-value"
  | "forbidden-path"
  | "secret"
  | "broken-link"
  | "protected";

export type Violation = { kind: ViolationKind; detail: string };

/** By origin, the violations that only warn. Every other one blocks the proposal. */
const WARNINGS: Record<Origin, ViolationKind[]> = {
  rule: [],
  model: [],
  skill: [],
  import: ["no-evidence", "unfounded-value", "broken-link"],
  person: ["no-evidence", "unfounded-value"],
};

function verifyEvidence(evidence: Evidence, { memory, project, turnsAt }: Sources): Violation[] {
  if (evidence.source === "check" || evidence.source === "answer") return [];
  if (evidence.source === "git") {
    if (!project?.repo?.lookUp(evidence.commit)) return [{ kind: "false-quote", detail: "it cites an unknown commit" }];
    return isShownBy(project.repo, evidence)
      ? []
      : [{ kind: "false-quote", detail: `a quotation is not in commit ${evidence.commit.slice(0, 7)}` }];
  }
  if (evidence.source !== "transcript") {
    const text = evidence.source === "note" ? memory.files.get(evidence.path)?.text : project?.read(evidence.path);
    return isQuoteOf(evidence.quote, text ?? "")
      ? []
      : [{ kind: "false-quote", detail: `a quotation is not in ${evidence.path}` }];
  }
  const turns = turnsAt(evidence.session, evidence.uuid).filter((turn) => isQuoteOf(evidence.quote, turn.text));
  if (turns.length === 0) return [{ kind: "false-quote", detail: "a quotation is not in the turn that it cites" }];
  if (turns.some((turn) => turn.speaker === evidence.speaker)) return [];
  return [{ kind: "wrong-speaker", detail: `a quotation is wrongly credited to the ${evidence.speaker}` }];
}

/** The words that an edit puts into the store, less the names and paths that our own code made for it. */
function wordsWrittenBy(edit: Edit): string {
  const written =
    "text" in edit
      ? edit.text
      : (("line" in edit && edit.line) || "").replace(/\]\([^)]*\)|\[\[[^\]]*\]\]|`[^`]*\.md`/, "");
  return written
    .replace(/(?<=^---\r?\n)name: .*/, "")
    .replace(/%[\dA-F]{2}/g, " ")
    .replace(/\.\.\//g, "");
}

function verifyEdit(edit: Edit, grounds: Grounds, sources: Sources, isWorded: boolean): Violation[] {
  const { memory } = sources;
  const forbidden = notesEditedBy(edit).find((path) => !isInsideStore(path) || !isEditable(memory, path));
  if (forbidden) return [{ kind: "forbidden-path", detail: `${forbidden} is outside the store or protected` }];
  if (!("file" in edit)) return [];
  const written = wordsWrittenBy(edit);
  if (findSecrets("text" in edit ? edit.text : written).length > 0 || (isWorded && written.includes(REDACTED)))
    return [{ kind: "secret", detail: `it would write a secret to ${edit.file}` }];
  return (isWorded ? valuesBeyondItsSources : valuesBeyondTheStore)(written, edit, grounds, sources).map((value) => ({
    kind: "unfounded-value",
    detail: `${value} comes from neither ${isWorded ? "the notes concerned" : "the store"} nor the evidence`,
  }));
}

const FROM_THE_USER = {
  isIt: (item: Evidence): boolean => "speaker" in item && item.speaker === "user",
  what: "the user's own words",
};

const FROM_THE_PROJECT = {
  isIt: ({ source }: Evidence): boolean => source === "file" || source === "git",
  what: "a project file or a commit",
};

/** What a finding of each kind must quote, where no rule has made sure of it. */
const GROUNDS: Partial<Record<FindingKind, typeof FROM_THE_USER>> = {
  corrected: FROM_THE_USER,
  gap: FROM_THE_USER,
  "not-working": FROM_THE_USER,
  drift: FROM_THE_PROJECT,
  derivable: FROM_THE_PROJECT,
};

/** A log or a review comment stands in the user's message, and is not their word. */
function wasPasted(item: Evidence, { turnsAt }: Sources): boolean {
  if (item.source !== "transcript" || item.speaker !== "user") return false;
  const turns = turnsAt(item.session, item.uuid).filter(({ text }) => isQuoteOf(item.quote, text));
  return (
    turns.length > 0 &&
    turns.every(({ text }) => pastedIn(text).some(({ start, end }) => isQuoteOf(item.quote, text.slice(start, end))))
  );
}

function verifyGrounds({ kind, evidence }: Grounds, sources: Sources): Violation[] {
  const { isIt, what } = (kind && GROUNDS[kind]) ?? {
    isIt: (item: Evidence) => item.source !== "check" && (item.source !== "transcript" || FROM_THE_USER.isIt(item)),
    what: "the user, a note or the project",
  };
  return evidence.length === 0 || evidence.some((item) => isIt(item) && !wasPasted(item, sources))
    ? []
    : [{ kind: "wrong-speaker", detail: `it must quote ${what}, and does not` }];
}

/** A true quotation about something else is no ground for removing a note. It must share its subject, or a name in it. */
function verifyRemovals({ evidence }: Grounds, edits: Edit[], { memory }: Sources): Violation[] {
  return editsOf(edits, "retire").flatMap(({ file }): Violation[] => {
    const note = noteAt(memory, file);
    if (!note) return [];
    const subject = subjectWords(`${titleOf(note)} ${summaryOf(note)}`);
    const bears = (item: Evidence): boolean => {
      const text = `${"quote" in item ? item.quote : item.detail} ${item.source === "file" ? item.path : ""}`;
      return shared(subjectWords(text), subject).length > 0 || namesIn(text).some((name) => note.text.includes(name));
    };
    return evidence.some((item) => !(item.source === "note" && item.path === file) && bears(item))
      ? []
      : [{ kind: "no-evidence", detail: `nothing that it cites is about ${file}, so that note cannot be removed` }];
  });
}

function verifyLinks(edits: Edit[], { memory }: Sources): Violation[] {
  const planned = plan(memory, [{ id: "", kind: "edit", edits }]);
  return findNewlyBroken(memory, memoryAfter(memory, planned), [...planned.files.keys()]).map(({ file, target }) => ({
    kind: "broken-link",
    detail: `the link to ${target} in ${file} would lead nowhere`,
  }));
}

function verifyAllowed({ kind = "edit" }: Grounds, edits: Edit[], { memory }: Sources, origin: Origin): Violation[] {
  const refusal = refusalOf(memory, { kind, origin, edits });
  return refusal ? [{ kind: "protected", detail: refusal }] : [];
}

/**
 * The one gate for findings and proposals of every origin. What was worded elsewhere is held to more than what a rule
 * computed or the user typed: its grounds, its every number and its links.
 */
export function verify(grounds: Grounds, edits: Edit[], sources: Sources, origin: Origin = "rule"): Violation[] {
  const isWorded = origin !== "rule" && origin !== "person";
  const violations = [
    ...(grounds.evidence.length === 0 ? [{ kind: "no-evidence" as const, detail: "it has no evidence" }] : []),
    ...grounds.evidence.flatMap((evidence) => verifyEvidence(evidence, sources)),
    ...edits.flatMap((edit) => verifyEdit(edit, grounds, sources, isWorded)),
    // A rule's edits come here with their alternatives, and each remedy has been tried alone.
    ...(origin === "rule" ? [] : verifyAllowed(grounds, edits, sources, origin)),
  ];
  if (!isWorded) return violations;
  // A comparison has audited its own links, and they only warn. Planning each of its rows again would double its time.
  return [
    ...violations,
    ...verifyGrounds(grounds, sources),
    ...(origin === "import" ? [] : [...verifyRemovals(grounds, edits, sources), ...verifyLinks(edits, sources)]),
  ];
}

export function blocking(violations: Violation[], origin: Origin): Violation[] {
  return violations.filter(({ kind }) => !WARNINGS[origin].includes(kind));
}
