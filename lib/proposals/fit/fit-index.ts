import { groupBy } from "@/lib/collections";
import type { IndexSize } from "@/lib/contract";
import { hasCueInAnyLanguage } from "@/lib/language/cues";
import { fitsBudget, type IndexBudget, LOAD_LIMIT, NEAR_LIMIT } from "@/lib/memory/index-limit";
import { loadIndex } from "@/lib/memory/index-load";
import { isEditable, type Memory } from "@/lib/memory/memory";
import { readOutline } from "@/lib/memory/outline";
import { squash } from "@/lib/text/format";
import { lineEndOf, terminated } from "@/lib/text/lines";
import { type Layout, type Moves, renderBundle, renderIndex } from "./render";
import { type Placed, placeItems } from "./roles";
import { shortenEntry } from "./shorten";
import { seriesOf } from "./topics";

type Step = (moves: Moves) => void;

// In the measure of `sizeOf`, where a line weighs about as much as its share of the character limit.
const LINE_WEIGHT = 100;
const OPENING_SIZE = 2000;
const WORTH_A_HOOK = 400;

function move(items: Placed[]): Step {
  return (moves) => {
    for (const placed of items) moves.moved.add(placed);
  };
}

function sizeOf(items: Placed[]): number {
  return items.reduce((total, { item }) => total + item.text.length + LINE_WEIGHT * item.text.split("\n").length, 0);
}

/** Blank lines between bullets count against the limit and say nothing. */
function tighteningSteps(layout: Layout): Step[] {
  const spaced = [...layout.items.values()].flatMap((items) =>
    items.filter(({ item }, at) => item.kind === "bullet" && item.gap !== "" && items[at + 1]?.item.kind === "bullet"),
  );
  return [(moves) => void spaced.map((placed) => moves.tightened.add(placed))];
}

/**
 * The detail of each section, in the order in which it is best spared: a numbered series first and a project's basics
 * last; between them whole sections before those that must partly stay, and the largest first.
 */
function detailSteps(layout: Layout): Step[] {
  const series = groupBy(layout.items.keys(), ({ title }) => seriesOf(title));
  const sections = [...layout.items].flatMap(([section, items]) => {
    const detail = items.filter(({ role }) => role === "detail");
    const isWhole =
      items.every(({ role }) => role === "detail" || role === "entry") && detail.length * 2 > items.length;
    // The opening lines say what the project is, unless they are the bulk of the index.
    const isOpening = section.level < 2 && sizeOf(detail) < OPENING_SIZE;
    if (isOpening || detail.length === 0 || (!isWhole && sizeOf(detail) < WORTH_A_HOOK)) return [];
    let turn = isWhole ? 1 : 2;
    if (hasCueInAnyLanguage("basicsHeadings", section.title)) turn = 3;
    if ((series.get(seriesOf(section.title))?.length ?? 0) >= 3) turn = 0;
    return [{ items: isWhole ? items : detail, turn }];
  });
  return sections.sort((a, b) => a.turn - b.turn || sizeOf(b.items) - sizeOf(a.items)).map(({ items }) => move(items));
}

/** Least needed first; of equals, the lowest in the index. */
function oneByOne(items: Placed[], role: Placed["role"]): Step[] {
  return items
    .filter((placed) => placed.role === role)
    .reverse()
    .sort((a, b) => a.need - b.need)
    .map((placed) => move([placed]));
}

function shorteningSteps(items: Placed[], isWritable: (path: string) => boolean): Step[] {
  return items
    .toSorted((a, b) => b.item.text.length - a.item.text.length)
    .flatMap((placed): Step[] => {
      const shortened = placed.listed && isWritable(placed.listed.note.path) ? shortenEntry(placed) : null;
      return shortened ? [(moves) => void moves.shortened.set(placed, shortened)] : [];
    });
}

function withSteps(moves: Moves, steps: Step[]): Moves {
  const next = {
    moved: new Set(moves.moved),
    shortened: new Map(moves.shortened),
    tightened: new Set(moves.tightened),
  };
  for (const step of steps) step(next);
  return next;
}

function decide(layout: Layout, target: IndexBudget, isWritable: (path: string) => boolean): Moves {
  const items = [...layout.items.values()].flat();
  const withRole = (role: Placed["role"]): Placed[] => items.filter((placed) => placed.role === role);
  let moves: Moves = { moved: new Set(), shortened: new Map(), tightened: new Set() };
  const measure = (steps: Step[]): IndexSize => loadIndex(renderIndex(layout, withSteps(moves, steps)).text).size;

  /** Takes the fewest of the steps, in their order, that reach the budget; all of them if they fall short but help. */
  const takeUntil = (budget: IndexBudget, steps: Step[]): void => {
    const now = measure([]);
    if (fitsBudget(now, budget)) return;
    const all = measure(steps);
    const helps =
      (now.countedLines > budget.lines && all.countedLines < now.countedLines) ||
      (now.units > budget.units && all.units < now.units);
    if (!helps) return;
    let [tooFew, enough] = [fitsBudget(all, budget) ? 0 : steps.length, steps.length];
    while (enough - tooFew > 1) {
      const middle = (tooFew + enough) >> 1;
      if (fitsBudget(measure(steps.slice(0, middle)), budget)) enough = middle;
      else tooFew = middle;
    }
    moves = withSteps(moves, steps.slice(0, enough));
  };

  const linesOnly = { ...target, units: Number.POSITIVE_INFINITY };
  takeUntil(linesOnly, tighteningSteps(layout));
  takeUntil(target, detailSteps(layout));
  takeUntil(linesOnly, oneByOne(items, "entry"));
  takeUntil(target, shorteningSteps(withRole("entry"), isWritable));
  takeUntil(target, oneByOne(items, "entry"));
  takeUntil(target, oneByOne(items, "detail"));
  // Rules give way only to the limit itself, where they would be cut anyway.
  if (!fitsBudget(measure([]), LOAD_LIMIT)) {
    const safe = { lines: NEAR_LIMIT.lines - 1, units: NEAR_LIMIT.units - 1 };
    takeUntil({ ...safe, lines: Number.POSITIVE_INFINITY }, shorteningSteps(withRole("rule"), isWritable));
    takeUntil(safe, oneByOne(items, "rule"));
  }
  return moves;
}

/**
 * Brings an index within a target by moving text down into notes, word for word.
 * Returns the new text of every file that changes; `textOf` gives the store as earlier edits have left it.
 */
export function fitIndex(
  memory: Memory,
  textOf: (path: string) => string | null,
  target: IndexBudget,
): Map<string, string> {
  const indexText = textOf(memory.indexPath) ?? "";
  const texts = new Map<string, string>();
  if (fitsBudget(loadIndex(indexText).size, target)) return texts;

  const outline = readOutline(indexText);
  const items = groupBy(placeItems(memory, outline), ({ section }) => section);
  const layout: Layout = { memory, outline, items, lineEnd: lineEndOf(indexText) };
  const moves = decide(layout, target, (path) => isEditable(memory, path) && textOf(path) !== null);
  const { text, bundles } = renderIndex(layout, moves);
  if (text === indexText) return texts;

  texts.set(memory.indexPath, text);
  for (const bundle of bundles) texts.set(bundle.path, renderBundle(layout, bundle));
  for (const [placed, { hook }] of moves.shortened) {
    const path = placed.listed?.note.path ?? "";
    const note = texts.get(path) ?? textOf(path) ?? "";
    if (moves.moved.has(placed) || squash(note).includes(squash(hook))) continue;
    const lineEnd = lineEndOf(note);
    texts.set(path, `${terminated(note, lineEnd)}${lineEnd}From the index: ${hook}${lineEnd}`);
  }
  return texts;
}
