import type { Evidence, Finding, Origin } from "@/lib/contract";
import { dayOf } from "@/lib/language/calendar";
import { isEditable, type Memory } from "@/lib/memory/memory";
import { isInsideStore } from "@/lib/memory/paths";
import type { Project } from "@/lib/project/project";
import { findLiterals } from "@/lib/text/literals";
import { isQuoteOf } from "@/lib/text/quote";
import { findSecrets } from "@/lib/text/secrets";
import type { Conversations } from "@/lib/transcript/conversations";
import { type Edit, notesEditedBy } from "./edit";

export type ViolationKind =
  "no-evidence" | "false-quote" | "wrong-speaker" | "unfounded-value" | "forbidden-path" | "secret";

export type Violation = { kind: ViolationKind; detail: string };

export type Sources = { memory: Memory; project: Project | null; turnsAt: Conversations["turnsAt"] };

/** By origin, the violations that only warn. Every other one blocks the proposal. */
const WARNINGS: Record<Origin, ViolationKind[]> = {
  rule: [],
  model: [],
  skill: [],
  import: ["no-evidence", "unfounded-value"],
  person: ["no-evidence", "unfounded-value"],
};

function verifyEvidence(evidence: Evidence, { memory, project, turnsAt }: Sources): Violation[] {
  if (evidence.source === "check" || evidence.source === "answer") return [];
  if (evidence.source === "git") {
    return project?.moves().some(({ commit }) => commit === evidence.commit)
      ? []
      : [{ kind: "false-quote", detail: "it cites an unknown commit" }];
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

function verifyEdit(edit: Edit, evidence: Evidence[], { memory, turnsAt }: Sources): Violation[] {
  const forbidden = notesEditedBy(edit).find((path) => !isInsideStore(path) || !isEditable(memory, path));
  if (forbidden) return [{ kind: "forbidden-path", detail: `${forbidden} is outside the store or protected` }];
  if (edit.op !== "replace" && edit.op !== "create" && edit.op !== "list") return [];
  const written = edit.op === "list" ? edit.line.replace(/\]\([^)]*\)|\[\[[^\]]*\]\]/, "") : edit.text;
  if (findSecrets(written).length > 0) return [{ kind: "secret", detail: `it would write a secret to ${edit.file}` }];

  // A new value may come from the user, the project or a measurement. Only a new note may record what a command did.
  const said = evidence.flatMap((item) => {
    if (item.source !== "transcript") return ["quote" in item ? item.quote : item.detail];
    const mayFound = item.speaker === "user" || edit.op !== "replace";
    return mayFound ? turnsAt(item.session, item.uuid).map(({ text, time }) => `${text} ${dayOf(time)}`) : [];
  });
  const isFounded = (literal: string): boolean => {
    const holdsIt = (text: string | null | undefined): boolean =>
      text?.toLowerCase().includes(literal.toLowerCase()) === true;
    const files = [...memory.files.values()];
    return (
      said.some(holdsIt) ||
      holdsIt(memory.files.get(edit.file)?.text) ||
      files.some(({ path }) => holdsIt(path)) ||
      files.some(({ text }) => holdsIt(text))
    );
  };
  return [
    ...findLiterals(
      written
        .replace(/^name: .*/m, "")
        .replace(/%[\dA-F]{2}/g, " ")
        .replace(/\.\.\//g, ""),
    ),
  ]
    .filter((literal) => !isFounded(literal))
    .map((literal) => ({
      kind: "unfounded-value",
      detail: `${literal} comes from neither the store nor the evidence`,
    }));
}

/** The one gate for findings and proposals of every origin. */
export function verify(finding: Pick<Finding, "evidence">, edits: Edit[], sources: Sources): Violation[] {
  return [
    ...(finding.evidence.length === 0 ? [{ kind: "no-evidence" as const, detail: "it has no evidence" }] : []),
    ...finding.evidence.flatMap((evidence) => verifyEvidence(evidence, sources)),
    ...edits.flatMap((edit) => verifyEdit(edit, finding.evidence, sources)),
  ];
}

export function blocking(violations: Violation[], origin: Origin): Violation[] {
  return violations.filter(({ kind }) => !WARNINGS[origin].includes(kind));
}
