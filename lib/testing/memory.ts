import { EVIDENCE_CHECKS, STRUCTURE_CHECKS } from "../checks/checks";
import { parseMemory } from "../memory/memory";
import { assemble } from "../proposals/assemble";
import { recommendedOf } from "../proposals/edit";
import { plan } from "../proposals/plan";

export const TARGET = { lines: 150, units: 20_000 };

export function memoryOf(files) {
  return parseMemory(
    "/home/dev/.claude/projects/-app/memory",
    Object.entries(files).map(([path, text]) => ({ path, text, mtimeMs: Date.parse("2026-03-01T12:00:00Z") })),
  );
}

export function note(name, body, fields = "type: project") {
  return `---\nname: ${name}\ndescription: About ${name}\n${fields}\n---\n${body}\n`;
}

/** Each text is a turn, a day apart, typed by the user unless it starts with "Claude: ". */
export function conversationsOf(texts) {
  const turns = texts.map((text, at) => ({
    session: "s",
    uuid: `u${at}`,
    time: new Date(Date.parse("2026-04-01T09:00:00Z") + at * 86_400_000).toISOString(),
    speaker: text.startsWith("Claude: ") ? "assistant" : "user",
    text: text.replace("Claude: ", ""),
  }));
  return {
    said: turns.filter(({ speaker }) => speaker === "user"),
    leadUpTo: (turn) => turns.filter(({ speaker, time }) => speaker === "assistant" && time < turn.time),
    turnsAt: (_, uuid) => turns.filter((turn) => turn.uuid === uuid),
  };
}

export function filesAfter(files, planned) {
  const all = { ...files, ...Object.fromEntries([...planned.files].map(([path, { text }]) => [path, text])) };
  return Object.fromEntries(Object.entries(all).filter(([, text]) => text !== null));
}

/** A whole dream in memory, and the files as applying all of it would leave them. */
export function review(files, { said = [], projectFiles = [], most = 0 } = {}) {
  const memory = memoryOf(files);
  const input = {
    memory,
    conversations: conversationsOf(said),
    projectHas: (path) => projectFiles.includes(path),
    indexTarget: TARGET,
  };
  const dream = assemble(
    [...STRUCTURE_CHECKS, ...EVIDENCE_CHECKS].flatMap((check) => check(input)),
    input,
    most,
  );
  return {
    ...dream,
    all: [...dream.proposals, ...dream.findings],
    after: filesAfter(files, plan(memory, recommendedOf(dream.proposals))),
  };
}

export function fakeToken() {
  return ["ghp", "a1B2".repeat(9)].join("_");
}
