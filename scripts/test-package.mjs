// Installs the package outside the checkout and runs the browser tests of the whole loop against that copy.
// From the tarball by default; with --git, from this repository's last commit.
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "dreamproof-package-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

function pack() {
  const [{ filename }] = JSON.parse(
    execSync(`npm pack --json --pack-destination "${folder}"`, {
      stdio: ["ignore", "pipe", "inherit"],
      maxBuffer: 2 ** 26,
    }),
  );
  return join(folder, filename);
}

const source = process.argv.includes("--git") ? `git+${pathToFileURL(process.cwd())}` : pack();
writeFileSync(join(folder, "package.json"), "{}");
execSync(`npm install --no-audit --no-fund "${source}"`, { cwd: folder, stdio: "inherit" });
execFileSync(process.execPath, ["node_modules/@playwright/test/cli.js", "test", "loop", "first-run"], {
  stdio: "inherit",
  env: { ...process.env, DREAMPROOF_TEST_BIN: join(folder, "node_modules/dreamproof/bin/dreamproof.js") },
});
