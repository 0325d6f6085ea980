import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sourceRequest } from "@/lib/features/sources/source";
import neighbours from "@/public/demo/neighbours.txt";
import sample from "@/public/demo/trailhead.txt";
import { unlessBlocked } from "../../storage/blocked";
import { updateSettings } from "../../storage/settings";
import type { Workspace } from "../../storage/workspace";
import { layOutHome } from "./scenario";

/** The project that holds the planted faults. Its neighbours are there for the patterns. */
export const SAMPLE = "trailhead";

/** The sample has a fault of each kind, which is more than one dream would propose by default. */
const SAMPLE_CAP = 12;

const SOURCES = [
  { kind: "log", path: "~/journal/daily" },
  { kind: "graduations", path: "~/journal/graduations.md" },
  { kind: "tracker", path: "~/journal/projects.md" },
];

/** A sample home, in a temporary folder that goes when the process ends. */
export function createDemo(): Workspace {
  const homeDir = realpathSync(mkdtempSync(join(tmpdir(), "dreamproof-demo-")));
  // A thread may still be writing in it.
  process.on("exit", () => unlessBlocked(() => rmSync(homeDir, { recursive: true, force: true, maxRetries: 3 })));
  const workspace: Workspace = {
    homeDir,
    claudeDir: join(homeDir, ".claude"),
    dataDir: join(homeDir, ".dreamproof"),
    now: null,
  };
  layOutHome(`== ${SAMPLE} ==\n${sample}${neighbours}`, workspace, Date.now());
  updateSettings(workspace, { maxChanges: SAMPLE_CAP, sources: SOURCES.map((source) => sourceRequest.parse(source)) });
  return workspace;
}
