import { join } from "node:path";
import type { Settings } from "@/lib/api/requests";
import { settingsRequest } from "@/lib/api/requests";
import { ROUTINE_DEFAULTS } from "@/lib/contract/routine-settings";
import { type IndexBudget, LOAD_LIMIT } from "@/lib/memory/index-limit";
import { DEFAULT_MODEL } from "@/lib/model/prices";
import { type Format, readStored, writeStored } from "./stored-json";
import type { Workspace } from "./workspace";

const DEFAULTS: Settings = {
  indexTargetLines: 150,
  indexTargetPercent: 80,
  maxNewRules: 7,
  maxChanges: 7,
  maxProposals: null,
  folders: [],
  sources: [],
  maxPatterns: 3,
  recallQuestions: 8,
  recallRepeats: 1,
  setups: [],
  engine: "api",
  model: DEFAULT_MODEL,
  baseUrl: "",
  budget: 3,
  timeoutSeconds: 300,
  ...ROUTINE_DEFAULTS,
};

/** Holds only what the user has set, so that a later release can improve the defaults. */
const SETTINGS: Format<Partial<Settings>> = { name: "settings", version: 1, schema: settingsRequest.loose() };

function pathOf(workspace: Workspace): string {
  return join(workspace.dataDir, "settings.json");
}

export function readSettings(workspace: Workspace): Settings {
  return { ...DEFAULTS, ...readStored(pathOf(workspace), SETTINGS) };
}

export function updateSettings(workspace: Workspace, changes: Partial<Settings>): Settings {
  writeStored(pathOf(workspace), SETTINGS, { ...readStored(pathOf(workspace), SETTINGS), ...changes });
  return readSettings(workspace);
}

export function indexTargetOf(settings: Settings): IndexBudget {
  return { lines: settings.indexTargetLines, units: (LOAD_LIMIT.units * settings.indexTargetPercent) / 100 };
}
