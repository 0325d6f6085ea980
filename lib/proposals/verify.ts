import type { Evidence, Finding, Origin, Turn } from "@/lib/contract";
import { isEditable, type Memory } from "@/lib/memory/memory";
import { isInsideStore } from "@/lib/memory/paths";
import { findLiterals } from "@/lib/text/literals";
import { isQuoteOf } from "@/lib/text/quote";
import { findSecrets } from "@/lib/text/secrets";
import type { Edit } from "./edit";

export type ViolationKind =
  "no-evidence" | "false-quote" | "wrong-speaker" | "unfounded-value" | "forbidden-path" | "secret";

export type Violation = { kind: ViolationKind; detail: string };

export type Sources = { memory: Memory; turnsAt: (session: string, uuid: string | null) => Turn[] };

/** By origin, the violations that only warn. Every other one blocks the proposal. */
const WARNINGS: Record<Origin, ViolationKind[]> = {
  rule: [],
  model: [],
  skill: [],
  import: ["no-evidence", "unfounded-value"],
  person: ["no-evidence", "unfounded-value"],
};

function verifyEvidence(evidence: Evidence, { memory, turnsAt }: Sources): Violation[] {
  if (evidence.source === "check") return [];
  if (evidence.source === "note") {
    const isQuoted = isQuoteOf(evidence.quote, memory.files.get(evidence.path)?.text ?? "");
    return isQuoted ? [] : [{ kind: "false-quote", detail: `a quotation is not in ${evidence.path}` }];
  }
  const turns = turnsAt(evidence.session, evidence.uuid).filter((turn) => isQuoteOf(evidence.quote, turn.text));
  if (turns.length === 0) return [{ kind: "false-quote", detail: "a quotation is not in the turn that it cites" }];
  if (turns.some((turn) => turn.speaker === evidence.speaker)) return [];
  return [{ kind: "wrong-speaker", detail: `a quotation is wrongly credited to the ${evidence.speaker}` }];
}

function verifyEdit(edit: Edit, evidence: Evidence[], memory: Memory): Violation[] {
  if (edit.op === "fit-index") return [];
  if (!isInsideStore(edit.file) || (edit.op !== "list" && !isEditable(memory, edit.file))) {
    return [{ kind: "forbidden-path", detail: `${edit.file} is outside the store or protected` }];
  }
  if (edit.op === "retire") return [];
  const written = edit.op === "list" ? edit.line : edit.text;
  if (findSecrets(written).length > 0) return [{ kind: "secret", detail: `it would write a secret to ${edit.file}` }];

  // A new value may come from the user, never from Claude or from tool output.
  const said = evidence.flatMap((item) =>
    item.source === "transcript" && item.speaker === "user" ? [item.quote] : [],
  );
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
  return [...findLiterals(written.replace(/%[\dA-F]{2}/g, " ").replace(/\.\.\//g, ""))]
    .filter((literal) => !isFounded(literal))
    .map((literal) => ({ kind: "unfounded-value", detail: `${literal} comes from neither the store nor the user` }));
}

/** The one gate for findings and proposals of every origin. */
export function verify(finding: Pick<Finding, "evidence">, edits: Edit[], sources: Sources): Violation[] {
  return [
    ...(finding.evidence.length === 0 ? [{ kind: "no-evidence" as const, detail: "it has no evidence" }] : []),
    ...finding.evidence.flatMap((evidence) => verifyEvidence(evidence, sources)),
    ...edits.flatMap((edit) => verifyEdit(edit, finding.evidence, sources.memory)),
  ];
}

export function blocking(violations: Violation[], origin: Origin): Violation[] {
  return violations.filter(({ kind }) => !WARNINGS[origin].includes(kind));
}
