import type { ApplyResult, RestoreResult, Store } from "@/lib/contract";
import type {
  ConversationTurn,
  FileDiff,
  HistoryEntry,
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
  notes: () => NoteSummary[];
  note: (path: string) => NoteView;
  sessions: () => SessionList;
  session: (id: string, position: { at?: string; offset?: number }) => SessionPage;
  search: (query: string) => ConversationTurn[];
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
