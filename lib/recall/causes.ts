import { once, perObject } from "@/lib/collections";
import type { FindingKind } from "@/lib/contract";
import { loadOf } from "@/lib/memory/index-load";
import { type Memory, noteAt } from "@/lib/memory/memory";
import type { Note } from "@/lib/memory/note";
import { entriesOf, textOf } from "@/lib/memory/passages";
import { notesEditedBy, type SavedProposal } from "@/lib/proposals/edit";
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

/** `way`: which file holds the quotation, and how a session is led there. `text`: all that this file says. */
type Standing = { way: string; text: string | undefined };

/** Some of the ticked proposals, which can be tried alone or left out. */
type Group = { proposals: SavedProposal[]; halves: Group[]; alone: () => Memory; without: () => Memory };

const routesIn = perObject((memory: Memory) => routesOf(memory));
const squashed = perObject((note: Note) => squash(note.text));

function holderOf(memory: Memory, { note: path, quote }: RecallQuestion): Note | undefined {
  const words = squash(quote);
  return [noteAt(memory, path), ...memory.notes, memory.index].find((note) => note && squashed(note).includes(words));
}

function standingIn(memory: Memory, question: RecallQuestion): Standing {
  const holder = holderOf(memory, question);
  if (!holder) return { way: "", text: undefined };
  if (holder.path === memory.indexPath)
    return { way: `loaded: ${squash(loadOf(memory).loaded).includes(squash(question.quote))}`, text: holder.text };
  const entries = entriesOf(memory, holder).map((entry) => `${entry.note.path} ${squash(textOf(entry))}`);
  return { way: JSON.stringify([holder.path, routesIn(memory).get(holder.path), entries]), text: holder.text };
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether a correction takes the answer out of the note. It may also change another fact in the same quotation. */
function replacesAnswer(corrected: Memory, question: RecallQuestion): boolean {
  const note = noteAt(corrected, question.note);
  if (!note) return holderOf(corrected, question) === undefined;
  if (squashed(note).includes(squash(question.quote))) return false;
  const [quote, text] = [wordsIn(question.quote), ` ${wordsIn(note.text).join(" ")} `];
  const stands = (words: string[]): boolean => text.includes(` ${words.join(" ")} `);
  const start = quote.findIndex((_, at) => !stands(quote.slice(0, at + 1)));
  const end = quote.findLastIndex((_, at) => !stands(quote.slice(at)));
  const changed = start < 0 ? [] : quote.slice(start, end + 1);
  const asked = wordsIn(question.question);
  const answer = wordsIn(question.reference).filter((word) => quote.includes(word) && !asked.includes(word));
  // Only the changed words themselves can show that the answer was spared.
  return changed.length === 0 || answer.length === 0 || changed.some((word) => answer.includes(word));
}

/** The proposals that make a difference, found by halving, as each trial plans the whole store. */
function narrow(group: Group, matters: (group: Group) => boolean): SavedProposal[] {
  if (!matters(group)) return [];
  return group.halves.length > 0 ? group.halves.flatMap((half) => narrow(half, matters)) : group.proposals;
}

/**
 * A proposal is a cause if the question would stand differently without it. Two that each suffice hide each other that
 * way, so then each is tried alone. `storeWith` gives the store as some proposals would leave it.
 * The search takes seconds in a large store, so only a question that got worse gets more than its corrections.
 */
export function createBlame(
  ticked: SavedProposal[],
  storeWith: (some: SavedProposal[]) => Memory,
): (question: RecallQuestion, isWorse: boolean) => Pick<Asked, "causes" | "isCorrected"> {
  const groupOf = (proposals: SavedProposal[]): Group => {
    const middle = proposals.length >> 1;
    return {
      proposals,
      halves: middle > 0 ? [groupOf(proposals.slice(0, middle)), groupOf(proposals.slice(middle))] : [],
      alone: once(() => storeWith(proposals)),
      without: once(() => storeWith(ticked.filter((other) => !proposals.includes(other)))),
    };
  };
  const all = groupOf(ticked);
  return (question, isWorse) => {
    const [before, after] = [standingIn(all.without(), question), standingIn(all.alone(), question)];
    const aspect = (["way", "text"] as const).find((each) => before[each] !== after[each]);
    if (!aspect) return { causes: [], isCorrected: false };
    const corrections = ticked.filter(
      (proposal) =>
        CORRECTING.includes(proposal.kind) &&
        proposal.edits.flatMap(notesEditedBy).includes(question.note) &&
        replacesAnswer(storeWith([proposal]), question),
    );
    const differs = (memory: Memory, from: Standing): boolean => standingIn(memory, question)[aspect] !== from[aspect];
    const searches = [
      () => narrow(all, ({ without }) => differs(without(), after)),
      () => narrow(all, ({ alone }) => differs(alone(), before) && (after.way !== "" || !holderOf(alone(), question))),
      () => narrow(all, ({ alone }) => differs(alone(), before)),
    ];
    const causes = searches.reduce((found, search) => (found.length > 0 || !isWorse ? found : search()), corrections);
    return {
      causes: causes.map(({ id, title, notes }) => ({
        id,
        title: notes.length > 0 ? `${listSome(notes, 2)}: ${title}` : title,
      })),
      isCorrected: corrections.length > 0,
    };
  };
}
