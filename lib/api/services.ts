import type {
  ApplyReceipt,
  ApplyResult,
  Change,
  Estimate,
  ForgetResult,
  RestoreResult,
  Spend,
  Store,
} from "@/lib/contract/shapes";
import type { FileDiff } from "@/lib/edits/file-diff";
import type { CompareServices } from "@/lib/features/compare/views";
import type { RoutineServices } from "@/lib/features/routine/views";
import type { Review } from "@/lib/review/review-rows";
import type { ContextView } from "./context";
import type { DirectoryServices } from "./directory";
import type { MeaningServices, StoreMeaningServices } from "./meaning";
import type { PatternServices } from "./patterns";
import type { RecallServices } from "./recall";
import type { CodeView, FaultPlace, ReferencesView } from "./references";
import type { Dismiss, DreamCall, OwnEdit, RestoreRequest, RewordRequest, Search, Settings } from "./requests";
import type { SetupServices } from "./setup";
import type {
  ClaimsView,
  DreamReport,
  HistoryDetail,
  HistoryEntry,
  Hit,
  JobState,
  ModelStatus,
  NoteSummary,
  NoteView,
  Overview,
  OwnDraft,
  Preview,
  PreviewWithDiffs,
  Relocation,
  ResetPreview,
  RetiredNote,
  SessionList,
  SessionPage,
  StoreSummary,
  SyncState,
} from "./views";

export type StoreServices = StoreMeaningServices & {
  comparing: CompareServices;
  summary: () => StoreSummary;
  startDream: (call: DreamCall) => JobState;
  estimate: (call: Pick<DreamCall, "engine">) => Promise<Estimate>;
  cancelDream: () => JobState;
  /** Keeps the schedule from replacing the dream for a while. */
  markReviewing: () => void;
  review: (run: string) => Review;
  report: (run: string) => DreamReport;
  preview: (run: string, ids: string[]) => Preview;
  diffs: (run: string, ids: string[]) => PreviewWithDiffs;
  apply: (run: string, ids: string[], digest: string) => Promise<ApplyResult>;
  dismiss: (run: string, request: Dismiss) => void;
  /** The words at fault of a proposal or a finding. */
  places: (run: string, id: string) => FaultPlace[];
  wording: (run: string, id: string) => Change[];
  reword: (run: string, request: RewordRequest) => void;
  /** Adds a sentence of the ledger back to the proposal's result. */
  putBack: (run: string, request: { id: string; entry: string }) => void;
  /** What a session loads today, or as these proposals would leave it. */
  context: (proposed?: { run: string; ids: string[] }) => ContextView;
  draftEdit: (request: OwnEdit) => OwnDraft;
  instructions: (path: string) => { text: string };
  claims: () => Promise<ClaimsView>;
  confirm: (answer: { file: string; claim: string }) => void;
  withdraw: (answer: { file: string; claim: string }) => void;
  notes: (query: string) => NoteSummary[];
  note: (path: string) => NoteView;
  references: (path: string) => Promise<ReferencesView>;
  code: (place: { path: string; line?: number }) => CodeView;
  sessions: () => SessionList;
  session: (id: string, position: { at?: string; offset?: number }) => SessionPage;
  search: (search: Search, signal?: AbortSignal) => Promise<Hit[]>;
  toolOutput: (output: { call: string; q?: string }) => { text: string };
  history: () => Promise<HistoryEntry[]>;
  historyDetail: (id: string) => HistoryDetail;
  /** With its references, which the first call counts. */
  receipt: (id: string) => Promise<ApplyReceipt | null>;
  conflicts: (id: string) => FileDiff[];
  previewReset: (id: string) => ResetPreview;
  restore: (id: string, options: RestoreRequest) => Promise<RestoreResult>;
  /** How many secrets that change took out of the store, and its backup still holds. */
  forgettable: (id: string) => { secrets: number };
  forget: (id: string) => Promise<ForgetResult>;
  retired: (query: string) => RetiredNote[];
  source: (turn: { session: string; uuid: string }) => { hasExpired: boolean };
  newPlaces: () => string[];
  previewMove: (to: string) => Relocation;
  move: (to: string, digest: string) => Promise<Store>;
};

type CoreServices = {
  /** These three are the engine's, as only it knows which values are secret. */
  toJson: (result: unknown) => string;
  mask: (text: string) => string;
  /** Turns the aliases in file names back. */
  reveal: (text: string) => string;
  overview: () => Promise<Overview>;
  /** Starts a sync if none has run lately, and tells how it stands. */
  sync: () => SyncState;
  /** By store, a number that grows whenever a page of it may be out of date. */
  versions: () => Record<string, number>;
  openDemo: () => Promise<Store>;
  closeDemo: () => void;
  settings: () => Settings;
  updateSettings: (changes: Partial<Settings>) => Settings;
  /** What `dreamproof doctor` prints, as of the last sync. */
  doctor: () => { text: string };
  modelStatus: () => ModelStatus;
  /** An empty key removes the saved one. No service gives a key out. */
  saveKey: (key: string) => ModelStatus;
  testModel: () => Promise<{ model: string; spend: Spend }>;
  addFolder: (folder: Settings["folders"][number]) => Store;
  meaning: MeaningServices;
  store: (id: string) => StoreServices;
  recallOf: (id: string) => RecallServices;
};

/** All that a route may do. The launcher puts one of these on `globalThis`, as bundles share no module state. */
export type Services = CoreServices & DirectoryServices & PatternServices & RoutineServices & SetupServices;

export type ServicesHolder = { dreamproofServices?: Services };
