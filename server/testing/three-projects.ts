const session = (day, script) => `-- session {{DAY-${day}}}T09:00:00Z --\n${script}\n`;
const note = (name, type, body) =>
  `-- memory/MEMORY.md --\n- [${name}](${name}.md)\n-- memory/${name}.md --\n---\nname: ${name}\ndescription: About ${name}\ntype: ${type}\n---\n${body}\n`;

/** Three projects that share one preference, with a daily log, a decision log and trackers beside them. */
export const THREE_PROJECTS = `== kiln ==
${note("firing", "project", "A glaze firing holds its peak for 20 minutes.")}${session(4, "@user never use default exports, they hide typos")}== loom ==
${note("exports", "feedback", "Never use default exports.")}${session(30, "@user tidy the shuttle module")}== mill ==
${note("stones", "project", "The stones are dressed in spring.")}${session(2, "@user please don't use default exports")}== ~/journal ==
-- daily/{{DAY-3}}.md --
- Rule candidate: quote every variable in shell scripts
- [mill] Rule candidate: weigh the sacks before they are labelled
- Rule candidate: rotate the signing keys each quarter
-- daily/{{DAY-50}}.md --
- Rule candidate: mirror the package cache on the laptop
-- graduations.md --
- {{DAY-1}}: signing keys rotate each quarter
-- decisions.md --
## {{DAY-5}} kiln
- A glaze firing holds its peak for 35 minutes.
-- trackers/all.md --
| Project | Progress | Last touched |
|---|---|---|
| kiln | 90% | {{DAY-60}} |
| loom | 80% | {{DAY-40}} |
| mill | 20% | {{DAY-60}} |
-- trackers/press.md --
---
progress: 75
updated: {{DAY-25}}
---
`;

export const SOURCES = [
  { kind: "log", path: "~/journal/daily/*.md" },
  { kind: "graduations", path: "~/journal/graduations.md" },
  { kind: "decisions", path: "~/journal/decisions.md" },
  { kind: "tracker", path: "~/journal/trackers" },
];
