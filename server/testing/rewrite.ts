import { note } from "@/lib/testing/memory";
import { readTree } from "./scratch-home";

export function textsIn(folder) {
  return Object.fromEntries(
    Object.entries(readTree(folder)).map(([path, { bytes }]) => [path, Buffer.from(bytes, "latin1").toString()]),
  );
}

const index = (...entries) =>
  `# Memory\n\n${entries.map(([name, hook]) => `- [${name}](${name}.md) — ${hook}\n`).join("")}`;

const DEPLOYS =
  "Deploys go out from the release branch on weekday mornings.\n\nAsk the on-call engineer before a rollback.";

export const ORIGINAL = {
  "MEMORY.md": index(
    ["deploys", "when and how to ship"],
    ["cache-bug", "stale prices after a restart"],
    ["onboarding", "where a newcomer starts"],
    ["lint", "which linter"],
    ["format", "which formatter"],
  ),
  "deploys.md": note("deploys", DEPLOYS),
  "cache-bug.md": note("cache-bug", "Stale prices after a restart were fixed in commit 9f3c2ab by warming the cache."),
  "onboarding.md": note("onboarding", "A newcomer pairs with someone for a week, then reads [[deploys]]."),
  "lint.md": note("lint", "The linter runs before every commit and fails on warnings."),
  "format.md": note("format", "Generated files are never formatted by hand."),
};

/** Drops a hash, renames a note without mending the link to it, and merges two notes soundly. */
export const REWRITTEN = {
  "MEMORY.md": index(
    ["shipping", "when and how to ship"],
    ["cache-bug", "stale prices after a restart"],
    ["onboarding", "where a newcomer starts"],
    ["style", "linter and formatter"],
  ),
  "shipping.md": note("shipping", DEPLOYS),
  "cache-bug.md": note("cache-bug", "Stale prices after a restart were fixed by warming the cache."),
  "onboarding.md": ORIGINAL["onboarding.md"],
  "style.md": note(
    "style",
    "The linter runs before every commit and fails on warnings.\n\nGenerated files are never formatted by hand.",
  ),
};
