/**
 * The cue words of one language. Each field lists phrases, parted by commas. Letter case and accents are ignored.
 * To add a language, write one such file and name it in cues.ts.
 */
export type Language = {
  /** Words that say nothing about a subject. */
  stopWords: string;
  /** Stand before a rejected value: "5432, NOT 5433". */
  rejectsNext: string;
  /** Stand after a rejected value: "5433 IS WRONG". */
  rejectsPrevious: string;
  /** Say that something changed. With one of these, "FROM 5433" rejects a value too. */
  changed: string;
  from: string;
  /** Open a question that was typed without its mark. */
  questionOpeners: string;
  hypothetical: string;
  oneOff: string;
  /** Mark a sentence as being about the past. */
  past: string;
  /** Open a standing rule. */
  ruleOpeners: string;
  /** Mark a standing rule wherever they stand. */
  ruleWords: string;
  /** In a heading, mark its section as rules. */
  ruleHeadings: string;
  /** In a heading, mark its section as what every session needs to find its way. */
  basicsHeadings: string;
  /** In a name or a title, mark a note as a plan or a status report. */
  workInProgress: string;
  /** Each entry gives the names of one unit, parted by "|", the English one first. */
  units: string;
  /** The same, for the places where software runs. A fact about one says nothing of another. */
  environments: string;
};
