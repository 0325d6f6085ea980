import { fileURLToPath } from "node:url";
import { once } from "@/lib/collections";
import { hashOf } from "./blobs";
import { textAt } from "./disk";

/** The worker's script names the hash of the main one, so this changes with any line of the code. Null if not built. */
export const hashOfBuild: () => string | null = once(() => {
  const script = textAt(fileURLToPath(new URL("./worker.js", import.meta.url)));
  return script && hashOf(Buffer.from(script));
});
