// What the skill would submit for the seed bank.

export const CORRECTION = {
  kind: "corrected",
  title: "Allow a cache of 12 hours",
  reason: "You said that results may be kept for 12 hours.",
  evidence: [{ from: "user", quote: "hold on to the results for 12 hours" }],
  edits: [
    { note: "no-reuse.md", old: "Never cache between runs.", new: "Cache between runs for 12 hours." },
    { note: "no-reuse.md", part: "description", new: "Cache between runs for 12 hours" },
    { note: "no-reuse.md", part: "hook", new: "cache between runs for 12 hours" },
  ],
};

export const NEW_NOTE = {
  kind: "gap",
  title: "Plan first",
  reason: "You asked twice to see the plan first.",
  evidence: ["show me the plan before", "walk me through it first"].map((quote) => ({ from: "user", quote })),
  type: "feedback",
  name: "plan-first",
  description: "Plan before editing",
  body: "Show the plan before editing anything.",
};

export const LOSSY_MERGE = {
  kind: "duplicate",
  title: "Merge into cold-room.md",
  reason: "Both notes say that the logger reads too warm.",
  evidence: ["reads 0.7 degrees high", "come out too warm"].map((quote) => ({ from: "note", quote })),
  remove: ["thermometer.md"],
  mergeInto: "cold-room.md",
};
