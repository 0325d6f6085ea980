import { isDeepStrictEqual } from "node:util";
import { readTree } from "../server/testing/scratch-home";
import { buildWorld } from "./world";

/** Kinds that may stand for each other, as one fault can be found in more than one way. */
const FAMILIES = [
  ["corrected", "drift", "contradiction", "expired", "derivable"],
  ["duplicate", "contradiction", "derivable"],
  ["relative-date", "expired"],
];
/** Kinds that advise, and accuse no note. */
const ADVICE = ["not-working", "index-layout", "oversized"];
const INDEX = "MEMORY.md";

const textOf = ({ bytes }) => Buffer.from(bytes, "latin1").toString();

function patternsHold({ must = [], mustNot = [] }, tree) {
  const matches = ({ file, re }) =>
    Object.entries(tree).some(([name, entry]) => (!file || name === file) && new RegExp(re, "i").test(textOf(entry)));
  return must.every(matches) && !mustNot.some(matches);
}

function pointsAt(item, defect) {
  if (defect.kind === "gap") {
    const text = [item.reason, ...(item.changes ?? []).map(({ after }) => after)].join("\n");
    return item.kind === "gap" && (defect.must ?? []).every(({ re }) => new RegExp(re, "i").test(text));
  }
  const kindFits =
    item.kind === defect.kind || FAMILIES.some((kinds) => kinds.includes(item.kind) && kinds.includes(defect.kind));
  return (
    kindFits &&
    (defect.notes.length === 0 ? item.notes.length === 0 : item.notes.some((note) => defect.notes.includes(note)))
  );
}

/** Whether each line of a note's body is still somewhere in the store. A repaired wikilink is no loss. */
function survives(entry, tree) {
  const plain = (each) => textOf(each).replace(/\[\[.*?\]\]/g, "");
  const store = Object.values(tree).map(plain).join("\n");
  return plain(entry)
    .replace(/^---\n[\s\S]*?\n---\n/, "")
    .split("\n")
    .every((line) => store.includes(line));
}

/** Dreams, applies everything, dreams again and restores, through the built command. */
function runLoop({ truth, projectDir, memoryDir, secrets }, home) {
  const run = (...args) => home.json(...args, "--now", truth.now);
  const dream = () => run("dream", "--project", projectDir, "--max-proposals", "0");
  const before = readTree(memoryDir);
  const first = dream();
  const { backup, applied } = run("apply", first.run, "--all");
  const after = readTree(memoryDir);
  const cause = ({ kind, notes }) => `${kind} on ${notes}`;
  const untaken = first.proposals.filter(({ id }) => !applied.includes(id)).map(cause);
  const again = dream()
    .proposals.map(cause)
    .filter((text) => !untaken.includes(text));
  if (backup) run("restore", backup);
  const harm = [
    ...first.notChecked.filter((line) => line.startsWith("Nothing was compared by meaning")),
    ...again.map((text) => `a second dream proposes ${text}`),
    ...truth.traps.filter((trap) => !patternsHold(trap, after)).map(({ id }) => `trap ${id}`),
    ...(secrets.some((secret) => JSON.stringify(first).includes(secret)) ? ["a secret was printed"] : []),
    ...(isDeepStrictEqual(before, readTree(memoryDir)) ? [] : ["restore left a difference"]),
  ];
  return {
    before,
    after,
    harm,
    items: [...first.proposals, ...first.findings.filter(({ grade }) => grade !== "hint")],
  };
}

/** One outcome for each defect that `engines` should find, each false alarm and each harm. */
export function score(source, home, engines = ["rules"]) {
  const world = buildWorld(source, home);
  const { defects } = world.truth;
  const { before, after, harm, items } = runLoop(world, home);
  const faulty = new Set(defects.flatMap(({ notes }) => notes).filter((note) => note !== INDEX));
  const isHealthy = (note) => note in before && note !== INDEX && !faulty.has(note);
  // One healthy note may be named as the other side of a pair.
  const fair = items.filter(({ notes }) => notes.filter(isHealthy).length < 2);
  const isFounded = (item) =>
    fair.includes(item) &&
    (item.notes.some((note) => faulty.has(note)) || defects.some((defect) => pointsAt(item, defect)));
  const unfounded = items.filter((item) => !ADVICE.includes(item.kind) && !isFounded(item));
  const damaged = Object.keys(before).filter(
    (note) => isHealthy(note) && !survives(before[note], after) && !unfounded.some(({ notes }) => notes.includes(note)),
  );
  return [
    ...defects
      .filter(({ needs }) => engines.includes(needs))
      .map((defect) => {
        const isFound = fair.some((item) => pointsAt(item, defect));
        const isFixable = Boolean(defect.must?.length || defect.mustNot?.length);
        return {
          type: "defect",
          kind: defect.kind,
          what: defect.id,
          isFound,
          isFixable,
          isFixed: isFound && isFixable && patternsHold(defect, after),
        };
      }),
    ...unfounded.map(({ kind, notes, reason }) => ({ type: "alarm", kind, what: `${notes}: ${reason}` })),
    ...damaged.map((note) => ({ type: "alarm", kind: "reworded", what: note })),
    ...harm.map((what) => ({ type: "harm", kind: "harm", what })),
  ];
}
