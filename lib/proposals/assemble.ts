import type { CheckInput, Draft } from "@/lib/checks/check";
import { checkIndexSize } from "@/lib/checks/index-size";
import type { Dream, Finding } from "@/lib/contract";
import { loadIndex } from "@/lib/memory/index-load";
import { fingerprint } from "@/lib/text/fingerprint";
import { maskSecrets } from "@/lib/text/secrets";
import { joinOverlapping } from "./choices";
import { recommendedOf, type SavedProposal } from "./edit";
import { findLosses } from "./losses";
import { plan } from "./plan";
import { cap, rank, rowsOf } from "./rank";
import { blocking, verify } from "./verify";

export type Assembled = Pick<Dream, "index" | "notes" | "findings" | "notChecked"> & {
  proposals: SavedProposal[];
  deferred: SavedProposal[];
};

export function toFinding({ kind, subject, grade, notes, targets, reason, evidence }: Draft): Finding {
  return {
    id: `${kind}-${fingerprint(subject)}`,
    kind,
    grade,
    notes,
    ...(targets && { targets: targets.map(maskSecrets) }),
    reason: maskSecrets(reason),
    evidence: evidence.map((item) => (item.source === "check" ? { ...item, detail: maskSecrets(item.detail) } : item)),
  };
}

/** The remedies that would change something, as proposals. */
function toProposals(draft: Draft, { memory }: CheckInput): SavedProposal[] {
  const finding = toFinding(draft);
  const proposals = draft.remedies.flatMap(({ action, title, edits }): SavedProposal[] => {
    const id = draft.remedies.length === 1 ? finding.id : `${finding.id}-${action}`;
    const isAdditive = edits.every(({ op }) => op === "list" || op === "fit-index");
    const alone = isAdditive ? null : plan(memory, [{ id, kind: draft.kind, edits }]);
    if (alone?.applied.length === 0) return [];
    const losses = alone ? findLosses(memory, alone) : [];
    const preselected = draft.grade === "certain" && action !== "delete" && losses.length === 0;
    return [{ ...finding, id, action, title: maskSecrets(title), origin: "rule", preselected, losses, edits }];
  });
  if (proposals.length < 2) return proposals;
  return proposals.map((proposal, at) => ({ ...proposal, choice: { group: finding.id, recommended: at === 0 } }));
}

/** From what the checks found to what the user reviews: verify, join overlaps, rank, cap, then see to the index size. */
export function assemble(found: Draft[], input: CheckInput, mostProposals: number): Assembled {
  const { memory, conversations } = input;
  const notChecked: string[] = [];
  const isSound = (draft: Draft): boolean => {
    const edits = draft.remedies.flatMap((remedy) => remedy.edits);
    const [violation] = blocking(verify(draft, edits, { memory, turnsAt: conversations.turnsAt }), "rule");
    if (violation) notChecked.push(maskSecrets(`A finding on ${draft.notes[0]} was dropped: ${violation.detail}.`));
    return !violation;
  };
  const sound = rank(found.filter(isSound));
  const settled = new Set(sound.flatMap((draft) => draft.settles ?? []));
  const drafts = sound.filter(({ kind, notes }) => kind !== "orphan" || !notes.every((note) => settled.has(note)));

  const offered = drafts.map((draft) => ({ draft, proposals: toProposals(draft, input) }));
  const findings = offered.filter(({ proposals }) => proposals.length === 0).map(({ draft }) => toFinding(draft));
  const others = joinOverlapping(offered.flatMap(({ proposals }) => proposals));

  // Judged with every other proposal ticked, as the watch list can be ticked too.
  const everything = recommendedOf(others);
  const [size] = checkIndexSize(input, plan(memory, everything).index);
  const fits = (size ? toProposals(size, input) : []).filter(
    (fit) => plan(memory, [fit]).applied.length > 0 || plan(memory, [...everything, fit]).applied.includes(fit.id),
  );
  if (size && fits.length === 0)
    findings.unshift({
      ...toFinding(size),
      reason: `${size.reason} Nothing in it can move without hiding a standing rule.`,
    });
  const { proposals, deferred } = cap(rowsOf(rank([...fits, ...others])).flat(), mostProposals);

  const verdicts = new Map(
    drafts.flatMap(({ notes, verdict }) => (verdict ? notes.map((note) => [note, verdict] as const) : [])),
  );
  return {
    index: {
      before: loadIndex(memory.index.text, memory.indexPath).size,
      after: plan(memory, recommendedOf(proposals)).index,
    },
    notes: memory.notes.map(({ path }) => ({ file: path, verdict: verdicts.get(path) ?? "unverified" })),
    proposals,
    deferred,
    findings,
    notChecked,
  };
}
