import type { Turn } from "@/lib/contract/shapes";
import type { SecretMark } from "@/lib/text/secrets";
import type { Reading } from "./reading";

/** Something that the user typed, with what the rules have read in it. */
export type Message = Turn & { reading: Reading };

/** A tool call. Its text is the tool's name and its input. */
export type Call = Turn & { failure: Turn | null; wasRefused: boolean };

/** A command that failed, and the next few commands and edits of its session. */
export type Failure = { call: Call; failure: Turn; next: Call[] };

/**
 * What bounds a dream's work, however many transcripts there are. `lasting` is of the messages before those. About one
 * real message in a hundred is lasting, so it reaches back some 20,000 more.
 */
export const LATEST = { messages: 2000, lasting: 200, commands: 2000, failures: 500 };

/** The conversations that belong to a store. Every list is oldest first. */
export type Conversations = {
  /** Everything that the user typed. It grows with the transcripts, so the rules go by `messages`, `saidIn` and `saidWith`. */
  said: Turn[];
  saidIn: (session: string) => Turn[];
  /** The messages after a time that have a text, from the start of a word on. */
  saidWith: (text: string, after: string) => Turn[];
  /** The latest messages, and each older one that swaps a value, calls something off or asks to have it remembered. */
  messages: Message[];
  /** The calls that read or wrote a note, and the shell commands that name any Markdown file. */
  calls: Call[];
  /** The latest shell commands. */
  commands: Call[];
  failures: Failure[];
  /** Turns in which a secret was masked. */
  leaks: (Turn & { secrets: SecretMark[] })[];
  /** Passages of tool output that give orders to an AI, each with the call that fetched it and the session's folder. */
  orders: (Turn & { call: string; cwd: string })[];
  /** What Claude said and did just before a turn. */
  leadUpTo: (turn: Turn) => Turn[];
  turnsAt: (session: string, uuid: string | null) => Turn[];
};

export const NO_CONVERSATIONS: Conversations = {
  said: [],
  saidIn: () => [],
  saidWith: () => [],
  messages: [],
  calls: [],
  commands: [],
  failures: [],
  leaks: [],
  orders: [],
  leadUpTo: () => [],
  turnsAt: () => [],
};
