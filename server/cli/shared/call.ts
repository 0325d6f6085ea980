import type { Command } from "commander";
import { createWorkspace, type Workspace } from "../../storage/workspace";
import { recallResultsOf } from "../../stores/kept-results";
import { learnSecrets } from "../../transcripts/known-secrets";

type CommonOptions = { claudeDir?: string; dataDir?: string; now?: string; json?: boolean };

export function workspaceOf(command: Command): Workspace {
  const workspace = createWorkspace(command.optsWithGlobals<CommonOptions>());
  learnSecrets(workspace);
  recallResultsOf(workspace);
  return workspace;
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals<CommonOptions>().json === true;
}
