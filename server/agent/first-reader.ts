import { unique, uniqueBy } from "@/lib/collections";
import type { Evidence, Receipt } from "@/lib/contract/shapes";
import { lookUpAll } from "@/lib/model/proposals/citations";
import { isAboutIndexLine } from "@/lib/model/proposals/index-lines";
import { parseProposalFile } from "@/lib/model/proposals/proposal-file";
import { idOfSubmission, type Submission } from "@/lib/model/proposals/submissions";
import { confirmationFaults } from "@/lib/model/proposals/suggestions";
import type { AgendaItem } from "@/lib/model/tasks/agenda";
import { notesOf } from "@/lib/model/tasks/second-reading";
import type { Task } from "@/lib/model/tasks/tasks";
import { idOf } from "@/lib/review/drafts";
import { addressOf, reveal } from "@/lib/text/addresses";
import { fingerprint } from "@/lib/text/fingerprint";
import { listSome } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import { turnFinder } from "./cache/submissions";
import { type KeptVerdict, updateVerdicts } from "./cache/verdicts";
import type { Investigation } from "./investigation";
import type { HandIn } from "./tools/hand-in";
import type { Step } from "./tools/look-ups";

const LONGEST_TRAIL = 40;

/** Takes one model's look-ups and results, for the tasks that it has been given. */
export type FirstReader = {
  begin: (task: Task) => void;
  onStep: (step: Step) => void;
  /** Gives the verifier's answer. */
  handIn: (result: HandIn) => string;
  /** Every note has its verdict, and nothing is waiting to be mended. */
  isDone: () => boolean;
  /** For a task that the model has left by its own choice. */
  end: (task: Task) => void;
  /** The notes that have a verdict, and the proposals accepted, mended and still refused. */
  tally: () => { judged: string[]; accepted: string[]; repaired: number; dropped: string[] };
};

/** A model fills in fields that do not apply. */
function withoutEmpty(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== "" && JSON.stringify(value) !== "[]"),
  );
}

function describeReceipt({ entry, id, faults, remarks }: Receipt): string {
  return `Proposal ${entry} is ${id ? `accepted as ${id}` : "refused"}${unique([...faults, ...remarks])
    .map((line) => `; ${line.replace(/\.$/, "")}`)
    .join("")}.`;
}

export function createFirstReader(investigation: Investigation, inContext: string[]): FirstReader {
  const { workspace, store, input, scope, submissions, model } = investigation;
  const steps: Step[] = [];
  /** `since` counts the steps that were made before the note was given. */
  const given = new Map<string, AgendaItem & { since: number }>();
  const judged = new Set<string>();
  /** If a confirmation is refused and never mended, its note is unverified. */
  const unconfirmed = new Set<string>();
  const accepted = new Set<string>();
  /** By kind and notes, as a mended proposal may have another title. */
  const refused = new Map<string, string>();
  const doubts: HandIn["doubts"] = [];
  /** Nothing has been handed in yet, or the verifier has asked for something better. */
  let hasMoreToDo = true;
  let [repaired, taskStart] = [0, 0];

  const stepsFor = (paths: string[]): Step[] => {
    const since = Math.min(taskStart, ...paths.map((path) => given.get(path)?.since ?? taskStart));
    return steps.slice(since).filter(({ note }) => !note || paths.includes(note) || !given.has(note));
  };
  const keep = (verdicts: [AgendaItem, Evidence | null][], news: string[]): void => {
    const entries = verdicts.map(([{ note, key }, confirmation]): [string, KeptVerdict] => {
      const ids = [...submissions.proposalSet().offers.keys()]
        .filter(({ notes }) => notes.includes(note.path))
        .map(idOf);
      const lookUps = stepsFor([note.path]).map(({ tool, args, digest }) => ({ tool, args, digest }));
      judged.add(note.path);
      return [
        note.path,
        {
          text: fingerprint(note.text),
          key,
          model,
          head: input.project?.repo?.head ?? null,
          lookUps: uniqueBy(lookUps, (lookUp) => JSON.stringify(lookUp)),
          confirmation,
          doubts: doubts.filter(({ id }) => ids.includes(id)),
        },
      ];
    });
    updateVerdicts(workspace, store, ({ notes, read }) => ({
      notes: Object.fromEntries(
        [...Object.entries(notes), ...entries].filter(([path]) => input.memory.files.has(path)),
      ),
      read: unique([...read, ...inContext, ...news]),
    }));
  };

  const propose = (proposals: HandIn["proposals"]): Receipt[] => {
    if (proposals.length === 0) return [];
    const extras = (submission: Submission): Partial<Submission> => ({
      trail: unique(stepsFor(notesOf(submission)).map(({ summary }) => summary)).slice(-LONGEST_TRAIL),
      ...(model && { awaitsSecondReader: true }),
    });
    const entries = parseProposalFile(JSON.stringify(proposals.map(withoutEmpty)));
    const receipts = submissions.submit(entries, model ? "model" : undefined, extras);
    const earlier = new Set(refused.keys());
    for (const [at, { id, title, faults }] of receipts.entries()) {
      const { atFault = [], edits = [], remove = [], evidence = [], kind = "" } = proposals[at] ?? {};
      const notes = unique([...[...atFault, ...edits].map(({ note }) => note), ...remove]).sort();
      const subject = (isAboutIndexLine({ kind }) ? evidence[0]?.quote : notes[0]) ?? "";
      if (!id) refused.set(subject, `Dropped “${title}”: ${faults.join("; ")}.`);
      else accepted.add(id);
      if (id && earlier.delete(subject) && refused.delete(subject)) repaired++;
    }
    return receipts;
  };

  const judge = ({
    note: written,
    verdict,
    evidence,
  }: HandIn["verdicts"][number]): [AgendaItem, Evidence | null] | string => {
    const item = given.get(reveal(written));
    if (!item) return `${written} is not a note of your task.`;
    const hasRead = (page: number): boolean =>
      steps.some(
        ({ tool, args }) => tool === "read_note" && reveal(String(args.path)) === item.note.path && args.page === page,
      );
    const unread = item.pages.findIndex((_, at) => at > 0 && !hasRead(at + 1));
    if (unread >= 0) return `${written} has no verdict yet: read its page ${unread + 1} and those after it first.`;
    unconfirmed.add(item.note.path);
    if (verdict !== "confirmed") return [item, null];
    const found = lookUpAll(evidence ? [evidence] : [], input, turnFinder(scope));
    const [confirmation] = found.evidence;
    const faults = confirmation ? confirmationFaults(confirmation, input) : [...found.faults, "it needs a citation"];
    return confirmation && faults.length === 0
      ? [item, confirmation]
      : `The confirmation of ${written} is refused: ${faults[0]}.`;
  };
  const open = (): string[] => [...given.keys()].filter((path) => !judged.has(path));

  return {
    begin: ({ items }) => {
      taskStart = steps.length;
      for (const item of items) given.set(item.note.path, { ...item, since: steps.length });
    },
    onStep: (step) => void steps.push(step),
    handIn: (result) => {
      const receipts = propose(result.proposals);
      doubts.push(...result.doubts.map(({ id, reason }) => ({ id, reason: maskSecrets(reason) })));
      const outcomes = result.verdicts.map(judge);
      keep(
        outcomes.filter((outcome) => typeof outcome !== "string"),
        [],
      );
      hasMoreToDo = receipts.some(({ id, remarks }) => !id || remarks.some((remark) => remark.startsWith("it loses")));
      const lines = [
        ...receipts.map(describeReceipt),
        ...outcomes.filter((outcome) => typeof outcome === "string"),
        open().length > 0
          ? `Still without a verdict: ${listSome(open().map(addressOf), 20)}.`
          : "No verdict is missing.",
      ];
      return maskSecrets(lines.join("\n"));
    },
    isDone: () => open().length === 0 && !hasMoreToDo,
    end: ({ items, news }) => {
      const faulted = submissions
        .standing()
        .filter((each) => accepted.has(idOfSubmission(each)))
        .flatMap(notesOf);
      const implied = items.filter(
        ({ note, pages }) =>
          !judged.has(note.path) && (unconfirmed.has(note.path) || (faulted.includes(note.path) && pages.length < 2)),
      );
      keep(
        implied.map((item) => [item, null]),
        news,
      );
    },
    tally: () => ({ judged: [...judged], accepted: [...accepted], repaired, dropped: [...refused.values()] }),
  };
}
