import { resolve } from "node:path";
import type { Command } from "commander";
import type { MeaningState } from "@/lib/api/meaning";
import { describeLanguages, formatMegabytes } from "@/lib/meaning/describe";
import { meaningStateOf, resolveModel } from "../meaning/setup";
import { switchOff, switchOn } from "../meaning/switch";
import { workspaceOf } from "./options";
import { answer, withProgress } from "./output";

function describeState({ isOn, model, languages, bytesOnDisk }: MeaningState): string[] {
  return [
    ...(isOn
      ? [`Search by meaning is on, with ${model}.`, describeLanguages(languages ?? [])]
      : [`Search by meaning is off. "dreamproof meaning on" would use ${model}.`]),
    ...(bytesOnDisk > 0
      ? [`Its files take ${formatMegabytes(bytesOnDisk)}. "dreamproof meaning remove" deletes them.`]
      : []),
  ];
}

function answerWithState(command: Command): void {
  const state = meaningStateOf(workspaceOf(command));
  answer(
    command,
    () => state,
    () => describeState(state),
  );
}

export function addMeaningCommands(program: Command): void {
  const meaning = program.command("meaning").description("switch search by meaning on or off, or show its state");

  meaning
    .command("status", { isDefault: true })
    .description("show whether it is on, and with which model")
    .action((_: unknown, command: Command) => answerWithState(command));

  meaning
    .command("on")
    .description("download an embedding model, or load a folder, and use it from now on")
    .argument("[model]", "owner/name on the Hugging Face hub, or a folder such as ./model (default: the last one used)")
    .action(async (given: string | undefined, _: unknown, command: Command) => {
      const workspace = workspaceOf(command);
      const named = given?.startsWith(".") ? resolve(given) : given;
      const model = resolveModel(workspace, named ?? meaningStateOf(workspace).model);
      await withProgress((options) => switchOn(workspace, model, options));
      answerWithState(command);
    });

  for (const [name, description] of [
    ["off", "stop using it, and keep its files"],
    ["remove", "stop using it, and delete the downloaded models and the vectors"],
  ] as const) {
    meaning
      .command(name)
      .description(description)
      .action(async (_: unknown, command: Command) => {
        await switchOff(workspaceOf(command), name === "remove");
        answerWithState(command);
      });
  }
}
