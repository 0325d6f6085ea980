import { join } from "node:path";
import * as z from "zod";
import { once } from "@/lib/collections";
import type { Receipt, Store, Turn } from "@/lib/contract/shapes";
import type { CheckInput } from "@/lib/drafts/check";
import type { FindTurns } from "@/lib/model/proposals/citations";
import { type Opinion, withDoubts } from "@/lib/model/proposals/opinion";
import type { SubmittedEntry } from "@/lib/model/proposals/proposal-file";
import { type Laid, layStanding, type Submission, shownOf, submit } from "@/lib/model/proposals/submissions";
import type { ProposalSet } from "@/lib/review/proposal-set";
import { nextBackupId, standingApplies } from "../../history/backups";
import { storeDataDir } from "../../storage/records";
import { type Format, readUnlessDamaged, writeStored } from "../../storage/stored-json";
import type { Workspace } from "../../storage/workspace";
import type { Scope } from "../../transcripts/ownership";
import { searchTurns } from "../../transcripts/search";
import { migrateNotebooks } from "./notebooks";

const MOST_KEPT = 2000;
const TURNS_TO_TRY = 20;

// Lenient, as all that is taken from it goes through the verifier again.
const SUBMISSIONS: Format<{ submissions: Submission[] }> = {
  name: "submissions",
  version: 1,
  schema: z.object({
    submissions: z.array(
      z.looseObject({
        proposed: z.looseObject({ kind: z.string(), evidence: z.array(z.unknown()), replaces: z.array(z.string()) }),
        subject: z.string(),
        overwrites: z.string(),
        since: z.string(),
      }),
    ),
  }) as z.ZodType as z.ZodType<{ submissions: Submission[] }>,
};

/** The file of one store's worded proposals, of every origin. */
export type Submissions = {
  /** Those that still hold. */
  standing: () => Submission[];
  /** The rules' results, with all that still hold. */
  proposalSet: () => ProposalSet;
  /** Verifies and saves. `extras` gives what is kept with each one that is accepted. */
  submit: (
    entries: SubmittedEntry[],
    origin?: Submission["origin"],
    extras?: (each: Submission) => Partial<Submission>,
  ) => Receipt[];
  update: (change: (standing: Submission[]) => Submission[]) => void;
  /** The rules' results, with those that a dream shows. */
  forReview: (doubts: Opinion["doubts"]) => ProposalSet;
};

export function turnFinder(scope: Scope): FindTurns {
  // A quotation may be cut, and need not keep the punctuation.
  return (words): Turn[] => searchTurns(scope, words.replace(/[\p{P}\p{S}]/gu, " "), { limit: TURNS_TO_TRY });
}

export function openSubmissions(
  workspace: Workspace,
  store: Store,
  scope: Scope,
  ofRules: ProposalSet,
  input: CheckInput,
): Submissions {
  const path = join(storeDataDir(workspace, store.id), "submissions.json");
  const read = (): Submission[] => readUnlessDamaged(path, SUBMISSIONS)?.submissions ?? [];
  const applies = once(() => standingApplies(workspace, store.id));
  const wasApplied = (id: string, since: string): boolean =>
    applies().some((apply) => apply.id > since && apply.proposals.some((each) => each.id === id));
  let kept = read();
  const seen = new Set(kept.map(({ subject }) => subject));
  let laid: Laid | undefined;

  const standing = (): Laid => {
    laid ??= layStanding(kept, ofRules, input, wasApplied);
    kept = laid.submissions;
    return laid;
  };
  const save = (all: Submission[]): void => {
    kept = all;
    for (const { subject } of all) seen.add(subject);
    // Another process may have added some since this one began.
    const others = read().filter(({ subject }) => !seen.has(subject));
    writeStored(path, SUBMISSIONS, { submissions: [...others, ...all].slice(-MOST_KEPT) });
  };
  const submissions: Submissions = {
    standing: () => standing().submissions,
    proposalSet: () => standing().proposalSet,
    submit: (entries, origin, extras) => {
      const earlier = standing();
      const options = { findTurns: turnFinder(scope), since: nextBackupId(workspace, store.id), origin };
      const outcome = submit(entries, earlier, input, options);
      const completed = (each: Submission): Submission => {
        const whole = { ...each, ...extras?.(each) };
        return whole.awaitsSecondReader ? whole : { ...whole, displaced: undefined };
      };
      save(outcome.submissions.map((each) => (earlier.submissions.includes(each) ? each : completed(each))));
      laid = { submissions: kept, proposalSet: outcome.proposalSet };
      return outcome.receipts;
    },
    update: (change) => {
      save(change(standing().submissions));
      laid = undefined;
    },
    forReview: (doubts) =>
      layStanding(kept.flatMap(shownOf), withDoubts(ofRules, doubts, input), input, wasApplied).proposalSet,
  };
  migrateNotebooks(workspace, store, input.memory, (entries) => submissions.submit(entries, "model"));
  return submissions;
}
