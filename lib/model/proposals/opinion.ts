import type { NoteVerdict } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { Draft } from "@/lib/drafts/draft";
import { editsOf, type SavedProposal } from "@/lib/edits/edit";
import { topicWords } from "@/lib/language/words";
import { LONG_LINE } from "@/lib/memory/entry";
import { unreadHolding } from "@/lib/memory/unread";
import { areRivals } from "@/lib/review/choices";
import { idOf, toFinding, toProposals } from "@/lib/review/drafts";
import { admit, type ProposalSet } from "@/lib/review/proposal-set";
import { rank } from "@/lib/review/rank";
import { clip, squash } from "@/lib/text/format";
import { lineAround } from "@/lib/text/lines";

/** What a model has said of the notes and of the rules' results. */
export type Opinion = {
  confirmations: NoteVerdict[];
  /** The results of the rules that it takes for false alarms. */
  doubts: { id: string; reason: string }[];
};

type Offer = [Draft, SavedProposal[]];

/** The text under judgement could talk a model out of these. */
function isExemptFromDoubt({ kind }: Draft): boolean {
  return kind === "secret" || kind === "injection";
}

/** The model was not shown the files that could not be read. */
function mayBeWrittenDown({ kind, remedies }: Draft, { memory }: CheckInput): boolean {
  const [listing] = editsOf(remedies[0]?.edits ?? [], "list");
  return (
    kind === "gap" && unreadHolding(memory, topicWords(listing?.line.replace(/\(.*?\)/, "") ?? ""), 0.5).length > 0
  );
}

/** The rules move a long index line's detail into its note word for word, which no shorter wording can match. */
function rewordsLongLine({ remedies }: Draft, { memory }: CheckInput): boolean {
  return editsOf(remedies[0]?.edits ?? [], "replace").some(({ file, start }) => {
    const line = lineAround(memory.index.text, start);
    return file === memory.indexPath && memory.index.text.slice(line.start, line.end).trimEnd().length > LONG_LINE;
  });
}

function isRivalOf(offered: SavedProposal[]): (other: Offer) => boolean {
  return ([, theirs]) => theirs.some((other) => offered.some((ours) => areRivals(ours, other)));
}

export function withDoubts(proposalSet: ProposalSet, doubts: Opinion["doubts"], input: CheckInput): ProposalSet {
  if (doubts.length === 0) return proposalSet;
  const offers = [...proposalSet.offers].map(([draft, offered]): Offer => {
    const doubt = doubts.find(({ id }) => id === idOf(draft));
    if (!doubt || draft.grade === "certain" || isExemptFromDoubt(draft)) return [draft, offered];
    const doubted: Draft = { ...draft, grade: "hint", verdict: undefined, doubt: clip(squash(doubt.reason), 400) };
    return [doubted, offered.length > 0 ? toProposals(doubted, input) : []];
  });
  return { ...proposalSet, offers: new Map(offers) };
}

/**
 * Lays a model's draft among the others, or says why it may not lie there. Where two are rivals they become a choice, in
 * which the model's is recommended if it was written to replace the rule's or mends a graver fault. A rule's fix is never
 * taken off the table.
 */
export function withSuggestion(proposalSet: ProposalSet, suggested: Draft, input: CheckInput): ProposalSet | string {
  const others = [...proposalSet.offers];
  const admitted = admit(suggested, input);
  if (!admitted) return "it concerns a note that another project wrote into this folder";
  if (mayBeWrittenDown(admitted, input)) return "a file that could not be read may already say this";
  const isOnSubject = ({ kind, notes }: Draft): boolean =>
    admitted.kind === "gap" ? kind === "gap" : notes.some((note) => admitted.notes.includes(note));
  const replaced = others
    .map(([draft]) => draft)
    .filter((draft) => admitted.replaces?.includes(idOf(draft)) && !isExemptFromDoubt(draft) && isOnSubject(draft));
  // What the user has rejected does not come back in other words.
  if (replaced.some((draft) => !proposalSet.isLive(toFinding(draft)))) return "the user has rejected what it replaces";

  const draft = { ...admitted, replaces: replaced.length > 0 ? replaced.map(idOf) : undefined };
  const offered = toProposals(draft, input);
  const rivals = others.filter(isRivalOf(offered)).map(([rival]) => rival);
  const isCosmetic = draft.kind === "findability";
  if (offered.length === 0 && (isCosmetic || replaced.length > 0)) return "it changes nothing";
  if (isCosmetic && rewordsLongLine(draft, input)) return "the rules see to long index lines";
  if (isCosmetic && rivals.length > 0) return "another proposal already edits these words";

  const leads = rank([...rivals.filter((rival) => !replaced.includes(rival)), draft])[0] === draft;
  const kept = others.filter(([other, theirs]) => theirs.length > 0 || !replaced.includes(other));
  const offer: Offer = [draft, offered];
  return { ...proposalSet, offers: new Map(leads ? [offer, ...kept] : [...kept, offer]) };
}
