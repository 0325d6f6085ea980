import { respectingProtection } from "@/lib/checks/safety/protection";
import { checkIndexSize } from "@/lib/checks/structure/index-size";
import type { Dream, NoteVerdict } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { recommendedOf, type SavedProposal, takenByAll } from "@/lib/edits/edit";
import { plan } from "@/lib/edits/plan";
import { shared, subjectWords } from "@/lib/language/words";
import { loadOf } from "@/lib/memory/index-load";
import { hasProtection } from "@/lib/memory/protection";
import { type Caps, cap, defer, lineUp, type Queue } from "./caps";
import { NO_DECISIONS, rowKeyOf } from "./decisions";
import { toFinding, toProposals } from "./drafts";
import { chosenOf, emptySet, type ProposalSet, proposalsOf, withDrafts, withOffers } from "./proposal-set";
import { rank } from "./rank";
import { type Applied, findSettled } from "./settled";
import { judgeNotes } from "./verdicts";

export type Assembled = Pick<Dream, "index" | "notes" | "findings" | "settled" | "notChecked"> & {
  proposals: SavedProposal[];
  deferred: SavedProposal[];
};

export type AssemblyOptions = {
  mostProposals: Caps | number;
  /** Confirmations from elsewhere than this run of the rules: the last dream's, and a model's. */
  confirmations: NoteVerdict[];
  queue?: Queue;
  applied?: Applied[];
};

/** The size is judged with every other proposal ticked, as the watch list can be ticked too. */
function withIndexSizeRow(proposalSet: ProposalSet, input: CheckInput, others: SavedProposal[]): ProposalSet {
  const { memory } = input;
  const [size] = checkIndexSize(input, plan(memory, others).index).map((draft) => respectingProtection(draft, memory));
  if (!size) return proposalSet;
  const unaided = others.filter(({ edits }) => !edits.some(({ op }) => op === "trim-lines"));
  const fits = toProposals(size, input);
  const helps = fits.some((fit) =>
    [[], unaided].some((beside) => plan(memory, [...beside, fit]).applied.includes(fit.id)),
  );
  const harm = `hiding a standing rule or open work${hasProtection(memory, memory.index) ? " or changing protected lines" : ""}`;
  const draft =
    helps || size.remedies.length === 0
      ? size
      : {
          ...size,
          reason: `${size.reason} ${memory.files.get(memory.indexPath)?.flaw ?? `Nothing in it can move without ${harm}.`}`,
          remedies: [],
        };
  return withOffers(proposalSet, [[draft, helps ? fits : []]]);
}

/** One row a cause: a hint gives way to a note that was worded from its messages, or to a rule that is not working. */
function isWorded(hint: Draft, drafts: Draft[]): boolean {
  if (hint.kind !== "repeated") return false;
  const messagesOf = ({ evidence }: Draft): Set<string> =>
    new Set(evidence.flatMap((item) => (item.source === "transcript" ? [`${item.session} ${item.time}`] : [])));
  // A message may ask for several things, so the row must have the hint's words too.
  const namesIt = ({ reason, evidence }: Draft): boolean => {
    const words = subjectWords([reason, ...evidence.map((item) => ("quote" in item ? item.quote : ""))].join("\n"));
    return hint.subject.split(" ").every((word) => words.has(word));
  };
  return drafts.some(
    (draft) =>
      (draft.kind === "gap" || draft.follows !== undefined) &&
      shared(messagesOf(hint), messagesOf(draft)).length >= Math.min(2, messagesOf(draft).size || 2) &&
      namesIt(draft),
  );
}

/** From the verified drafts to what the user reviews: judge the index size, rank and cap. */
export function assemble(verified: ProposalSet, input: CheckInput, options: AssemblyOptions): Assembled {
  const { mostProposals, confirmations, queue = [], applied = [] } = options;
  const { memory, now } = input;
  const settled = findSettled(proposalsOf(verified), applied, input);
  const settledRows = new Set(settled.map(({ id }) => id));
  const isOpen = (proposal: SavedProposal): boolean => !settledRows.has(rowKeyOf(proposal));
  const proposalSet = withIndexSizeRow(verified, input, chosenOf(verified).filter(isOpen));

  // What the user has dismissed or a model doubts takes no place under a cap.
  const ranked = lineUp(proposalsOf(proposalSet).filter(isOpen), queue);
  const live = new Set(recommendedOf(ranked).filter(proposalSet.isLive).map(rowKeyOf));
  const doubted = new Set(
    recommendedOf(ranked)
      .filter(({ doubt }) => doubt)
      .map(rowKeyOf),
  );
  const isLive = (proposal: SavedProposal): boolean => live.has(rowKeyOf(proposal));
  const isDoubted = (proposal: SavedProposal): boolean => doubted.has(rowKeyOf(proposal));
  const { within, beyond } = cap(
    ranked.filter((each) => isLive(each) && !isDoubted(each)),
    mostProposals,
    now,
  );
  const findings = [...proposalSet.offers]
    .filter(([draft, offered]) => offered.length === 0 && !isWorded(draft, [...proposalSet.offers.keys()]))
    .map(([draft]) => toFinding(draft));
  return {
    index: {
      before: loadOf(memory).size,
      after: plan(memory, takenByAll(within)).index,
    },
    notes: judgeNotes([...proposalSet.offers.keys()], input, confirmations),
    proposals: within,
    deferred: [
      ...[...beyond, ...ranked.filter((each) => isLive(each) && isDoubted(each))].map((each) => defer(each, now)),
      ...ranked
        .filter((each) => !isLive(each))
        .map((each) => ({ ...each, preselected: false, wasDismissed: !isDoubted(each) })),
    ],
    findings: rank(findings),
    settled,
    notChecked: proposalSet.dropped,
  };
}

/** Puts dormant notes on the watch list, whatever the cap. One row a cause: a note that has another row gets none. */
export function withDormant(assembled: Assembled, drafts: Draft[], input: CheckInput, queue: Queue): Assembled {
  const { proposals, deferred, findings } = assembled;
  const named = new Set([...proposals, ...deferred, ...findings].flatMap(({ notes }) => notes));
  const unnamed = drafts.filter(({ notes }) => !notes.some((note) => named.has(note)));
  const { offers } = withDrafts(emptySet(NO_DECISIONS, input), unnamed, input);
  const dormant = lineUp([...offers.values()].flat(), queue).map((each) => defer(each, input.now));
  return { ...assembled, deferred: [...deferred, ...dormant] };
}
