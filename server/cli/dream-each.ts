import type { Command } from "commander";
import type { Store } from "@/lib/contract";
import { describeFailure, type FailureData } from "@/lib/failure";
import { listSome } from "@/lib/text/format";
import { maskSecrets } from "@/lib/text/secrets";
import type { DreamRequest } from "../dream/run";
import type { SavedDream } from "../dream/saved";
import { dream } from "../dream/start";
import { type JobOptions, runJob } from "../jobs/run-job";
import { dreamIfDue, ensureModelIsAllowed, type Outcome } from "../routine/if-due";
import type { Target } from "./options";
import { answer, answerFor, warn, withProgress } from "./output";

type Call = Omit<DreamRequest, "store"> & { ifDue?: boolean; watch: () => JobOptions["onProgress"] };

type Round = {
  ifDue: boolean;
  dreams: SavedDream[];
  skipped: { store: Store; reason: string }[];
  failed: { store: Store; error: FailureData }[];
};

/** Dreams a target's stores one after another. In a scope, one that is broken or busy does not stop the rest. */
export async function dreamEach(target: Target, { ifDue = false, watch, choice, ...common }: Call): Promise<Round> {
  const { workspace } = common;
  const round: Round = { ifDue, dreams: [], skipped: [], failed: [] };
  if (ifDue && choice) ensureModelIsAllowed(workspace);
  if (ifDue) await withProgress((job) => runJob({ name: "sync", workspace }, job));

  const turnOf = async (store: Store, job: JobOptions): Promise<Outcome> => {
    // One budget covers every store of the call.
    const spent = round.dreams.reduce((total, each) => total + (each.model?.spend.dollars ?? 0), 0);
    const request = { ...common, store, choice: choice && { ...choice, budget: Math.max(0, choice.budget - spent) } };
    return ifDue ? dreamIfDue(request, job) : { dream: await dream(request, job), retired: [] };
  };

  for (const store of target.stores) {
    try {
      const outcome = await withProgress((job) => turnOf(store, job), watch());
      if ("skipped" in outcome) {
        round.skipped.push({ store, reason: outcome.skipped });
        continue;
      }
      round.dreams.push(outcome.dream);
      if (outcome.retired.length > 0)
        warn(`${store.name}: retired ${listSome(outcome.retired)}, as byte-identical. History can take that back.`);
      if (outcome.shortfall) {
        warn(outcome.shortfall);
        process.exitCode = 1;
      }
    } catch (thrown) {
      if (!target.scope) throw thrown;
      const { code, message } = describeFailure(thrown);
      if (code === "busy") round.skipped.push({ store, reason: message });
      else {
        round.failed.push({ store, error: { code, message: maskSecrets(message) } });
        warn(`${store.name} was not dreamt. ${message}`);
        process.exitCode = 1;
      }
    }
  }
  return round;
}

/** As `answerFor`, but `--if-due` always gives a list, and the stores that were not dreamt are named. */
export function answerRound(
  command: Command,
  target: Target,
  { ifDue, dreams, skipped, failed }: Round,
  views: { json: (dream: SavedDream) => unknown; lines: (dream: SavedDream) => string[] },
): void {
  if (target.stores.length === dreams.length && !(ifDue && !target.scope)) {
    answerFor(command, target, "dreams", dreams, views);
    return;
  }
  const passedOver = [
    ...skipped.map(({ store, reason }) => `${store.name}: skipped. ${reason.replace(/\.$/, "")}.`),
    ...failed.map(({ store }) => `${store.name}: failed.`),
  ];
  answer(
    command,
    () => ({
      dreams: dreams.map(views.json),
      ...(skipped.length > 0 && { skipped }),
      ...(failed.length > 0 && { failed }),
    }),
    () => [...dreams.flatMap((each) => [...views.lines(each), ""]), ...passedOver],
  );
}
