import { join, relative, sep } from "node:path";
import type { Settings } from "@/lib/api/requests";
import type { Setup, Store, StoreKind } from "@/lib/contract/shapes";
import { ONE_FILE, type StoreContext } from "@/lib/memory/conventions";
import { NO_SETUP } from "@/lib/memory/setup";
import { isFolder, isWithin, realPath } from "../storage/disk";
import { readSettings, updateSettings } from "../storage/settings";
import { expandHome, type Workspace } from "../storage/workspace";
import { seenFromStore } from "./setup-paths";

/** Where Claude Code keeps memory, under another account or in a copy of its folder. */
const CLIENT_PATH = /\/(?:projects\/(?:[A-Za-z]-)?-[^/]*\/memory|agent-memory(?:-local)?\/[^/]+)$/;

/** Whether it is a folder of the user's choosing, and not one of Claude Code's own. */
export function isAdded(kind: StoreKind | undefined): boolean {
  return kind === "folder" || kind === "vault";
}

function wayDown(from: string, to: string): string {
  return isWithin(from, to) && from !== to ? `${relative(from, to).replaceAll(sep, "/")}/` : "";
}

export function folderOf(memoryDir: string, homeDir: string): string {
  return realPath(expandHome(memoryDir, homeDir));
}

/** Only an added folder changes its kind: that of the others tells whose conversations they get. */
export function withSetup(
  { homeDir }: Workspace,
  { setups, sources }: Settings,
  { setup: _, overlaps: __, ...store }: Store,
): Store {
  const all = setups.map(({ memoryDir, ...setup }) => {
    const folder = folderOf(memoryDir, homeDir);
    return { folder, setup: seenFromStore(setup, folder, homeDir) };
  });
  const own = all.findLast(({ folder }) => folder === store.memoryDir)?.setup;
  const setup = store.file ? undefined : own;
  const overlaps = all
    .map(({ folder, setup }) => ({
      setup,
      above: wayDown(folder, store.memoryDir),
      below: wayDown(store.memoryDir, folder),
    }))
    .filter(({ above, below }) => above || (below && (store.file?.startsWith(below) ?? true)));
  // A CLAUDE.md may be a link into a vault.
  if (store.file && own) overlaps.push({ setup: own, above: "", below: "" });
  // A source is only added to, even where it lies in a store.
  const logs = (store.file ? [] : sources).flatMap(({ kind, path }) => {
    const inside = wayDown(store.memoryDir, realPath(expandHome(path, homeDir)));
    return inside && kind !== "tracker" ? [inside.slice(0, -1), `${inside}**`] : [];
  });
  if (logs.length > 0) overlaps.push({ setup: { ...NO_SETUP, logs }, above: "", below: "" });
  const isDecided = isAdded(store.kind) && typeof setup?.isVault === "boolean";
  return {
    ...store,
    ...(setup && { setup }),
    ...(overlaps.length > 0 && { overlaps }),
    ...(isDecided && { kind: setup.isVault ? "vault" : "folder" }),
  };
}

export function saveSetup(workspace: Workspace, memoryDir: string, setup: Setup): void {
  const others = readSettings(workspace).setups.filter(
    (other) => folderOf(other.memoryDir, workspace.homeDir) !== memoryDir,
  );
  updateSettings(workspace, { setups: [...others, { ...setup, memoryDir }] });
}

/** A folder that is added as a vault stays one, whatever becomes of its shape. */
export function rememberVault(workspace: Workspace, { kind, memoryDir, setup = NO_SETUP }: Store): void {
  if (kind === "vault") saveSetup(workspace, memoryDir, { ...setup, isVault: true });
}

/** A saved dream or backup holds its store as it was. Protection may have been added since. */
export function asSetUpNow(workspace: Workspace, store: Store): Store {
  return withSetup(workspace, readSettings(workspace), store);
}

export function storeContextOf({
  memoryDir,
  kind,
  setup,
  overlaps,
  isLoaded,
  file,
}: Pick<Store, "memoryDir"> & Partial<Store>): StoreContext {
  if (file) return { ...ONE_FILE, overlaps };
  const isClients = !isAdded(kind) || CLIENT_PATH.test(memoryDir.replaceAll(sep, "/"));
  return { setup, overlaps, isLoaded: isLoaded ?? isClients, isObsidian: isFolder(join(memoryDir, ".obsidian")) };
}
