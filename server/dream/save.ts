import type { NoteVerdict, Receipt } from "@/lib/contract/shapes";
import type { Assembled } from "@/lib/review/assemble";
import { countAllReferences } from "@/lib/review/references";
import { lastingConfirmations } from "@/lib/review/verdicts";
import { listSome } from "@/lib/text/format";
import { opinionIn, readVerdicts } from "../agent/cache/verdicts";
import type { InvestigationResult } from "../agent/investigate";
import { describeDamage } from "../saved/damage";
import { DREAMS, dreamIfWhole, type SavedDream, standingVerdicts } from "../saved/dreams";
import { rememberSecrets } from "../storage/remembered-secrets";
import { saveSnapshot } from "../storage/snapshots";
import { timeOf } from "../storage/workspace";
import { type StoreReading, tellingValuesOf } from "../stores/read";
import { keepDecided } from "./decided";
import { saveInstructionSnapshot } from "./instruction-snapshot";
import { limitsOfProject, warningsOf } from "./not-checked";
import { withOwnWording } from "./own-wording";
import type { DreamRequest, PreparedDream } from "./prepare";
import { assembleAndWatch } from "./watch";

const MOST_NAMED = 6;

/** What is settled before any model runs. An investigation saves after each task, always under the one id `run`. */
export type Opening = Pick<SavedDream, "run" | "time" | "snapshot"> & {
  /** Those of earlier dreams that still hold. */
  confirmations: NoteVerdict[];
  /** A sentence for each stored file that cannot be read. */
  damage: string[];
};

type Results = { outcome?: InvestigationResult; receipts?: Receipt[] };

function describeRefusals(receipts: Receipt[] = []): string[] {
  return receipts
    .filter(({ id }) => id === null)
    .slice(0, MOST_NAMED)
    .map(({ entry, faults }) => `Entry ${entry} of the submitted proposals was refused: ${faults[0]}.`);
}

/** Keeps the notes as they were read. */
export function openDream(
  { workspace, store }: DreamRequest,
  { memory, states }: StoreReading,
  damage: string[],
): Opening {
  const snapshot = saveSnapshot(workspace, states.values());
  rememberSecrets(
    workspace,
    [...memory.files.values()].flatMap((file) => {
      const [hash, values] = [states.get(file.path)?.hash, tellingValuesOf(file)];
      return hash && values.length > 0 ? [{ hash, values }] : [];
    }),
  );
  const lost: string[] = [];
  const earlier = standingVerdicts(workspace, store, states, memory, (fault) => lost.push(describeDamage(fault)));
  return {
    run: DREAMS.nextId(workspace, store.id),
    // What the user answers or a session says during an investigation comes after its dream.
    time: timeOf(workspace),
    snapshot,
    confirmations: lastingConfirmations(earlier),
    damage: [...damage, ...lost],
  };
}

/** The rows of the rules and of every model so far, ranked and capped. */
export function assembleRows(
  request: DreamRequest,
  { input, submissions }: PreparedDream,
  { run, confirmations: earlier }: Opening,
  isFinal: boolean,
): Assembled {
  const { workspace, store } = request;
  const { doubts, confirmations } = opinionIn(readVerdicts(workspace, store), input);
  const proposalSet = submissions.forReview(doubts);
  const fresh = assembleAndWatch(request, proposalSet, input, [...earlier, ...confirmations], { run, isFinal });
  const shown = dreamIfWhole(workspace, store.id, run);
  return { ...fresh, ...(shown && keepDecided(workspace, shown, fresh, proposalSet)) };
}

export function saveDream(
  { workspace, store }: DreamRequest,
  prepared: PreparedDream,
  { run, time, snapshot, damage }: Opening,
  assembled: Assembled,
  { outcome, receipts }: Results,
): string {
  const { reading, input, evidenceLimits, blindSpots, sessions } = prepared;
  const { memory, problems } = reading;
  const offered = [...assembled.proposals, ...assembled.deferred];
  const warnings = [...damage, ...warningsOf(workspace, store, input.project)];
  const resolutions = offered
    .filter(({ origin, kind }) => origin === "model" && kind === "contradiction")
    .map(({ notes, reason }) => `${listSome(notes)}: ${reason}`);
  DREAMS.write(workspace, store.id, run, {
    run,
    time,
    store,
    snapshot,
    instructionSnapshot: saveInstructionSnapshot(workspace, input.project, [...offered, ...assembled.findings]),
    read: {
      notes: memory.notes.length,
      sessions: sessions.length,
      promptsOnly: sessions.filter(({ hasTranscript }) => !hasTranscript).length,
    },
    references: countAllReferences(input),
    ...assembled,
    ...withOwnWording(workspace, store.id, input, assembled),
    warnings,
    notChecked: [
      ...(outcome?.notChecked ?? []),
      ...warnings,
      ...problems,
      ...(input.project?.instructions?.problems ?? []),
      ...assembled.notChecked,
      ...describeRefusals(receipts),
      ...limitsOfProject(store, assembled.notes),
      ...evidenceLimits,
      ...(outcome?.model.leftOut.length === 0 ? [] : blindSpots),
    ],
    ...(outcome && { model: { ...outcome.model, resolutions } }),
    ...(outcome && outcome.model.failures.length > 0 && { partial: true }),
    receipts,
  });
  return run;
}
