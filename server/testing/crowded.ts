import { note } from "@/lib/testing/memory";

// A project with more faults than the default caps let through, as a scenario for `addProject`.

const TOOLS = ["anvil", "bellows", "chisel", "dibber", "easel", "froe", "gimlet", "hatchet", "jigsaw"];

export const RULES = [
  "always sort invoices by postcode before printing",
  "never deploy the kiosk on fridays",
  "always write changelog entries in british spelling",
  "never rebase the shared release branch",
  "always compress thumbnails with oxipng",
  "never mock the tide calculator",
  "always prefix feature flags with the squad colour",
  "never log customer surnames",
];

export function session(day, ...lines) {
  return `-- session ${day}T10:00:00Z --\n${lines.join("\n")}\n`;
}

/** `changes` notes hold a port that the user has corrected, `rules` requests were never saved, and `orphans` notes are unlisted. */
export function crowdedScenario({ changes = 9, rules = 8, orphans = 3 } = {}) {
  const corrected = TOOLS.slice(0, changes);
  return [
    `-- memory/MEMORY.md --\n${corrected.map((name) => `- [${name}](${name}.md) — About ${name}\n`).join("")}`,
    ...corrected.flatMap((name, at) => [
      `-- memory/${name}.md --\n${note(name, `The ${name} service listens on port 710${at}.`)}`,
      session(`{{DAY-${at + 12}}}`, `@user the ${name} service port is 820${at}, not 710${at}`),
    ]),
    ...["quince", "sorrel", "tansy"]
      .slice(0, orphans)
      .map((name) => `-- memory/${name}.md --\n${note(name, `Water ${name} weekly.`)}`),
    ...RULES.slice(0, rules).map((rule, at) => session(`{{DAY-${at + 2}}}`, `@user Remember this: ${rule}.`)),
  ].join("");
}
