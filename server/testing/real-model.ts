import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { createScratchHome } from "./scratch-home";

/** English only, and 23 MB. */
export const SMALL_MODEL = "Xenova/all-MiniLM-L6-v2";

/** What a download may need of the real environment. */
const NETWORK_VARIABLES = ["HF_ENDPOINT", "NODE_EXTRA_CA_CERTS"];

/**
 * Has the built command switch a real model on, in a data folder that outlasts the run, so that it is downloaded once.
 * Gives its `folder`, and `lendTo`, which switches it on in a scratch home.
 */
export async function cachedModel(model) {
  const dataDir = resolve("node_modules/.cache/models", model.replace(/\W+/g, "-"));
  const home = createScratchHome();
  for (const name of NETWORK_VARIABLES) if (process.env[name]) home.env[name] = process.env[name];
  const { status, stderr } = await home.finish("meaning", "on", model, "--data-dir", dataDir).finally(home.remove);
  if (status !== 0) throw new Error(stderr);
  const from = join(dataDir, "meaning");
  const lendTo = (other) => {
    const to = join(other.dataDir, "meaning");
    mkdirSync(to, { recursive: true });
    cpSync(join(from, "setup.json"), join(to, "setup.json"));
    symlinkSync(join(from, "models"), join(to, "models"), "junction");
  };
  return { dataDir, folder: join(from, "models", model.replace("/", "--")), lendTo };
}
