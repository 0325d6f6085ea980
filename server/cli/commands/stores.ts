import type { Command } from "commander";
import type { Store } from "@/lib/contract";
import { findStores } from "../../stores/find";
import { workspaceOf } from "../call";
import { answer } from "../output";

function describeStores(stores: Store[], claudeDir: string): string[] {
  if (stores.length === 0)
    return [`No memory found under ${claudeDir}. Try "dreamproof demo", or name a folder with --memory.`];
  return stores.flatMap(({ name, kind, memoryDir, projectDir }) => [
    `${name} (${kind})`,
    ...(projectDir ? [`  project  ${projectDir}`] : []),
    `  memory   ${memoryDir}`,
  ]);
}

export function run(_: unknown, command: Command): void {
  const workspace = workspaceOf(command);
  const stores = findStores(workspace);
  answer(
    command,
    () => ({ stores }),
    () => describeStores(stores, workspace.claudeDir),
  );
}
