import { perText } from "@/lib/collections";
import type { Store } from "@/lib/contract/shapes";
import { confirmationFaults } from "@/lib/model/proposals/suggestions";
import { type AgendaItem, itemsOf } from "@/lib/model/tasks/agenda";
import { resultsToShow } from "@/lib/model/tasks/rule-results";
import { instructionParagraphs, instructionsInContext, type Task, tasksOf } from "@/lib/model/tasks/tasks";
import type { Workspace } from "../storage/workspace";
import type { Submissions } from "./cache/submissions";
import { type KeptLookUp, readVerdicts } from "./cache/verdicts";
import type { LookUpSources } from "./tools/look-up";
import { hasChanged } from "./tools/look-ups";

/** One store after the rules have run. `model` is null where the Claude of the user's own session investigates. */
export type Investigation = LookUpSources & {
  workspace: Workspace;
  store: Store;
  submissions: Submissions;
  model: string | null;
};

/** `reused` have a verdict that still holds. `inContext` are the keys of instructions that every task is shown. */
export type Agenda = { tasks: Task[]; pending: AgendaItem[]; reused: AgendaItem[]; inContext: string[] };

/** What is left to do: a verdict is paid for again only if its note, or the answer to one of its look-ups, has changed. */
export function agendaOf(investigation: Investigation): Agenda {
  const { workspace, store, input, submissions, model } = investigation;
  const { notes, read } = readVerdicts(workspace, store);
  const proposalSet = submissions.proposalSet();
  // The notes of one task share look-ups.
  const differs = perText((json) => {
    const [lookUp, head] = JSON.parse(json) as [KeptLookUp, string | null];
    return hasChanged(lookUp, investigation, head);
  });
  const holds = ({ note, key }: AgendaItem): boolean => {
    const kept = Object.hasOwn(notes, note.path) ? notes[note.path] : undefined;
    return (
      kept?.key === key &&
      (kept.model === model || kept.model === null || model === null) &&
      (!kept.confirmation || confirmationFaults(kept.confirmation, input).length === 0) &&
      !kept.lookUps.some((lookUp) => differs(JSON.stringify([lookUp, kept.head])))
    );
  };
  const items = itemsOf(input, resultsToShow(proposalSet, input));
  const reused = items.filter(holds);
  const pending = items.filter((item) => !reused.includes(item));
  // Where every note is yet to be judged beside them, they need no task of their own.
  const inContext = instructionParagraphs(reused.length === 0 ? instructionsInContext(input) : []).map(
    ({ key }) => key,
  );
  return { tasks: tasksOf(pending, new Set([...read, ...inContext]), input, proposalSet), pending, reused, inContext };
}
