import type { Services } from "@/lib/api/services";
import type { Overview } from "@/lib/api/views";
import type { Store } from "@/lib/contract";
import { describeFailure, failure } from "@/lib/failure";
import { createDemo } from "../demo/demo";
import { vanishedStores } from "../history/vanished";
import { runJob } from "../jobs/run-job";
import { createMeaningServices } from "../meaning/services";
import { chooseModel, keyFileOf, modelStatusOf } from "../model/choice";
import { saveKey } from "../model/key";
import { readSettings, updateSettings } from "../settings";
import { findStores } from "../stores/find";
import { storeOfFolder } from "../stores/target";
import { abbreviateHome, type Workspace } from "../workspace";
import { type Background, createBackground } from "./background";
import { createStoreServices } from "./store-services";
import { watchStores } from "./watcher";

type Located = { background: Background; store: Store; isDemo: boolean };

/** `isDemo`: the workspace itself is the sample, as under `dreamproof demo`. */
export function createServices(workspace: Workspace, isDemo: boolean): Services {
  const own = createBackground(workspace);
  let demo: Background | null = isDemo ? own : null;
  const { meaning, meaningOf } = createMeaningServices(workspace);
  let located = new Map<string, Located>();

  const locateAll = (): Located[] => {
    const all = [...new Set([own, demo ?? own])].flatMap((background) =>
      [...findStores(background.workspace), ...vanishedStores(background.workspace)].map((store) => ({
        background,
        store,
        isDemo: background === demo,
      })),
    );
    located = new Map(all.map((entry) => [entry.store.id, entry]));
    return all;
  };

  const watcher = watchStores(() =>
    locateAll().map(({ background, store }) => ({ workspace: background.workspace, store })),
  );

  return {
    meaning,
    sync: own.sync,
    versions: watcher.versions,
    overview: () => {
      const overview: Overview = {
        claudeDir: abbreviateHome(workspace.claudeDir, workspace.homeDir),
        stores: [],
        unreadable: [],
      };
      for (const { background, store, isDemo } of locateAll()) {
        try {
          overview.stores.push(createStoreServices(background, store, isDemo, watcher).summary());
        } catch (error) {
          overview.unreadable.push({ store, message: describeFailure(error).message });
        }
      }
      return overview;
    },
    openDemo: async () => {
      demo ??= createBackground(createDemo(), workspace);
      await runJob({ name: "sync", workspace: demo.workspace });
      const sample = locateAll().find((entry) => entry.isDemo && entry.store.kind === "project");
      if (!sample)
        throw failure(
          "not-found",
          "The sample project has been deleted from the temporary folder. Restart Dreamproof to get a new one.",
        );
      return sample.store;
    },
    settings: () => readSettings(workspace),
    updateSettings: (changes) => {
      located.clear();
      return updateSettings(workspace, changes);
    },
    modelStatus: () => modelStatusOf(workspace),
    saveKey: (key) => {
      saveKey(keyFileOf(workspace), key);
      return modelStatusOf(workspace);
    },
    testModel: async () => (await import("../model/probe")).probeModel(chooseModel(workspace)),
    addFolder: (folder) => {
      const store = storeOfFolder(workspace, folder.memoryDir, folder.projectDir);
      const others = readSettings(workspace).folders.filter(({ memoryDir }) => memoryDir !== store.memoryDir);
      updateSettings(workspace, { folders: [...others, { memoryDir: store.memoryDir, projectDir: store.projectDir }] });
      located.clear();
      return store;
    },
    store: (id) => {
      const entry = located.get(id) ?? locateAll().find(({ store }) => store.id === id);
      if (!entry)
        throw failure(
          "not-found",
          "There is no such store. It may have been moved, or it was a sample that ended with the last run.",
        );
      return {
        ...createStoreServices(entry.background, entry.store, entry.isDemo, watcher),
        ...meaningOf(entry.background.workspace, entry.store),
      };
    },
  };
}
