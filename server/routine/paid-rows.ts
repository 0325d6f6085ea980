import type { Store } from "@/lib/contract";
import { latestDream } from "../dream/saved";
import { chooseModel } from "../model/choice";
import type { ModelChoice } from "../model/engine";
import { openNotebook } from "../model/notebook";
import type { Workspace } from "../workspace";

/**
 * Dreaming again with the rules must not wipe rows that were paid for. Gives the choice that keeps them and sends
 * nothing, if there are any. `home` is the workspace whose Settings choose the model.
 */
export function keepingPaidRows(
  workspace: Workspace,
  store: Store,
  home: Workspace = workspace,
): ModelChoice | undefined {
  const report = latestDream(workspace, store.id)?.model;
  if (!report || report.notesRead + report.notesReused === 0) return undefined;
  // The report names the model that answered, which is not always the one whose notebook it filled.
  const hasNotebook = Object.keys(openNotebook(workspace, store, report.model).notebook.judgements).length > 0;
  return {
    ...chooseModel(home, { engine: report.engine, model: hasNotebook ? report.model : undefined }),
    isOffline: true,
  };
}
