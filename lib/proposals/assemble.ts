import type { CheckInput } from "@/lib/checks/check";
import { checkIndexSize } from "@/lib/checks/index-size";
import { heedingProtection } from "@/lib/checks/protection";
import type { Dream, NoteVerdict } from "@/lib/contract";
import { loadOf } from "@/lib/memory/index-load";
import { hasProtection } from "@/lib/memory/protection";
import type { Desk } from "./desk";
import { toFinding, toProposals } from "./drafts";
import { recommendedOf, type SavedProposal } from "./edit";
import { plan } from "./plan";
import { cap, rank, rankRows } from "./rank";
import { judgeNotes } from "./verdicts";

export type Assembled = Pick<Dream, "index" | "notes" | "findings" | "notChecked"> & {
  proposals: SavedProposal[];
  deferred: SavedProposal[];
};

export type AssemblyOptions = {
  mostProposals: number;
  /** Confirmations from elsewhere than this run of the rules: the last dream's, and a model's. */
  confirmations: NoteVerdict[];
};

/** The size is judged with every other proposal ticked, as the watch list can be ticked too. */
function seeToSize(desk: Desk, input: CheckInput, others: SavedProposal[]): void {
  const { memory } = input;
  const [size] = checkIndexSize(input, plan(memory, others).index).map((draft) => heedingProtection(draft, memory));
  if (!size) return;
  const unaided = others.filter(({ edits }) => !edits.some(({ op }) => op === "trim-lines"));
  const helps = toProposals(size, input).some((fit) =>
    [[], unaided].some((beside) => plan(memory, [...beside, fit]).applied.includes(fit.id)),
  );
  const harm = `hiding a standing rule${hasProtection(memory, memory.index) ? " or changing protected lines" : ""}`;
  const draft =
    helps || size.remedies.length === 0
      ? size
      : { ...size, reason: `${size.reason} Nothing in it can move without ${harm}.`, remedies: [] };
  desk.offers.set(draft, toProposals(draft, input));
}

/** From the drafts on the desk to what the user reviews: see to the index size, rank and cap. */
export function assemble(desk: Desk, input: CheckInput, { mostProposals, confirmations }: AssemblyOptions): Assembled {
  const { memory } = input;
  seeToSize(desk, input, desk.chosen());

  // What the user has dismissed or a model doubts stays on the watch list, and takes no place under the cap.
  const ranked = rankRows(desk.proposals());
  const isPressing = (proposal: SavedProposal): boolean => desk.isLive(proposal) && !proposal.doubt;
  const { proposals, deferred } = cap(ranked.filter(isPressing), mostProposals);
  const findings = [...desk.offers].filter(([, offered]) => offered.length === 0).map(([draft]) => toFinding(draft));
  return {
    index: {
      before: loadOf(memory).size,
      after: plan(memory, recommendedOf(proposals)).index,
    },
    notes: judgeNotes([...desk.offers.keys()], input, confirmations),
    proposals,
    deferred: [
      ...deferred,
      ...ranked.filter((proposal) => !isPressing(proposal)).map((proposal) => ({ ...proposal, preselected: false })),
    ],
    findings: rank(findings),
    notChecked: desk.dropped,
  };
}
