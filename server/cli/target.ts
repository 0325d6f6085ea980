import type { Store } from "@/lib/contract";
import { failure } from "@/lib/failure";
import { storeOfFolder, storeOfProject, storesInScope } from "../stores/target";
import type { Workspace } from "../workspace";

export type TargetOptions = { project?: string; memory?: string };

/** A named scope has any number of stores; anything else has exactly one. */
export type Target = { scope: "user" | "all"; stores: Store[] } | { scope: null; stores: [Store] };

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
