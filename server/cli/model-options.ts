import { InvalidArgumentError } from "commander";
import { modelName, settingsShape } from "@/lib/api/requests";
import type { Progress } from "@/lib/api/views";
import { describeRange } from "@/lib/model/costs";
import { formatDollars } from "@/lib/text/format";
import { warn } from "./output";

export function dollars(value: string): number {
  const parsed = settingsShape.shape.budget.safeParse(Number(value));
  if (!parsed.success) throw new InvalidArgumentError("Give dollars from 0.01 to 1000, such as 1.50.");
  return parsed.data;
}

export function modelId(value: string): string {
  if (!modelName.safeParse(value).success) throw new InvalidArgumentError("Give a model id, such as claude-opus-5-5.");
  return value.trim();
}

/** Says once, before the first request, what the run may cost. */
export function announcer(): (progress: Progress) => void {
  let isSaid = false;
  return ({ cost }) => {
    if (cost && !isSaid)
      warn(`Estimated cost: ${describeRange(cost.expected)}. Budget: ${formatDollars(cost.budget)}.`);
    isSaid ||= cost !== undefined;
  };
}
