import { CHECKS, followUpChecks, OUTPUT_CHECKS, VERDICT_CHECKS } from "@/lib/checks/checks";
import type { CheckInput, OptionalChecks } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import type { SavedProposal } from "@/lib/edits/edit";
import { memoryAfter, plan } from "@/lib/edits/plan";
import type { Memory } from "@/lib/memory/memory";
import { recurring } from "@/lib/text/kept-results";
import type { Decisions } from "./decisions";
import { idOf } from "./drafts";
import { chosenOf, emptySet, type ProposalSet, withDrafts, withOffers } from "./proposal-set";

/** The store as some proposals would leave it, with no note split. */
function settle(memory: Memory, proposals: SavedProposal[]): Memory {
  const unsplit = proposals.filter(({ kind }) => kind !== "oversized");
  return memoryAfter(memory, plan(memory, unsplit));
}

/**
 * A fix after which its note would need fixing again has misread something. Its fault is still reported, with no edit.
 */
function holdBackUnsettling(proposalSet: ProposalSet, input: CheckInput): ProposalSet {
  const chosen = chosenOf(proposalSet);
  const rewrites = chosen.filter(
    ({ kind, edits }) => kind !== "frontmatter" && edits.some(({ op }) => op === "replace"),
  );
  if (rewrites.length === 0) return proposalSet;
  const rewriteIds = new Set(rewrites.map(({ id }) => id));
  const rewritten = new Set(rewrites.flatMap(({ notes }) => notes));
  // Listing another note or mending its frontmatter bears on none of these, and would have it read again.
  const isAside = ({ kind, notes }: SavedProposal): boolean =>
    (kind === "orphan" || kind === "frontmatter") && !notes.some((note) => rewritten.has(note));
  const settled = settle(
    input.memory,
    chosen.filter((proposal) => !isAside(proposal)),
  );
  // The next dream will likely propose the same.
  for (const note of rewritten) recurring(settled.files.get(note)?.text ?? "");
  const untaken = new Set([...proposalSet.offers.keys()].map(idOf).filter((id) => !rewriteIds.has(id)));
  const again = [...OUTPUT_CHECKS, ...VERDICT_CHECKS]
    .flatMap((check) => check({ ...input, memory: settled }))
    .filter((draft) => draft.remedies.length > 0 && draft.verdict !== undefined && !untaken.has(idOf(draft)));
  const leadsTo = ({ notes, kind }: Draft, next: Draft): boolean =>
    notes.some((note) => next.notes.includes(note) && (note !== settled.indexPath || kind === next.kind));
  const culprits = [...proposalSet.offers.keys()].filter(
    (draft) => rewriteIds.has(idOf(draft)) && again.some((next) => leadsTo(draft, next)),
  );
  return withOffers(
    proposalSet,
    culprits.map((draft) => [draft, []]),
  );
}

/** Told the share of the checks that has run. */
type OnProgress = (fraction: number) => void;

const ALL_CHECKS = CHECKS.length + followUpChecks({}).length;

/** The part of `runRules` that needs no tool output. */
export function draftAhead(input: CheckInput, onProgress: OnProgress): Draft[] {
  return CHECKS.flatMap((check, at) => {
    onProgress(at / ALL_CHECKS);
    return check(input);
  });
}

/** Runs every check but that of the index size. */
export function runRules(
  input: CheckInput,
  decisions: Decisions,
  onProgress: OnProgress,
  optional: OptionalChecks = {},
  drafted: Draft[] = draftAhead(input, onProgress),
): ProposalSet {
  const drafts = [...OUTPUT_CHECKS.flatMap((check) => check(input)), ...drafted];
  const first = holdBackUnsettling(withDrafts(emptySet(decisions, input), drafts, input), input);
  const settled = settle(input.memory, chosenOf(first));
  const followUps = followUpChecks(optional).flatMap((check, at) => {
    onProgress((CHECKS.length + at) / ALL_CHECKS);
    return check(input, settled);
  });
  return withDrafts(first, followUps, input);
}
