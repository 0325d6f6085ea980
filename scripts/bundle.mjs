/** How esbuild bundles the command line and its worker. */
export function bundleOptions(outdir, mode) {
  return {
    entryPoints: { cli: "server/cli/main.ts", worker: "server/jobs/worker.ts" },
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
