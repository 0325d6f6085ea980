import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { bundleOptions } from "./bundle.mjs";

rmSync("dist", { recursive: true, force: true });
await build(bundleOptions("dist", "production"));

execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
  stdio: ["ignore", "inherit", "inherit"],
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" },
});
cpSync(".next/standalone", "dist/web", { recursive: true });
cpSync(".next/static", "dist/web/.next/static", { recursive: true });
cpSync("public", "dist/web/public", { recursive: true });

// npm pack drops links, and a native module would tie the package to this platform.
const unportable = readdirSync("dist", { recursive: true, withFileTypes: true }).filter(
  (entry) => entry.isSymbolicLink() || entry.name.endsWith(".node"),
);
if (unportable.length > 0) {
  throw new Error(`dist holds links or native modules: ${unportable.map(({ name }) => name).join(", ")}`);
}
