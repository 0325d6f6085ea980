// Installs and builds whatever is missing or out of date. Uses nothing but Node, as it runs before any install.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCES = [
  "app",
  "components",
  "lib",
  "server",
  "public",
  "scripts",
  "proxy.ts",
  "next.config.ts",
  "package.json",
  "package-lock.json",
];
const BUILD_STAMP = "dist/source-hash";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function stop(message) {
  console.error(`dreamproof: ${message}`);
  process.exit(1);
}

// Output goes to stderr, as `npm pack --json` and `npm start -- --json` own stdout.
function run(command, args, options) {
  return spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options }).status === 0;
}

function sourceHash() {
  const hash = createHash("sha256");
  const filesOf = (path) =>
    statSync(path).isDirectory()
      ? readdirSync(path)
          .sort()
          .flatMap((name) => filesOf(join(path, name)))
      : [path];
  for (const file of SOURCES.flatMap(filesOf).filter((path) => !/\.test\.ts$|[\\/]testing[\\/]/.test(path))) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function isInstalled() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.keys(packages[""].devDependencies).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return (
      existsSync(manifest) &&
      JSON.parse(readFileSync(manifest, "utf8")).version === packages[`node_modules/${name}`].version
    );
  });
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19))
  stop(`Node 20.19 or later is needed, and this is ${process.versions.node}.`);

// An installed package ships built, without its sources.
if (existsSync("server")) {
  if (!isInstalled()) {
    console.error("Installing dependencies. This happens once.");
    // Under `npm install -g`, the inherited settings would send this install to the global folder.
    const env = {
      ...process.env,
      npm_config_global: "false",
      npm_config_location: "project",
      npm_config_dry_run: "false",
    };
    if (
      !run("npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund", [], { env, shell: true })
    ) {
      stop("the install failed; npm's message is above.");
    }
  }
  const hash = sourceHash();
  const isCurrent = existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, "utf8") === hash;
  if (process.argv.includes("--force") || !(isCurrent || process.argv.includes("--install-only"))) {
    console.error("Building Dreamproof. This happens once for each version.");
    if (!run(process.execPath, ["scripts/build.mjs"])) stop("the build failed; its message is above.");
    writeFileSync(BUILD_STAMP, hash);
  }
}
