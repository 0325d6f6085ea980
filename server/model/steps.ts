import type { CheckInput, Draft } from "@/lib/checks/check";
import type { Turn } from "@/lib/contract";
import { type Notebook, textsBehind } from "@/lib/model/agenda";
import { type Group, halve } from "@/lib/model/groups";
import { type Rewrite, rewriteOf } from "@/lib/model/ledger";
import { auditId, auditQuestion, inRuns, reviewQuestion, siftQuestion } from "@/lib/model/questions";
import { keyOfTurn } from "@/lib/model/said";
import { subjectsOf } from "@/lib/model/subjects";
import { maskSecrets } from "@/lib/text/secrets";
import { estimateTokens } from "@/lib/text/tokens";
import { asFault } from "./engine";
import { hearReview, type Outcome } from "./hearings";
import type { Interview } from "./interview";

// The steps of a pass. Each asks one kind of question, and enters the result in the notebook.

const AUDIT_TOKENS = 8000;

export type Sitting = {
  input: CheckInput;
  interview: Interview;
  notebook: Notebook;
  save: () => void;
  /** Told each verified result, and the notes that it settles. */
  onOutcome: (outcome: Outcome, notes: string[]) => void;
};

export async function sift(sitting: Sitting, turns: Turn[], isOneOfMany: boolean): Promise<void> {
  const { input, interview, notebook, save } = sitting;
  const question = siftQuestion(input, turns);
  const { marks } = await interview.open(question, isOneOfMany)();
  for (const turn of turns) notebook.sifted[keyOfTurn(turn)] = null;
  for (const { id, notes, isLasting } of marks) {
    const turn = question.exhibits.turnOf(id);
    if (turn?.speaker === "user")
      notebook.sifted[keyOfTurn(turn)] = {
        notes: notes.filter((path) => subjectsOf(input.memory).has(path)),
        isLasting,
      };
  }
  save();
}

export async function audit({ input, interview, notebook, save }: Sitting, drafts: Draft[]): Promise<void> {
  const due = drafts
    .flatMap((draft) => rewriteOf(input.memory, draft) ?? [])
    .filter(({ key, ledger }) => ledger.entries.length > 0 && !notebook.audits[key]);
  const tokensOf = (rewrite: Rewrite): number => estimateTokens(auditQuestion([rewrite]).text);
  for (const rewrites of inRuns(due, tokensOf, AUDIT_TOKENS)) {
    const { marks } = await interview.open(auditQuestion(rewrites))();
    for (const [at, { key, ledger }] of rewrites.entries()) {
      notebook.audits[key] = ledger.entries.map((_, place) => {
        const mark = marks.find(({ id }) => id === auditId(at, place));
        return mark ? { status: mark.status, now: maskSecrets(mark.now) } : null;
      });
    }
    save();
  }
}

function enter({ input, notebook }: Sitting, { dossiers }: Group, { changes, confirmations, doubts }: Outcome): void {
  const paths = dossiers.map(({ note }) => note.path);
  for (const { note, key, leads, ruleResults } of dossiers) {
    // A change to notes that were only looked up is kept with the first note of the group.
    const isOwn = ({ notes }: Draft): boolean =>
      notes.includes(note.path) || (note.path === paths[0] && !notes.some((path) => paths.includes(path)));
    notebook.judgements[note.path] = {
      key,
      leads: leads.map(keyOfTurn),
      heardUpTo: input.conversations.said.at(-1)?.time ?? "",
      confirmation: confirmations.get(note.path) ?? null,
      suggestions: changes
        .filter(({ draft }) => isOwn(draft))
        .map(({ suggestion, draft }) => ({
          suggestion: { ...suggestion, reason: maskSecrets(suggestion.reason), title: maskSecrets(suggestion.title) },
          texts: textsBehind(draft, input),
        })),
      doubts: doubts
        .filter(({ id }) => ruleResults.some((result) => result.includes(`id="${id}"`)))
        .map(({ id, reason }) => ({ id, reason: maskSecrets(reason) })),
    };
  }
}

/** A group that is too much for the model is halved. An answer that ran too long was paid for, so that is tried once. */
export async function review(
  sitting: Sitting,
  group: Group,
  isOneOfMany: boolean,
  isHalf: boolean = false,
): Promise<void> {
  const question = reviewQuestion(sitting.input, group);
  let outcome: Outcome;
  try {
    outcome = await hearReview(sitting.interview.open(question, isOneOfMany), question, sitting.input);
  } catch (error) {
    const { kind } = asFault(error);
    if (group.dossiers.length < 2 || !(kind === "too-long" || (kind === "max-tokens" && !isHalf))) throw error;
    for (const half of halve(group)) await review(sitting, half, true, true);
    return;
  }
  enter(sitting, group, outcome);
  sitting.save();
  sitting.onOutcome(
    outcome,
    group.dossiers.map(({ note }) => note.path),
  );
  await audit(
    sitting,
    outcome.changes.map(({ draft }) => draft),
  );
}
