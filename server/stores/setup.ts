import { join } from "node:path";
import type { Settings } from "@/lib/api/views";
import type { Store, StoreKind } from "@/lib/contract";
import type { Circumstances } from "@/lib/memory/conventions";
import { NO_SETUP } from "@/lib/memory/setup";
import { isFolder, realPath } from "../disk";
import { readSettings } from "../settings";
import type { Workspace } from "../workspace";

/** Whether it is a folder of the user's choosing, and not one of Claude Code's own. */
export function isAdded(kind: StoreKind | undefined): boolean {
  return kind === "folder" || kind === "vault";
}

/** Only an added folder changes its kind: that of the others tells whose conversations they get. */
export function withSetup({ setups }: Settings, { setup: _, ...store }: Store): Store {
  const own =
    store.kind !== "instructions" && setups.findLast(({ memoryDir }) => realPath(memoryDir) === store.memoryDir);
  if (!own) return store;
  const { memoryDir: _folder, ...setup } = own;
  const isDecided = isAdded(store.kind) && setup.isVault !== null;
  return { ...store, setup, ...(isDecided && { kind: setup.isVault ? "vault" : "folder" }) };
}

/** A saved dream or backup holds its store as it was. Protection may have been added since. */
export function asSetUpNow(workspace: Workspace, store: Store): Store {
  return withSetup(readSettings(workspace), store);
}

export function circumstancesOf({
  memoryDir,
  kind,
  setup,
  isLoaded,
  file,
}: Pick<Store, "memoryDir"> & Partial<Store>): Circumstances {
  if (file) return { setup: { ...NO_SETUP, isVault: false } };
  return { setup, isLoaded: isLoaded ?? !isAdded(kind), isObsidian: isFolder(join(memoryDir, ".obsidian")) };
}
