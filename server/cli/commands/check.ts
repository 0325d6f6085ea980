import type { Command } from "commander";
import type { CheckResult } from "@/lib/contract";
import { describeSize } from "@/lib/report/wording";
import { count } from "@/lib/text/format";
import { checkStore } from "../../dream/check";
import { workspaceOf } from "../call";
import { describeFinding } from "../describe-dream";
import { bullets, section } from "../layout";
import { answerFor } from "../output";
import { resolveTarget, type TargetOptions } from "../target";

function describeCheck({ store, index, findings, notChecked }: CheckResult): string[] {
  return [
    `${store.name}: ${count(findings.length, "finding")} in its structure. Index: ${describeSize(index)}.`,
    ...findings.flatMap((finding) => [
      "",
      ...describeFinding(finding),
      ...((finding.targets?.length ?? 0) > 3 ? [`    ${finding.targets?.join(", ")}`] : []),
    ]),
    ...section("Not checked", bullets(notChecked)),
  ];
}

export function run(named: string | undefined, options: TargetOptions, command: Command): void {
  const workspace = workspaceOf(command);
  const target = resolveTarget(workspace, named, options);
  const checks = target.stores.map((store) => checkStore(workspace, store));
  answerFor(command, target, "checks", checks, describeCheck);
}
