import type { ApplyResult, Change, RestoreResult, Store } from "@/lib/contract";
import type { Dismiss, OwnEdit, Search } from "./requests";
import type {
  Claim,
  ConversationTurn,
  FileDiff,
  HistoryEntry,
  IndexSight,
  JobState,
  NoteSummary,
  NoteView,
  Overview,
  Preview,
  PreviewWithDiffs,
  Review,
  SessionList,
  SessionPage,
  Settings,
  StoreSummary,
  SyncState,
} from "./views";

export type StoreServices = {
  summary: () => StoreSummary;
  startDream: () => JobState;
  cancelDream: () => JobState;
  review: (run: string) => Review;
  preview: (run: string, ids: string[]) => Preview;
  diffs: (run: string, ids: string[]) => PreviewWithDiffs;
  apply: (run: string, ids: string[], digest: string) => Promise<ApplyResult>;
  dismiss: (run: string, request: Dismiss) => void;
  wording: (run: string, id: string) => Change[];
  reword: (run: string, request: { id: string; file: string; text: string }) => void;
  /** The index today, or as these proposals would leave it. */
  sight: (proposed?: { run: string; ids: string[] }) => IndexSight;
  /** Gives the `run` and the `ids` by which to preview and apply it. */
  draftEdit: (request: OwnEdit) => { run: string; ids: string[] };
  instructions: (path: string) => { text: string };
  claims: () => Claim[];
  confirm: (answer: { file: string; claim: string }) => void;
  notes: (query: string) => NoteSummary[];
  note: (path: string) => NoteView;
  sessions: () => SessionList;
  session: (id: string, position: { at?: string; offset?: number }) => SessionPage;
  search: (search: Search) => Promise<ConversationTurn[]>;
  toolOutput: (call: string) => { text: string };
  history: () => HistoryEntry[];
  backupDiffs: (id: string) => FileDiff[];
  restore: (id: string, exact: boolean) => Promise<RestoreResult>;
};

/** All that a route may do. The launcher puts one of these on `globalThis`, as bundles share no module state. */
export type Services = {
  overview: () => Overview;
  /** Starts a sync if none has run lately, and tells how it stands. */
  sync: () => SyncState;
  openDemo: () => Promise<Store>;
  settings: () => Settings;
  updateSettings: (changes: Partial<Settings>) => Settings;
  addFolder: (folder: Settings["folders"][number]) => Store;
  store: (id: string) => StoreServices;
};

export type ServicesHolder = { dreamproofServices?: Services };
