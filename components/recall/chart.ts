// One look for every chart.

export const AXIS = { tick: { fill: "var(--color-faint)", fontSize: 12 }, tickLine: false, axisLine: false };

export const GRID = { stroke: "var(--color-line)" };

export const TOOLTIP = {
  contentStyle: {
    background: "var(--color-panel)",
    border: "1px solid var(--color-line)",
    borderRadius: 8,
    fontSize: 12,
  },
  isAnimationActive: false,
};

export const ROUTES = [
  { key: "listed", label: "Listed in the loaded index", colour: "var(--color-accent-solid)" },
  {
    key: "linked",
    label: "Reachable by links",
    colour: "color-mix(in srgb, var(--color-accent-solid) 40%, var(--color-panel))",
  },
  { key: "outOfSight", label: "Out of sight", colour: "var(--color-bad)" },
] as const;

const UNLOADED: Record<string, string> = { listed: "Listed in an index", loadedTokens: "Tokens in the main index" };

/** A measure as it is named for a vault, of which a session loads nothing by itself. */
export function unloaded<Measure extends { key: string; label: string }>(measure: Measure): Measure {
  return { ...measure, label: UNLOADED[measure.key] ?? measure.label };
}
