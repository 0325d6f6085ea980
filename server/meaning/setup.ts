import { rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { z } from "zod";
import type { MeaningState } from "@/lib/api/meaning";
import { failure } from "@/lib/failure";
import { DEFAULT_EMBEDDING_MODEL } from "@/lib/meaning/default-model";
import { measureScale, PROBE_TEXTS } from "@/lib/meaning/scale";
import type { Vector } from "@/lib/meaning/vectors";
import { entriesOf, isFolder, statOf } from "../disk";
import type { JobOptions } from "../jobs/run-job";
import { withLock } from "../storage/lock";
import { type Format, readUnlessDamaged, writeStored } from "../storage/stored-json";
import { expandHome, type Workspace } from "../workspace";
import { downloadModel } from "./download";
import { openEncoder } from "./encoder";
import { filesIn } from "./model-files";
import { packVector } from "./sidecar";

const setupShape = z.object({
  isOn: z.boolean(),
  model: z.string(),
  scale: z.object({ unrelated: z.number(), alike: z.number(), languages: z.array(z.string()) }),
  /** Its vector of `WITNESS_TEXT`, by which another model in the same folder is noticed. */
  witness: z.base64(),
});

/** Written only once a model has run. */
export type Setup = z.infer<typeof setupShape>;

const SETUP: Format<Setup> = { name: "meaning", version: 1, schema: setupShape };

export const WITNESS_TEXT = "Memory is checked against the evidence.";

const HUB_NAME = /^[A-Za-z\d][\w.-]{0,95}\/[A-Za-z\d][\w.-]{0,95}$/;

/** Holds all that was downloaded or embedded. */
export function meaningDir(workspace: Workspace): string {
  return join(workspace.dataDir, "meaning");
}

function setupPath(workspace: Workspace): string {
  return join(meaningDir(workspace), "setup.json");
}

export function readSetup(workspace: Workspace): Setup | null {
  return readUnlessDamaged(setupPath(workspace), SETUP);
}

export function folderOf(workspace: Workspace, model: string): string {
  return isAbsolute(model) ? model : join(meaningDir(workspace), "models", model.replace("/", "--"));
}

/** A name on the hub as it is, or the full path of a folder that holds a model. */
export function resolveModel(workspace: Workspace, given: string): string {
  if (HUB_NAME.test(given)) return given;
  if (!isAbsolute(given) && !given.startsWith("~"))
    throw failure("wrong-call", "Give a model as owner/name, or as the full path of a folder. Nothing was changed.");
  const folder = expandHome(given, workspace.homeDir);
  if (!isFolder(folder)) throw failure("not-found", `There is no folder ${folder}. Nothing was changed.`);
  filesIn(folder);
  return folder;
}

function bytesIn(folder: string): number {
  return entriesOf(folder).reduce((total, entry) => {
    const path = join(folder, entry.name);
    return total + (entry.isDirectory() ? bytesIn(path) : (statOf(path)?.size ?? 0));
  }, 0);
}

export function meaningStateOf(workspace: Workspace): MeaningState {
  const setup = readSetup(workspace);
  return {
    isOn: setup?.isOn ?? false,
    model: setup?.model ?? DEFAULT_EMBEDDING_MODEL,
    languages: setup?.scale.languages ?? null,
    bytesOnDisk: bytesIn(meaningDir(workspace)),
  };
}

function alone(workspace: Workspace, work: () => void | Promise<void>): Promise<void> {
  const refuse = (): Promise<never> =>
    Promise.reject(
      failure("busy", "Another Dreamproof is loading a model. Nothing was changed. Wait for it, or stop it."),
    );
  return withLock(join(workspace.dataDir, "meaning.lock"), refuse, work);
}

async function tryOut(model: string, folder: string, { onProgress, signal }: JobOptions): Promise<Setup> {
  const { embed, close } = openEncoder(folder);
  try {
    const vectors = new Map<string, Vector>();
    for (const [at, text] of PROBE_TEXTS.entries()) {
      onProgress?.({ phase: "consolidate", detail: "Trying the model out", fraction: at / PROBE_TEXTS.length });
      vectors.set(text, await embed(text));
      if (signal?.aborted) throw failure("cancelled", "Cancelled.");
    }
    const scale = measureScale(vectors);
    if (!scale)
      throw failure(
        "model-failed",
        `${model} finds unrelated sentences as alike as paraphrases, so it is not used. Choose a sentence embedding model.`,
      );
    return { isOn: true, model, scale, witness: packVector(await embed(WITNESS_TEXT)) };
  } finally {
    close();
  }
}

/** Downloads the model unless it is here, and measures it. If that fails, the switch and its model stay as they were. */
export function switchOn(workspace: Workspace, model: string, options: JobOptions): Promise<void> {
  return alone(workspace, async () => {
    // Refuses the setup of a newer release, which would be overwritten.
    readSetup(workspace);
    const folder = folderOf(workspace, model);
    if (!isAbsolute(model) && !isFolder(folder)) await downloadModel(model, folder, options);
    writeStored(setupPath(workspace), SETUP, await tryOut(model, folder, options));
  });
}

/** A folder of the user's own is never removed. */
export async function switchOff(workspace: Workspace, removesFiles: boolean): Promise<void> {
  const setup = readSetup(workspace);
  if (setup?.isOn) writeStored(setupPath(workspace), SETUP, { ...setup, isOn: false });
  if (!removesFiles || !isFolder(meaningDir(workspace))) return;
  await alone(workspace, () => rmSync(meaningDir(workspace), { recursive: true, force: true, maxRetries: 5 }));
}
