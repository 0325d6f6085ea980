import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// No test may reach the developer's own memory, data or keys.
const home = mkdtempSync(join(tmpdir(), "dreamproof-sealed-"));
for (const name of Object.keys(process.env)) if (/^(?:ANTHROPIC|CLAUDE)/.test(name)) delete process.env[name];
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  CLAUDE_CONFIG_DIR: join(home, "claude"),
  DREAMPROOF_HOME: join(home, "data"),
  TZ: "UTC",
});
afterAll(() => rmSync(home, { recursive: true, force: true }));
