import { unique } from "@/lib/collections";
import { KINDS } from "@/lib/contract/kinds";
import type { ApplyReceipt } from "@/lib/contract/shapes";
import { findLostSentences } from "@/lib/edits/audit/ledger";
import { findLosses } from "@/lib/edits/audit/losses";
import { unintendedHarm } from "@/lib/edits/audit/unintended";
import type { SavedProposal } from "@/lib/edits/edit";
import { memoryAfter } from "@/lib/edits/plan";
import { isInSight } from "@/lib/memory/listing";
import { currentNotesOf, type Memory } from "@/lib/memory/memory";
import { plainWords } from "@/lib/memory/note";
import { maskSecrets } from "@/lib/text/secrets";
import { saveReceipt } from "../history/receipts";
import { pickProposals } from "../saved/decisions";
import type { Workspace } from "../storage/workspace";
import { findStores } from "../stores/find";
import { readStore } from "../stores/read";
import { outcomeOf, type PlannedApply, type PlannedStoreApply } from "./preview";
import { sessionOf, textsOf } from "./session";

function tokensAround(workspace: Workspace, plannedApply: PlannedApply, after: Memory): ApplyReceipt["tokens"] {
  const { store } = plannedApply.dream;
  // An edit of a project's instruction file has that file for its store, and the project's index loads beside it.
  const owner = store.kind === "instructions" ? findStores(workspace).find(({ id }) => id === store.id) : undefined;
  const tokensOf = (side: "before" | "after", memory: Memory): number =>
    sessionOf(workspace, owner ?? store, owner ? readStore(owner).memory : memory, {
      written: textsOf(plannedApply, side),
    }).tokens;
  return { before: tokensOf("before", plannedApply.reading.memory), after: tokensOf("after", after) };
}

/** Of the notes that both stores have, those to which a loaded index leads only in the first. */
function countOnlyInSight(memory: Memory, other: Memory): number {
  return currentNotesOf(memory).filter(
    ({ path }) => other.files.has(path) && isInSight(memory, path) && !isInSight(other, path),
  ).length;
}

/** A value that goes with its sentence is one fact with it. */
function factsLostIn({ reading: { memory }, plan }: PlannedStoreApply, fixes: SavedProposal[]): string[] {
  const { losses, lostSentences } = unintendedHarm({
    losses: findLosses(memory, plan),
    lostSentences: findLostSentences(memory, plan),
    fixes,
  });
  const sentences = lostSentences.map(({ text }) => text);
  const alone = losses.filter((value) => !sentences.some((sentence) => sentence.includes(plainWords(value))));
  return [...sentences, ...alone].map((fact) => maskSecrets(fact));
}

/** Makes and keeps the receipt of an apply that has been written. Its references take a look at the project, and come later. */
export function issueReceipt(workspace: Workspace, plannedApply: PlannedApply, backup: string): ApplyReceipt {
  const { dream, reading, plan, instructions } = plannedApply;
  const after = memoryAfter(reading.memory, plan);
  const applied = pickProposals(workspace, dream, outcomeOf(plannedApply).applied);
  const receipt: ApplyReceipt = {
    tokens: tokensAround(workspace, plannedApply, after),
    notesBackInSight: countOnlyInSight(after, reading.memory),
    notesOutOfSight: countOnlyInSight(reading.memory, after),
    staleClaimsFixed: applied.filter(({ kind }) => KINDS[kind].sort === "untrue").length,
    factsLost: unique([plannedApply, ...instructions].flatMap((each) => factsLostIn(each, applied))),
  };
  saveReceipt(workspace, { id: backup, store: dream.store }, receipt);
  return receipt;
}
