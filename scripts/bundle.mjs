import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

/** The embedding runtime loads these from beside its own code. They are 15 MB of a 145 MB package. */
const RUNTIME_FILES = ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"];

function copyRuntime(outdir) {
  mkdirSync(outdir, { recursive: true });
  for (const name of RUNTIME_FILES) copyFileSync(join("node_modules/onnxruntime-web/dist", name), join(outdir, name));
}

/** How esbuild bundles the command line and its workers. */
export function bundleOptions(outdir, mode) {
  return {
    entryPoints: {
      cli: "server/cli/main.ts",
      worker: "server/jobs/worker.ts",
      encoder: "server/meaning/encoder-worker.ts",
    },
    plugins: [{ name: "runtime", setup: (build) => build.onStart(() => copyRuntime(outdir)) }],
    outdir,
    bundle: true,
    splitting: true,
    loader: { ".md": "text" },
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["libsql", "next"],
    define: { "process.env.DREAMPROOF_BUNDLE": JSON.stringify(mode) },
    // Bundled CommonJS packages still call require().
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
    minify: mode === "production",
    logLevel: "warning",
  };
}
