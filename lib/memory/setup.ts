/** What the user has said about one store. Paths are globs, relative to the store. */
export type Setup = {
  /** Null leaves it to the store's shape. */
  isVault: boolean | null;
  /** With none, they are detected. */
  indexes: string[];
  /** Logs beyond those that are detected. */
  logs: string[];
  protectedPaths: string[];
  /** A line that opens or ends with one of these is protected. Plain text, never a pattern. */
  markers: string[];
  /** A section under one of these headings is protected. */
  headings: string[];
  protectsQuotes: boolean;
};

export type LineRules = Pick<Setup, "markers" | "headings" | "protectsQuotes">;

/**
 * The setup of a folder that holds a store, or that the store holds. Its protection counts too, or naming a subfolder
 * would get round it. `above` leads from that folder to the store, `below` the other way; each is empty or ends in "/".
 */
export type Overlap = { setup: Setup; above: string; below: string };

export const NO_SETUP: Setup = {
  isVault: null,
  indexes: [],
  logs: [],
  protectedPaths: [],
  markers: [],
  headings: [],
  protectsQuotes: false,
};
