import type { CheckInput } from "@/lib/checks/check";
import { findInstructedCures } from "@/lib/checks/gaps/failures";
import { agreesWith } from "@/lib/checks/gaps/new-note";
import { findInstructedRequests } from "@/lib/checks/gaps/requests";
import type { Evidence, Finding, Mark, Settled } from "@/lib/contract";
import { wordsOf } from "@/lib/memory/statements";
import { instructionEvidence, instructionsOf } from "@/lib/project/instructions";
import { maskSecrets } from "@/lib/text/secrets";
import { containment, subjectWords } from "@/lib/text/words";
import { writesOf } from "@/lib/transcript/note-calls";
import { isMechanical, isUrgent } from "./caps";
import { quoteKeysOf, rowKeyOf } from "./decisions";
import { toFinding } from "./drafts";
import { editsOf, type SavedProposal } from "./edit";
import { rowsOf } from "./rank";

/** A proposal of an earlier dream that was applied, and has not been restored. */
export type Applied = { proposal: SavedProposal; time: string; backup: string };

const SAME_WORDS = 0.75;

/** A rule stays applied while its note exists, in whatever words, or until the user asks for it anew. */
function addedSameRule(head: SavedProposal, { proposal, time }: Applied, { memory }: CheckInput): boolean {
  const earlier = quoteKeysOf(proposal);
  if (rowKeyOf(proposal) !== rowKeyOf(head) && !quoteKeysOf(head).some((key) => earlier.includes(key))) return false;
  const isSaidAgain = head.evidence.some((item) => item.source === "transcript" && item.time > time);
  return !isSaidAgain || editsOf(proposal.edits, "create").some(({ file }) => memory.files.has(file));
}

/** The very words are back, and no session wrote them: someone undid the change on purpose. */
function madeSameChange(head: SavedProposal, { proposal, time }: Applied, input: CheckInput): boolean {
  if (rowKeyOf(proposal) !== rowKeyOf(head)) return false;
  const [earlier, present] = [quoteKeysOf(proposal), quoteKeysOf(head)];
  const writes = head.notes.flatMap((note) => writesOf(input.conversations, input.memory.root, note));
  return (
    present.length > 0 && present.every((key) => earlier.includes(key)) && writes.every((write) => write.time <= time)
  );
}

function appliedMark(head: SavedProposal, applied: Applied[], input: CheckInput): Mark | undefined {
  const isSame = head.kind === "gap" ? addedSameRule : madeSameChange;
  const earlier = applied.find((each) => each.proposal.kind === head.kind && isSame(head, each, input));
  return earlier && { as: "applied", time: earlier.time, backup: earlier.backup };
}

/** For a finding whose last piece of evidence is the line of an instruction file. */
function asInstructed(finding: Finding): Settled[] {
  const last = finding.evidence.at(-1);
  return last?.source === "file"
    ? [settle(finding, { as: "instructed", path: maskSecrets(last.path), line: last.line })]
    : [];
}

/** The rules look in the instruction files before they draft a note. A model or a skill may not have. */
function instructionFor({ kind, origin, edits }: SavedProposal, { project }: CheckInput): Evidence | undefined {
  const [listing] = kind === "gap" && origin !== "rule" ? editsOf(edits, "list") : [];
  const hook = listing?.line.replace(/^.*?\]\(.*?\)/, "") ?? "";
  const words = subjectWords(hook);
  if (words.size < 3) return undefined;
  const rule = instructionsOf(project).find(
    (each) => containment(words, wordsOf(each)) >= SAME_WORDS && agreesWith(each, hook),
  );
  return rule && instructionEvidence(rule);
}

/** A row as a finding: what it said, with nothing left to apply. */
export function settle({ id, kind, grade, notes, reason, evidence }: Finding, mark: Mark): Settled {
  return { id, kind, grade, notes, reason, evidence, mark };
}

/**
 * What has been seen to before, by its row's key. A secret or a broken link that is there again is a fault again, whoever put
 * it back. `applied` is newest first.
 */
export function findSettled(proposals: SavedProposal[], applied: Applied[], input: CheckInput): Settled[] {
  const proposed = rowsOf(proposals).flatMap((row) => {
    const [head] = row as [SavedProposal];
    if (isUrgent(head) || isMechanical(head) || row.some(({ kind }) => kind !== head.kind)) return [];
    const finding = { ...head, id: rowKeyOf(head) };
    const instruction = instructionFor(head, input);
    if (instruction) return asInstructed({ ...finding, evidence: [...head.evidence, instruction] });
    const mark = appliedMark(head, applied, input);
    return mark ? [settle(finding, mark)] : [];
  });
  const undrafted = [...findInstructedRequests(input), ...findInstructedCures(input)].map(toFinding);
  return [...new Map([...proposed, ...undrafted.flatMap(asInstructed)].map((each) => [each.id, each])).values()];
}
