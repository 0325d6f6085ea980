// Lets a test fail any file operation. Load it before the code under test; as a --require, KILL_AT kills the process.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const OPERATIONS = [
  "open",
  "write",
  "writeFile",
  "fsync",
  "rename",
  "link",
  "rm",
  "unlink",
  "mkdir",
  "fchmod",
  "futimes",
];

/** `before` is told each operation and its path. It may throw. */
const disk = { before: null };
const paths = new Map();

for (const name of OPERATIONS) {
  const real = fs[`${name}Sync`];
  fs[`${name}Sync`] = (subject, ...rest) => {
    disk.before?.(name, paths.get(subject) ?? String(subject));
    const result = real(subject, ...rest);
    if (name === "open") paths.set(result, String(subject));
    return result;
  };
}
syncBuiltinESMExports();

if (process.env.KILL_AT) {
  let left = Number(process.env.KILL_AT);
  disk.before = (name, path) => {
    const counts = /[\\/]memory[\\/]|journal|backups/.test(path) && /^(?:rename|link|rm|fsync)$/.test(name);
    if (counts && left-- === 0) process.kill(process.pid, "SIGKILL");
  };
}

module.exports = disk;
