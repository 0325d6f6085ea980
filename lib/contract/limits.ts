const MB = 2 ** 20;

/** The most that is read, each far above real use. docs/stores.md says what happens past those that users meet. */
export const LIMITS = {
  /** A note or an index that is checked. */
  noteBytes: MB,
  noteLines: 20_000,
  lineLength: 50_000,
  /** File names and code spans count, as each may name a note. */
  noteLinks: 10_000,
  /** Rules hold each part of a sentence against the whole, so a longer one is read in pieces. */
  sentenceLength: 1000,
  /** Quotes and lists within each other. Markdown parsers recurse on them. */
  markdownDepth: 100,
  /** The parser searches a paragraph for each closing mark, so a longer one is ended at its next line. */
  paragraphLength: 20_000,
  /** `~~` in one block. Later ones are plain text. */
  strikeMarks: 200,
  /** Lines times characters, summed over the items of an index. Past it, each comment that opens a line is a block. */
  lexerWork: 10_000_000,
  /** A file of any kind that is backed up. */
  fileBytes: 5 * MB,
  notes: 5000,
  files: 20_000,
  /** All the notes of a store together. */
  storeBytes: 50 * MB,
  folderDepth: 20,
  /** From one check. A long file gets fewer: their number times its length stays within `rowsTimesLength`. */
  rowsPerFile: 200,
  rowsTimesLength: 10_000_000,
  /** The changed references of one file that are judged in one dream. Each is held against the whole file. */
  changedPerFile: 500,
  /** From one check, in the whole store. */
  rowsPerCheck: 1000,
  /** Each merge reads the store again. */
  mergesPerDream: 100,
  editsPerFix: 2000,
  transcriptLineBytes: 128 * MB,
  /** A longer path or title in a transcript is ignored. */
  pathLength: 4096,
  jsonDepth: 500,
  /** In one record. Each costs far more memory once parsed than the two bytes that spell it. */
  jsonValues: 1_000_000,
  /** Of one message, in characters. */
  messageLength: 100_000,
  /** Of one tool result, what is scanned or searched. */
  scannedLength: MB,
  /** Past either, two texts count as having nothing in common. */
  diffEdits: 4000,
  diffMs: 5000,
} as const;

/** Dollars for one run of a model. */
export const BUDGET = { least: 0.01, most: 1000 };
