#!/usr/bin/env node
import { existsSync } from "node:fs";

const cli = new URL("../dist/cli.js", import.meta.url);
if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error("dreamproof: this copy is not built yet. In its folder, run: npm run build");
  process.exitCode = 1;
}
