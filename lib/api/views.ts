import type { Estimate, KeySource } from "@/lib/contract/shapes";
import type { FileDiff } from "@/lib/edits/file-diff";
/** What the dashboard's routes answer. Every text in them has its secrets masked. */

import type { FailureData } from "@/lib/contract/failure";
import type {
  ApplyReceipt,
  Evidence,
  FindingKind,
  IndexSize,
  Proposal,
  Skipped,
  Spend,
  Store,
  SyncResult,
  Turn,
  Verdict,
} from "@/lib/contract/shapes";
import type { TurnKind } from "@/lib/conversation/speech";
import type { Answer } from "@/lib/drafts/check";
import type { BrokenLink } from "@/lib/edits/broken-links";
import type { StoreRoutine } from "@/lib/features/routine/views";
import type { Listing } from "@/lib/memory/listing";
import type { Span } from "@/lib/text/lines";
import type { Belief } from "./beliefs";

export const PHASES = ["orient", "gather", "consolidate", "prune"] as const;

export type Phase = (typeof PHASES)[number];

/** `fraction` is how far the phase has come, where that can be told. */
export type Progress = {
  phase: Phase;
  detail: string;
  fraction?: number;
  /** While a model is being asked. */
  cost?: { spend: Spend; budget: number; expected: Estimate["dollars"] };
  /** While Claude investigates. The dream `run` holds the rows so far, and has been written `saves` times. */
  investigation?: {
    run: string | null;
    saves: number;
    proposed: number;
    refuted: number;
    /** The latest tasks and look-ups, oldest first. */
    steps: { note: string | undefined; summary: string; isSecond: boolean }[];
  };
};

export type Cost = Pick<Estimate, "engine" | "model" | "budget" | "host" | "isPriceListed" | "tokens" | "dollars">;

/** `hasClaude`: the program is on the PATH. */
export type ModelStatus = { key: KeySource; hasClaude: boolean; defaultBaseUrl: string };

export type JobState =
  | { status: "idle" }
  | { status: "queued" }
  | { status: "running"; progress: Progress; usesModel?: boolean }
  | { status: "failed"; error: FailureData };

export type SyncState = { progress: Progress | null; result: SyncResult | null; error: FailureData | null };

/** From the last dream, less what has been applied; before any dream, from a quick check of the store alone. */
export type Attention = {
  /** Hints are not among them. */
  openFindings: number;
  hints: number;
  worst: FindingKind | null;
  /** The store has changed since that dream, other than by applying it. */
  isOutdated: boolean;
};

export type StoreSummary = Attention & {
  store: Store;
  /** The project's folder, or else the store's, with "~" for the home folder. */
  location: string;
  isDemo: boolean;
  index: IndexSize;
  indexPath: string;
  hasLoadLimit: boolean;
  isVault: boolean;
  isUserLevel: boolean;
  noteCount: number;
  /** Notes that nothing speaks for or against. A store with any is not known to be healthy. */
  unverifiedNotes: number;

  lastDream: { run: string; time: string } | null;
  job: JobState;
  /** The command line or another dashboard is dreaming it. */
  isDreamtElsewhere: boolean;
  routine: StoreRoutine;
  /** "stranded": its project has gone from its path. "deleted": its own folder has. */
  trouble: "stranded" | "deleted" | null;
  /** What became of an interrupted write, until the next write. */
  recovery: { id: string; message: string } | null;
  /** A sentence for each stored file of ours that is damaged, and is done without. */
  damage: string[];
  /** Why its changes are not being entered in History. */
  problem: string | null;
};

export type Overview = {
  claudeDir: string;
  /** The sample was opened beside the user's own stores. */
  canLeaveDemo: boolean;
  /** The five that would hurt most, worst first. */
  beliefs: Belief[];
  stores: StoreSummary[];
  unreadable: { store: Store; message: string }[];
};

export type DreamReport = { summary: string[]; markdown: string };

export type Preview = {
  /** Names exactly this result. Apply refuses to write any other. */
  digest: string;
  index: { before: IndexSize; after: IndexSize };
  applied: string[];
  skipped: Skipped[];
  files: string[];
  losses: string[];
  brokenLinks: BrokenLink[];
};

export type PreviewWithDiffs = Preview & { diffs: FileDiff[] };

/** A change of the user's own, saved to be previewed and applied. `remarks` tell what its diffs do not. */
export type OwnDraft = { run: string; ids: string[]; file: string; remarks: string[] };

export type NoteSummary = {
  path: string;
  title: string;
  summary: string;
  type: string | null;
  listing: Listing | "index" | "log";
  time: string;
  /** Null for the index. "changed": the last dream judged another text. */
  verdict: Verdict | "changed" | null;
  isPinned: boolean;
  protection: "whole" | "lines" | null;
  /** How many of the surviving sessions opened it. */
  reads: number;
};

export type NoteView = NoteSummary & {
  text: string;
  /** The offset in `text` at which the body begins. */
  bodyStart: number;
  /** For the index: the first line that Claude Code does not load. */
  cutLine: number | null;
  /** By number. Empty where the whole note is protected. */
  protectedLines: number[];
  /** Why it is not shown exactly, and cannot be edited. Empty for most notes. */
  flaw: string;
  /** Where each link leads, by its target as written. Null for a broken one. */
  links: { target: string; path: string | null }[];
  linksTo: string[];
  linkedFrom: string[];
  tokens: number;
  /** The conversation that wrote it, and the turn if that is known. */
  origin: { session: string; at: string | null } | null;
  /** What the last dream made of it, if it has changed since. */
  earlierVerdict: Verdict | null;
  /** What its verdict rests on. */
  evidence: Evidence[];
  restsOnClaude: boolean;
};

/** A claim that nothing confirms, of a kind that goes stale. */
export type UnconfirmedClaim = Answer & {
  line: number;
  /** Where it is in the masked text. */
  span: Span;
  risk: string;
  /** An index's date says nothing of one line. */
  isOfIndex: boolean;
  canRetire: boolean;
};

/** `answers` are those that still hold, the latest first. */
export type ClaimsView = { claims: UnconfirmedClaim[]; answers: Answer[] };

export type ConversationTurn = Turn & { kind: TurnKind; call: string | null };

export type Hit = ConversationTurn & { inSubagent: boolean };

export type SessionSummary = {
  session: string;
  title: string;
  start: string;
  end: string;
  prompts: number;
  /** False where only history.jsonl remembers it. */
  hasTranscript: boolean;
};

export type SessionList = {
  sessions: SessionSummary[];
  skipped: { tornLines: number; unknownRecords: number; unknownTypes: string[] };
};

export type SessionPage = {
  summary: SessionSummary;
  /** The session's subagents, each by the start of its task and the place of its first turn. The turns are the open one's, if one is. */
  subagents: { title: string; at: string; isOpen: boolean }[];
  /** The place of the call that started the open subagent. */
  calledAt: string | null;
  /** The position of the first of these turns among all `total`. */
  offset: number;
  total: number;
  turns: ConversationTurn[];
};

/** A session that changed some files, and the place in it where it began to. */
export type Author = { session: string; at: string; files: string[] };

export type HistoryEntry = {
  id: string;
  time: string;
  /** "outside": not by Dreamproof. "recovery": an interrupted write was settled, and stays in the files `changed`. */
  cause: "apply" | "restore" | "outside" | "recovery" | "unreadable";
  /** What was done, a line for each change. */
  titles: string[];
  changed: string[];
  /** Instruction files that were written with it. They have entries of their own, and go back when this does. */
  alongside?: string[];
  isUndone: boolean;
  /** The files that have been restored, where the others have not. */
  takenBack?: string[];
  /** For an outside change. The built-in dream is told only by the date of its lock file. */
  by?: "claude" | "built-in-dream" | "unknown";
  sessions?: Author[];
  /** An apply that the schedule made unattended. */
  isScheduled?: boolean;
  /** It changed an instruction file, and so holds no notes to compare. */
  isOfInstructions?: true;
  /** Older applies have none. */
  receipt?: ApplyReceipt;
};

/** What making the folder equal to a backup would do. */
export type ResetPreview = { digest: string; diffs: FileDiff[]; unreachable: string[] };

export type HistoryDetail = {
  diffs: FileDiff[];
  losses: string[];
  lostSentences: { file: string; text: string }[];
  brokenLinks: BrokenLink[];
  /** The fixes that the change made or took back, as they were proposed. What they replace is no loss to warn of. */
  fixes: Pick<Proposal, "kind" | "action" | "title" | "notes" | "spans">[];
};

export type RetiredNote = Pick<NoteView, "path" | "title" | "text" | "bodyStart" | "time"> & {
  /** The change that removed it. */
  backup: string;
  cause: "apply" | "schedule" | "restore" | "outside" | "recovery";
  mergedInto: string | null;
};

/** What moving a stranded store would do. `diffs` are those of the destination. */
export type Relocation = {
  destination: Store;
  digest: string;
  files: number;
  /** Notes whose name the destination has given to another. */
  renamed: { from: string; to: string }[];
  /** Links, the client's own files and unreadable ones. */
  left: string[];
  diffs: FileDiff[];
};
