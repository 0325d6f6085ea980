import { groupBy, once, unique } from "@/lib/collections";
import type { IndexSize } from "@/lib/contract/shapes";
import { hasCueInAnyLanguage } from "@/lib/language/cues";
import { ENTRY_LENGTH, FROM_THE_INDEX, LONG_LINE, OVERLONG_LINE } from "@/lib/memory/entry";
import { fitsBudget, type IndexBudget, isNearLimit, LOAD_LIMIT, NEAR_LIMIT } from "@/lib/memory/index-limit";
import { loadIndex, loadOf } from "@/lib/memory/index-load";
import { isExtendable } from "@/lib/memory/protection";
import { squash } from "@/lib/text/format";
import { lineEndOf, terminated } from "@/lib/text/lines";
import { holdsRule, isMovable, type ProseSection } from "../fit/blocks";
import { layoutOf } from "../fit/layout";
import { isFinished } from "../fit/records";
import { allItemsOf, type Layout, type Moves, renderBundle, renderIndex } from "../fit/render";
import { type Placed, TYPE_WEIGHT } from "../fit/roles";
import { seriesOf, versionsOf } from "../fit/series";
import { type Cut, FORCED_CUT, LIGHT_CUT, SHORT_CUT, shortenEntry } from "../fit/shorten";
import { isAmongOpenWork, mustStayLoaded, statusOf, tellsStatus } from "../fit/status";
import type { WorkingCopy } from "./working-copy";

/**
 * A size to reach, long lines to be rid of, or both. The entries of `needed` notes go as late as rules, and `promoted` ones never.
 * Those of `unseen` notes, which no session has been told of so far, push no other out unless they are rules or open work.
 */
export type Goal = { target: IndexBudget | undefined; trims: boolean } & Record<
  "needed" | "promoted" | "unseen",
  Set<string>
>;

type Step = (moves: Moves) => void;

// In the measure of `sizeOf`, where a line weighs about as much as its share of the character limit.
const LINE_WEIGHT = 100;

/** About what two entries weigh. */
const WORTH_A_RULE = 500;

function move(items: Placed[]): Step {
  return (moves) => {
    for (const placed of items) moves.moved.add(placed);
  };
}

function sizeOf(items: Placed[]): number {
  return items.reduce((total, { item }) => total + item.text.length + LINE_WEIGHT * item.text.split("\n").length, 0);
}

/** Blank lines between entries count against the limit and say nothing, unless they end what a line introduces. */
function tighteningSteps({ items, blocks }: Layout): Step[] {
  const isPlain = (placed: Placed | undefined): boolean =>
    placed?.item.kind === "bullet" && blocks.loose.get(placed)?.length === 0;
  const spaced = [...items.values()].flatMap((all) =>
    all.filter((placed, at) => placed.item.gap !== "" && isPlain(placed) && isPlain(all[at + 1])),
  );
  return [(moves) => void spaced.map((placed) => moves.tightened.add(placed))];
}

/** Mostly prose, and not the project's basics. */
function isDetail({ section, items }: ProseSection): boolean {
  const prose = items.filter(({ isEntry }) => !isEntry);
  return prose.length * 2 > items.length && !hasCueInAnyLanguage("basicsHeadings", section.title);
}

/** In the order in which they are best spared: a numbered series first, and then the largest. */
function blockSteps({ outline }: Layout, blocks: ProseSection[]): Step[] {
  const series = groupBy(outline.sections, ({ title }) => seriesOf(title));
  const versions = versionsOf(outline.sections);
  const ranked = blocks.map(({ section, items }) => {
    const turn = Number((series.get(seriesOf(section.title))?.length ?? 0) < 3);
    // A series of versions goes as one, or the index would keep whichever few happen to be the smallest.
    return { items, turn, size: sizeOf(items), unit: versions.has(section) ? seriesOf(section.title) : section };
  });
  ranked.sort((a, b) => a.turn - b.turn || b.size - a.size);
  return [...groupBy(ranked, ({ unit }) => unit).values()].map((parts) => move(parts.flatMap(({ items }) => items)));
}

function holdsOpenWork({ section, items }: ProseSection): boolean {
  return (
    isAmongOpenWork(section) ||
    items.some((placed) => (placed.isEntry || placed.listed !== null) && mustStayLoaded(placed))
  );
}

/** Least needed first; of equals, the lowest in the index. A lesson goes late, and else what is done goes early. */
function leastNeededFirst({ blocks }: Layout, role: Placed["role"]): Placed[][] {
  const needOf = ({ need, item }: Placed): number => {
    const { isNeeded, isDone } = statusOf(item.text);
    return need + 2 * TYPE_WEIGHT * (isNeeded ? 1 : -Number(isDone));
  };
  return [...blocks.loose.keys()]
    .filter((placed) => placed.role === role)
    .reverse()
    .map((placed) => ({ placed, need: needOf(placed) }))
    .sort((a, b) => a.need - b.need)
    .map(({ placed }) => [placed]);
}

/**
 * The blocks that free more room for each of their rules than entries would, and then the rest. Each list starts with
 * the one that frees the most, and the opening comes last of all.
 */
function rankRuleBlocks(blocks: ProseSection[], moved: Set<Placed>): [Placed[][], Placed[][]] {
  const ranked = blocks
    .map(({ items, isOpening }) => {
      const room = sizeOf(items.filter((placed) => !moved.has(placed)));
      return { items, gain: isOpening ? 0 : room / items.filter(({ role }) => role === "rule").length };
    })
    .reverse()
    .sort((a, b) => b.gain - a.gain);
  const those = (areLarge: boolean): Placed[][] =>
    ranked.filter(({ gain }) => gain >= WORTH_A_RULE === areLarge).map(({ items }) => items);
  return [those(true), those(false)];
}

function shorteningSteps(items: Placed[], isWritable: (path: string) => boolean, cut: Cut): Step[] {
  return items
    .toSorted((a, b) => b.item.text.length - a.item.text.length)
    .flatMap((placed): Step[] => {
      const shortened = shortenEntry(placed, cut);
      return shortened && isWritable(placed.listed?.note.path ?? "")
        ? [(moves) => void moves.shortened.set(placed, shortened)]
        : [];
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

function hasLineOver({ item }: Placed, length: number): boolean {
  return item.text.length > length && item.text.split("\n").some((line) => line.trimEnd().length > length);
}

/**
 * The long lines of the index: an entry is cut, and a block that is mostly such lines moves. Standing
 * rules stay, and so does prose that is barely too long, unless space is short.
 */
function trimmingSteps(layout: Layout, wasTight: boolean, isWritable: (path: string) => boolean): Step[] {
  const tolerated = isNearLimit(loadOf(layout.memory).size) ? LONG_LINE : OVERLONG_LINE;
  const long = allItemsOf(layout).filter((placed) => hasLineOver(placed, LONG_LINE) && !placed.item.lead);
  const isEntry = ({ listed, item }: Placed): boolean =>
    listed !== null && item.kind === "bullet" && listed.link.start < ENTRY_LENGTH / 2;
  const prose = new Set(
    long.filter((placed) => hasLineOver(placed, tolerated) && !isEntry(placed) && placed.item.kind !== "table"),
  );
  const lengthOf = (items: Placed[]): number => items.reduce((total, { item }) => total + item.text.length, 0);
  const blocks = layout.blocks.all.filter(
    (block) =>
      isMovable(block) &&
      !holdsRule(block) &&
      !isAmongOpenWork(block.section) &&
      lengthOf(block.items.filter((placed) => prose.has(placed))) * 2 > lengthOf(block.items),
  );
  return [
    ...shorteningSteps(
      long.filter((placed) => isEntry(placed) && placed.role !== "fixed"),
      isWritable,
      wasTight ? { ...LIGHT_CUT, takes: "facts" } : LIGHT_CUT,
    ),
    ...blocks.map(({ items }) => move(items)),
  ];
}

function decide(
  layout: Layout,
  { target, trims, unseen }: Goal,
  wasTight: boolean,
  isWritable: (path: string) => boolean,
): Moves {
  const items = allItemsOf(layout);
  const withRole = (role: Placed["role"]): Placed[] => items.filter((placed) => placed.role === role);
  let moves: Moves = { moved: new Set(), shortened: new Map(), tightened: new Set() };
  const measure = (steps: Step[]): IndexSize => loadIndex(renderIndex(layout, withSteps(moves, steps)).text).size;
  // First, so that nothing moves for room that trimming makes anyway.
  if (trims) moves = withSteps(moves, trimmingSteps(layout, wasTight, isWritable));
  if (!target) return moves;
  let now = measure([]);

  /** Takes the fewest of the steps, in their order, that reach the budget; all of them if they fall short but help. */
  const takeUntil = (budget: IndexBudget, stepsOf: () => Step[]): void => {
    if (fitsBudget(now, budget)) return;
    const steps = stepsOf();
    if (steps.length === 0) return;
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
    now = enough === steps.length ? all : measure([]);
  };

  const movable = layout.blocks.all.filter(isMovable);
  const plain = movable.filter((block) => !holdsRule(block));
  const entries = withRole("entry");
  const byNeed = once(() => leastNeededFirst(layout, "entry"));
  const safe = { lines: NEAR_LIMIT.lines - 1, units: NEAR_LIMIT.units - 1 };
  const moveAllButRules = (budget: IndexBudget, mayTakeNeeded: boolean): void => {
    const lines = { ...budget, units: Number.POSITIVE_INFINITY };
    const blocks = plain.filter((block) => mayTakeNeeded || !holdsOpenWork(block));
    takeUntil(lines, () => tighteningSteps(layout));
    const moving = (isSpare: (placed: Placed) => boolean = () => true): Step[] =>
      byNeed()
        .filter((each) => each.every((placed) => isSpare(placed) && (mayTakeNeeded || !mustStayLoaded(placed))))
        .map(move);
    takeUntil(budget, () => moving(isFinished));
    takeUntil(budget, () => shorteningSteps(entries.filter(tellsStatus), isWritable, SHORT_CUT));
    takeUntil(budget, () => moving(({ listed }) => unseen.has(listed?.note.path ?? "")));
    takeUntil(budget, () => blockSteps(layout, blocks.filter(isDetail)));
    takeUntil(lines, moving);
    takeUntil(budget, () => shorteningSteps(entries, isWritable, SHORT_CUT));
    const isLong = (each: Placed): boolean => (moves.shortened.get(each)?.line ?? each.item.text).length > ENTRY_LENGTH;
    if (mayTakeNeeded) takeUntil(budget, () => shorteningSteps(entries.filter(isLong), isWritable, FORCED_CUT));
    takeUntil(budget, moving);
    // The project's basics do not pay for room that rules and open work take.
    if (!fitsBudget(now, LOAD_LIMIT) || !entries.some(mustStayLoaded))
      takeUntil(safe, () => blockSteps(layout, blocks));
  };
  // Open work and rules give way only to the limit itself, where they would be cut anyway.
  const makeRoom = (budget: IndexBudget): void => {
    moveAllButRules(budget, false);
    if (!fitsBudget(now, LOAD_LIMIT)) moveAllButRules(safe, true);
  };
  const untouched = moves;
  makeRoom(target);
  if (fitsBudget(now, LOAD_LIMIT)) return moves;
  const withoutRules = moves;
  const [large, others] = rankRuleBlocks(movable.filter(holdsRule), moves.moved);
  takeUntil(safe, () => [
    ...large.map(move),
    ...shorteningSteps(now.units > safe.units ? withRole("rule") : [], isWritable, FORCED_CUT),
    ...[...leastNeededFirst(layout, "rule"), ...others].map(move),
  ]);
  // A large block that has to go may leave room for much of what went before it.
  const forced = [...moves.moved].filter((placed) => !withoutRules.moved.has(placed));
  const cuts = [...moves.shortened].filter(([placed]) => !withoutRules.shortened.has(placed));
  const blocks = unique(
    forced.flatMap((each) => (layout.blocks.loose.has(each) ? [] : (layout.blocks.blockOf.get(each) ?? []))),
  );
  moves = {
    ...withSteps(untouched, [forced, ...blocks.map((block) => block.items)].map(move)),
    shortened: new Map([...untouched.shortened, ...cuts]),
  };
  now = measure([]);
  makeRoom(safe);
  return moves;
}

/** Brings an index to its goal by moving text down into notes, word for word. */
export function fitIndex(workingCopy: WorkingCopy, goal: Goal): void {
  const memory = workingCopy.current();
  const linksInPlace = !goal.target && isNearLimit(loadOf(memory).size);
  const layout = { ...layoutOf(memory, goal.needed, goal.promoted), linksInPlace };
  const moves = decide(layout, goal, isNearLimit(loadOf(workingCopy.memory).size), (path) =>
    isExtendable(memory, path),
  );
  const { text, bundles } = renderIndex(layout, moves);
  if (text === memory.index.text) return;

  workingCopy.write(memory.indexPath, text);
  for (const bundle of bundles) workingCopy.receive(bundle.path, renderBundle(layout, bundle), memory.indexPath);
  for (const [placed, { hook }] of moves.shortened) {
    const path = placed.listed?.note.path ?? "";
    const note = workingCopy.textOf(path) ?? "";
    if (moves.moved.has(placed) || squash(note).includes(squash(hook))) continue;
    const lineEnd = lineEndOf(note);
    workingCopy.receive(
      path,
      `${terminated(note, lineEnd)}${lineEnd}${FROM_THE_INDEX}${hook}${lineEnd}`,
      memory.indexPath,
    );
  }
}
