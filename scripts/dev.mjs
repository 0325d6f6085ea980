// Serves the dashboard from source. Next.js reloads pages; a change to the engine restarts the process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { context } from "esbuild";
import { bundleOptions } from "./bundle.mjs";

const OUT = "node_modules/.cache/dreamproof";
let server;

async function restart({ errors }) {
  if (errors.length > 0) return;
  if (server?.exitCode === null && server.kill()) await once(server, "exit");
  server = spawn(process.execPath, [`${OUT}/cli.js`, "--no-open", ...process.argv.slice(2)], { stdio: "inherit" });
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    server?.kill();
    process.exit();
  });
}

const options = bundleOptions(OUT, "development");
const plugins = [...options.plugins, { name: "restart", setup: (build) => build.onEnd(restart) }];
await (await context({ ...options, plugins })).watch();
