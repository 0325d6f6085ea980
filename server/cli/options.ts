import { type Command, InvalidArgumentError } from "commander";
import type { Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { storeOfFolder, storeOfProject, storesInScope } from "../stores/target";
import { createWorkspace, type Workspace } from "../workspace";

type CommonOptions = { claudeDir?: string; dataDir?: string; now?: string; json?: boolean };

export type TargetOptions = { project?: string; memory?: string };

/** A named scope has any number of stores; anything else has exactly one. */
export type Target = { scope: "user" | "all"; stores: Store[] } | { scope: null; stores: [Store] };

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

export function portNumber(value: string): number {
  if (wholeNumber(value) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(value);
}

export function isoTime(value: string): string {
  if (!/^\d{4}-\d\d-\d\d/.test(value) || Number.isNaN(Date.parse(value))) {
    throw new InvalidArgumentError("Give a date such as 2026-11-12 or 2026-11-12T09:00:00Z.");
  }
  return new Date(value).toISOString();
}

export function withTarget(command: Command): Command {
  return command
    .argument("[scope]", '"user" or "all", instead of one store')
    .option("--project <dir>", "the project whose memory is meant (default: the working folder)")
    .option("--memory <dir>", "any memory folder or vault; add --project to name its code and transcripts");
}

export function workspaceOf(command: Command): Workspace {
  return createWorkspace(command.optsWithGlobals<CommonOptions>());
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals<CommonOptions>().json === true;
}

export function resolveTarget(
  workspace: Workspace,
  scope: string | undefined,
  { project, memory }: TargetOptions,
): Target {
  if (scope === undefined) {
    return {
      scope: null,
      stores: [
        memory === undefined
          ? storeOfProject(workspace, project ?? ".")
          : storeOfFolder(workspace, memory, project ?? null),
      ],
    };
  }
  if (scope !== "user" && scope !== "all")
    throw failure("wrong-call", `"${scope}" is not a target. Give --project DIR, --memory DIR, "user" or "all".`);
  if (project !== undefined || memory !== undefined)
    throw failure("wrong-call", `Give either "${scope}" or a folder, not both.`);
  return { scope, stores: storesInScope(workspace, scope) };
}
