import type { Command } from "commander";
import { failure } from "@/lib/failure";
import { findDream, latestDream, type SavedDream } from "../dream/saved";
import { reportOf } from "../services/report";
import { userInstructionStore } from "../stores/user-instructions";
import type { Workspace } from "../workspace";
import { toReview } from "./dream-each";
import { resolveTarget, type TargetOptions, withTarget, workspaceOf } from "./options";
import { answer } from "./output";
import { reportWriter } from "./report-file";

type Options = TargetOptions & { out?: string };

/** One dream by its id, or the latest of each store of a target. */
function dreamsOf(workspace: Workspace, named: string | undefined, options: Options): SavedDream[] {
  if (named !== undefined && /^\d/.test(named)) return [findDream(workspace, named)];
  const { scope, stores } = resolveTarget(workspace, named, options);
  const dreams = stores.flatMap(({ id }) => latestDream(workspace, id) ?? []);
  const patterns = scope === "all" ? latestDream(workspace, userInstructionStore(workspace).id) : null;
  const reviewed = toReview({ dreams, patterns });
  if (reviewed.length === 0)
    throw failure("not-found", 'There is no dream to report on. Nothing was changed. Run "dreamproof dream" first.');
  return reviewed;
}

export function addReportCommand(program: Command): void {
  withTarget(program.command("report"))
    .usage("[options] [run | scope]")
    .description("write a dream as Markdown, with boxes to tick; takes a dream's id, or a target for its latest")
    .option("--out <file>", "write it to this file, and not to stdout")
    .action((named: string | undefined, options: Options, command: Command) => {
      const workspace = workspaceOf(command);
      const dreams = dreamsOf(workspace, named, options);
      const { out } = options;
      const report = reportOf(workspace, dreams);
      if (out !== undefined)
        reportWriter(
          workspace,
          dreams.map(({ store }) => store),
          out,
        )(report.markdown);
      answer(
        command,
        () => ({ runs: dreams.map(({ run }) => run), ...report }),
        () =>
          out === undefined
            ? report.markdown.trimEnd().split("\n")
            : [`Wrote ${out}. Tick what you want, then: dreamproof apply --report ${out}`],
      );
    });
}
