import type { CheckInput, Draft } from "@/lib/checks/check";
import { CHECKS, FOLLOW_UP_CHECKS } from "@/lib/checks/checks";
import { checkIndexSize } from "@/lib/checks/index-size";
import type { Dream, NoteVerdict } from "@/lib/contract";
import { loadIndex } from "@/lib/memory/index-load";
import type { Memory } from "@/lib/memory/memory";
import { maskSecrets } from "@/lib/text/secrets";
import { joinOverlapping } from "./choices";
import { type Decisions, dismissalOf } from "./decisions";
import { dropSuperseded, idOf, toFinding, toProposals } from "./drafts";
import { recommendedOf, type SavedProposal } from "./edit";
import { memoryAfter, plan } from "./plan";
import { cap, rank, rowsOf } from "./rank";
import { judgeNotes } from "./verdicts";
import { blocking, verify } from "./verify";

export type Assembled = Pick<Dream, "index" | "notes" | "findings" | "notChecked"> & {
  proposals: SavedProposal[];
  deferred: SavedProposal[];
};

export type AssemblyOptions = {
  mostProposals: number;
  decisions: Decisions;
  earlierVerdicts: NoteVerdict[];
  /** Told the share of the checks that has run. */
  onProgress: (fraction: number) => void;
};

/** Collects the drafts that pass the verifier, each with its proposals. */
type Desk = {
  offers: Map<Draft, SavedProposal[]>;
  dropped: string[];
  take: (drafts: Draft[]) => void;
  proposals: () => SavedProposal[];
};

function createDesk(input: CheckInput): Desk {
  const { memory, project, conversations } = input;
  const offers = new Map<Draft, SavedProposal[]>();
  const dropped: string[] = [];
  const isSound = (draft: Draft): boolean => {
    const violations = verify(
      draft,
      draft.remedies.flatMap(({ edits }) => edits),
      { memory, project, turnsAt: conversations.turnsAt },
    );
    // A fault in a file that we may not edit is still worth knowing.
    const [violation] = blocking(violations, "rule").filter(({ kind }) => kind !== "forbidden-path");
    if (violation)
      dropped.push(
        maskSecrets(
          `A ${draft.kind} finding${draft.notes[0] ? ` on ${draft.notes[0]}` : ""} was dropped: ${violation.detail}.`,
        ),
      );
    return !violation;
  };
  return {
    offers,
    dropped,
    take: (drafts) => {
      const standing = new Set(dropSuperseded([...offers.keys(), ...drafts.filter(isSound)]));
      for (const draft of offers.keys()) if (!standing.has(draft)) offers.delete(draft);
      for (const draft of standing) if (!offers.has(draft)) offers.set(draft, toProposals(draft, input));
    },
    proposals: () => joinOverlapping([...offers.values()].flat()),
  };
}

/**
 * A fix after which its note would need fixing again has misread something. Its fault is still reported, with no edit.
 * Returns whether any fix was held back.
 */
function holdBackUnsettling(desk: Desk, input: CheckInput, chosen: SavedProposal[], settled: Memory): boolean {
  const rewrites = chosen.filter(
    ({ kind, edits }) => kind !== "frontmatter" && edits.some(({ op }) => op === "replace"),
  );
  if (rewrites.length === 0) return false;
  const untaken = new Set(
    [...desk.offers.keys()].map(idOf).filter((id) => !rewrites.some((proposal) => proposal.id === id)),
  );
  const again = CHECKS.flatMap((check) => check({ ...input, memory: settled })).filter(
    (draft) => draft.remedies.length > 0 && draft.verdict !== undefined && !untaken.has(idOf(draft)),
  );
  const leadsTo = ({ notes, kind }: Draft, next: Draft): boolean =>
    notes.some((note) => next.notes.includes(note) && (note !== settled.indexPath || kind === next.kind));
  const culprits = [...desk.offers.keys()].filter(
    (draft) => rewrites.some(({ id }) => id === idOf(draft)) && again.some((next) => leadsTo(draft, next)),
  );
  for (const draft of culprits) desk.offers.set(draft, []);
  return culprits.length > 0;
}

/** The size is judged with every other proposal ticked, as the watch list can be ticked too. */
function seeToSize(desk: Desk, input: CheckInput, others: SavedProposal[]): void {
  const { memory } = input;
  const [size] = checkIndexSize(input, plan(memory, others).index);
  if (!size) return;
  const unaided = others.filter(({ edits }) => !edits.some(({ op }) => op === "trim-lines"));
  const helps = toProposals(size, input).some((fit) =>
    [[], unaided].some((beside) => plan(memory, [...beside, fit]).applied.includes(fit.id)),
  );
  desk.take([
    helps
      ? size
      : { ...size, reason: `${size.reason} Nothing in it can move without hiding a standing rule.`, remedies: [] },
  ]);
}

/** From a store to what the user reviews: check, verify, join overlaps, see to the index size, rank and cap. */
export function assemble(
  input: CheckInput,
  { mostProposals, decisions, earlierVerdicts, onProgress }: AssemblyOptions,
): Assembled {
  const { memory, now } = input;
  const desk = createDesk(input);
  const isLive = (proposal: SavedProposal): boolean => !dismissalOf(proposal, decisions, now);
  const chosen = (): SavedProposal[] => recommendedOf(desk.proposals()).filter(isLive);
  let done = 0;
  const counted = (drafts: Draft[]): Draft[] => {
    onProgress(++done / (CHECKS.length + FOLLOW_UP_CHECKS.length));
    return drafts;
  };

  desk.take(CHECKS.flatMap((check) => counted(check(input))));
  const settle = (): Memory =>
    memoryAfter(
      memory,
      plan(
        memory,
        chosen().filter(({ kind }) => kind !== "oversized"),
      ),
    );
  const tried = settle();
  const settled = holdBackUnsettling(desk, input, chosen(), tried) ? settle() : tried;
  desk.take(FOLLOW_UP_CHECKS.flatMap((check) => counted(check(input, settled))));
  seeToSize(desk, input, chosen());

  // What the user has dismissed stays on the watch list, where it can be revived, and takes no place under the cap.
  const ranked = rowsOf(rank(desk.proposals())).flat();
  const { proposals, deferred } = cap(ranked.filter(isLive), mostProposals);
  const findings = [...desk.offers].filter(([, offered]) => offered.length === 0).map(([draft]) => toFinding(draft));
  return {
    index: {
      before: loadIndex(memory.index.text, memory.indexPath).size,
      after: plan(memory, recommendedOf(proposals)).index,
    },
    notes: judgeNotes([...desk.offers.keys()], input, earlierVerdicts),
    proposals,
    deferred: [
      ...deferred,
      ...ranked.filter((proposal) => !isLive(proposal)).map((proposal) => ({ ...proposal, preselected: false })),
    ],
    findings: rank(findings),
    notChecked: desk.dropped,
  };
}
