import { once } from "@/lib/collections";
import type { FindingKind } from "@/lib/contract";
import { type Memory, noteAt } from "@/lib/memory/memory";
import { entriesOf, textOf } from "@/lib/memory/passages";
import type { SavedProposal } from "@/lib/proposals/edit";
import { routesOf } from "@/lib/reach/reach";
import { listSome, squash } from "@/lib/text/format";
import type { Asked, RecallQuestion } from "./recall";

/** These replace a fact, where the other kinds only move or tidy it. */
const CORRECTING: FindingKind[] = [
  "corrected",
  "drift",
  "contradiction",
  "expired",
  "relative-date",
  "injection",
  "secret",
];

type Standing = (question: RecallQuestion) => { holder: string | undefined; way: string };

/** Which file holds a question's quotation, and how a session is led there. */
function standingIn(memory: Memory): Standing {
  const routes = once(() => routesOf(memory));
  return ({ note: path, quote }) => {
    const files = [...(noteAt(memory, path) ? [noteAt(memory, path)] : []), ...memory.notes, memory.index];
    const holder = files.find((note) => note && squash(note.text).includes(squash(quote)));
    const entries = holder
      ? entriesOf(memory, holder).map((entry) => `${entry.note.path} ${squash(textOf(entry))}`)
      : [];
    return { holder: holder?.path, way: JSON.stringify([holder?.path, routes().get(holder?.path ?? ""), entries]) };
  };
}

/**
 * A proposal is a cause if the question would stand differently without it. Two that each suffice hide each other that
 * way, so then each is tried alone. `storeWith` gives the store as some proposals would leave it.
 */
export function createBlame(
  ticked: SavedProposal[],
  storeWith: (some: SavedProposal[]) => Memory,
): (question: RecallQuestion) => Pick<Asked, "causes" | "isCorrected"> {
  const [today, proposed] = [standingIn(storeWith([])), standingIn(storeWith(ticked))];
  const trials = ticked.map((proposal) => ({
    proposal,
    without: once(() => standingIn(storeWith(ticked.filter((other) => other !== proposal)))),
    alone: once(() => standingIn(storeWith([proposal]))),
  }));
  return (question) => {
    const [before, after] = [today(question), proposed(question)];
    if (before.way === after.way) return { causes: [], isCorrected: false };
    const needed = trials.filter(({ without }) => without()(question).way !== after.way);
    const causes = (
      needed.length > 0 ? needed : trials.filter(({ alone }) => alone()(question).way !== before.way)
    ).map(({ proposal }) => proposal);
    return {
      causes: causes.map(({ id, title, notes }) => ({
        id,
        title: notes.length > 0 ? `${listSome(notes, 2)}: ${title}` : title,
      })),
      isCorrected: after.holder === undefined && causes.some(({ kind }) => CORRECTING.includes(kind)),
    };
  };
}
