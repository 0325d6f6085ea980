// Scores the built product on the scenarios given, or on all of bench/scenarios. docs/checks.md has the method.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createScratchHome } from "../server/testing/scratch-home";
import { score } from "./score";

const FOLDER = "bench/scenarios";
const PASS = { found: 0.9, fixed: 0.8, precision: 0.95 };

function tally(outcomes) {
  const amount = (test) => outcomes.filter(test).length;
  const [found, alarms] = [amount(({ isFound }) => isFound), amount(({ type }) => type === "alarm")];
  return {
    found,
    defects: amount(({ type }) => type === "defect"),
    fixed: amount(({ isFixed }) => isFixed),
    fixable: amount(({ isFixable }) => isFixable),
    alarms,
    precision: alarms === 0 ? 1 : found / (found + alarms),
  };
}

function printRow(cells) {
  console.log(cells.map((cell, at) => (at === 0 ? cell.padEnd(18) : cell.padStart(14))).join(""));
}

function printTally(name, { found, defects, fixed, fixable, alarms, precision }) {
  printRow([name, `${found}/${defects}`, `${fixed}/${fixable}`, String(alarms), precision.toFixed(2)]);
}

function faultOf({ type, isFound, isFixable, isFixed }) {
  if (type !== "defect") return type === "alarm" ? "false alarm" : "HARM";
  return isFound ? isFixable && !isFixed && "not fixed" : "missed";
}

const given = process.argv.slice(2);
const files =
  given.length > 0
    ? given
    : readdirSync(FOLDER)
        .filter((name) => name.endsWith(".txt"))
        .map((name) => join(FOLDER, name));
const outcomes = files.flatMap((file) => {
  const home = createScratchHome();
  try {
    const own = score(readFileSync(file, "utf8"), home);
    for (const outcome of own.filter(faultOf))
      console.log(`${basename(file)}: ${faultOf(outcome)}, ${outcome.kind}: ${outcome.what}`);
    return own;
  } finally {
    home.remove();
  }
});

printRow(["Kind", "Found", "Fixed", "False alarms", "Precision"]);
const kinds = [...new Set(outcomes.filter(({ type }) => type !== "harm").map(({ kind }) => kind))].sort();
for (const kind of kinds) printTally(kind, tally(outcomes.filter((outcome) => outcome.kind === kind)));
const total = tally(outcomes);
const harm = outcomes.filter(({ type }) => type === "harm").length;
printTally(`${files.length} scenarios`, total);
console.log(`Harm: ${harm}`);
const passes =
  harm === 0 &&
  total.found >= PASS.found * total.defects &&
  total.fixed >= PASS.fixed * total.fixable &&
  total.precision >= PASS.precision;
process.exitCode = passes ? 0 : 1;
