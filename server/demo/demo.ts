import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sample from "@/public/demo/trailhead.txt";
import type { Workspace } from "../workspace";
import { layOut } from "./scenario";

/** A sample project with planted faults, in a temporary folder that goes when the process ends. */
export function createDemo(): Workspace {
  const homeDir = realpathSync(mkdtempSync(join(tmpdir(), "dreamproof-demo-")));
  process.on("exit", () => rmSync(homeDir, { recursive: true, force: true }));
  const workspace: Workspace = {
    homeDir,
    claudeDir: join(homeDir, ".claude"),
    dataDir: join(homeDir, ".dreamproof"),
    now: null,
  };
  layOut(sample, { projectDir: join(homeDir, "trailhead"), claudeDir: workspace.claudeDir, now: Date.now() });
  return workspace;
}
