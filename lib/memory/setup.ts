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

export const NO_SETUP: Setup = {
  isVault: null,
  indexes: [],
  logs: [],
  protectedPaths: [],
  markers: [],
  headings: [],
  protectsQuotes: false,
};
