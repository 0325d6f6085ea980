import type { Action, Evidence, Finding, Turn, Verdict } from "@/lib/contract";
import type { IndexBudget } from "@/lib/memory/index-limit";
import type { Memory } from "@/lib/memory/memory";
import type { Note } from "@/lib/memory/note";
import type { Edit } from "@/lib/proposals/edit";
import { lineNumberAt, type Span } from "@/lib/text/lines";
import { quoteAround } from "@/lib/text/quote";

/** The conversations that belong to a store. */
export type Conversations = {
  /** Everything that the user typed, oldest first. */
  said: Turn[];
  /** What Claude said and did just before one of those turns, oldest first. */
  leadUpTo: (turn: Turn) => Turn[];
  turnsAt: (session: string, uuid: string | null) => Turn[];
};

export type CheckInput = {
  memory: Memory;
  conversations: Conversations;
  /** Whether the project holds a file. False where the project is unknown. */
  projectHas: (path: string) => boolean;
  indexTarget: IndexBudget;
};

/** One way to mend a fault. */
export type Remedy = { action: Action; title: string; edits: Edit[] };

/** What a check reports. With no remedy it stays a finding; several remedies become a choice, the first recommended. */
export type Draft = Omit<Finding, "id"> & {
  /** Tells this fault from others of its kind, in this dream and in later ones. */
  subject: string;
  remedies: Remedy[];
  /** Notes that the first remedy brings back into the index, so that they need no row as orphans. */
  settles?: string[];
  /** What the fault makes of the notes that it names. */
  verdict?: Verdict;
};

export type Check = (input: CheckInput) => Draft[];

export function noteEvidence(note: Note, span: Span): Evidence {
  return {
    source: "note",
    path: note.path,
    line: lineNumberAt(note.text, span.start),
    quote: quoteAround(note.text, span),
  };
}

export function turnEvidence({ session, uuid, time, speaker, text }: Turn, span: Span): Evidence {
  return { source: "transcript", session, uuid, time, speaker, quote: quoteAround(text, span) };
}

export function measured(detail: string): Evidence {
  return { source: "check", detail };
}
