import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

const FOR_NODE = {
  bundle: true,
  platform: "node",
  target: "node20",
  loader: { ".md": "text" },
  external: ["libsql", "next"],
  // Its main file hides its imports from a bundler.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  logLevel: "warning",
};

/** Claude Code's hook stands alone, and is CommonJS, which Node starts sooner. It keeps its names, to be read. */
function buildHook(outdir) {
  return build({
    ...FOR_NODE,
    entryPoints: ["server/features/hook/main.ts"],
    outfile: `${outdir}/dreamproof-hook.cjs`,
    minifySyntax: true,
    format: "cjs",
    banner: { js: '// Dreamproof\'s SessionStart hook. It only reads. "dreamproof uninstall" takes it out.' },
  });
}

/** The threads that need little of the code. */
function buildThreads(common) {
  return build({
    ...common,
    entryPoints: {
      reader: "server/transcripts/reader-worker.ts",
      encoder: "server/features/embeddings/encoder-worker.ts",
    },
    format: "esm",
    splitting: true,
    // Bundled CommonJS packages still call require().
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
}

/** The embedding runtime loads these from beside its own code. They are 15 MB of a 145 MB package. */
const RUNTIME_FILES = ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"];

/**
 * What the main script leaves to files of their own, by how it imports them: large packages that few commands need, and
 * the one module that calls `import()`, which a script with cached bytecode cannot.
 */
const APART = {
  "@anthropic-ai/sdk": { in: "@anthropic-ai/sdk", out: "anthropic" },
  undici: { in: "undici", out: "undici" },
  "./import-module": { in: "server/web/import-module.ts", out: "import-module" },
};

async function buildTheRest(common) {
  mkdirSync(common.outdir, { recursive: true });
  for (const name of RUNTIME_FILES)
    copyFileSync(join("node_modules/onnxruntime-web/dist", name), join(common.outdir, name));
  await Promise.all([
    buildHook(common.outdir),
    buildThreads(common),
    build({ ...common, entryPoints: Object.values(APART), format: "cjs", outExtension: { ".js": ".cjs" } }),
  ]);
}

/** Each is run by a small file of its name. */
const ENTRIES = { cli: "./server/cli/main", worker: "./server/services/worker" };

/** `hash` makes the file change with any line of the code, which the caches of results rely on. */
function launcherOf(entry, hash) {
  return `// Runs a part of main.js (${hash}), from bytecode if this is the Node that built it.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

const filename = fileURLToPath(new URL("./main.js", import.meta.url));
const bytecode = [filename, process.version, process.platform, process.arch].join(".");
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const main = new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext();
main(createRequire(import.meta.url), import.meta.url, "${entry}");
`;
}

/** Compiling is a fifth of a small dream, and half of most other commands. So every function is compiled here, once. */
function finishMain(outdir) {
  const path = join(outdir, "main.js");
  const source = readFileSync(path, "utf8");
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename: "main.js" });
  // V8 takes bytecode only under the flags with which it was saved.
  setFlagsFromString("--lazy");
  writeFileSync([path, process.version, process.platform, process.arch].join("."), script.createCachedData());
  const hash = createHash("sha256").update(source).digest("hex");
  for (const entry of Object.keys(ENTRIES)) writeFileSync(join(outdir, `${entry}.js`), launcherOf(entry, hash));
}

/** How esbuild bundles the command line, its workers and the hook. */
export function bundleOptions(outdir, mode) {
  const common = {
    ...FOR_NODE,
    outdir,
    define: { "process.env.DREAMPROOF_BUNDLE": JSON.stringify(mode) },
    minify: mode === "production",
  };
  const setup = (main) => {
    main.onStart(() => buildTheRest(common));
    main.onResolve({ filter: new RegExp(`^(?:${Object.keys(APART).join("|")})$`) }, ({ path }) => ({
      path: `./${APART[path].out}.cjs`,
      external: true,
    }));
    main.onEnd(({ errors }) => (errors.length === 0 ? finishMain(outdir) : undefined));
  };
  const starts = Object.entries(ENTRIES).map(([name, path]) => `if (__entry === "${name}") import("${path}");`);
  return {
    ...common,
    outdir: undefined,
    outfile: `${outdir}/main.js`,
    stdin: { contents: starts.join("\n"), resolveDir: "." },
    format: "cjs",
    define: { ...common.define, "import.meta.url": "__url" },
    banner: { js: '(function (require, __url, __entry) { "use strict";' },
    footer: { js: "})" },
    plugins: [{ name: "main", setup }],
  };
}
