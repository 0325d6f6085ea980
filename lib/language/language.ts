/**
 * The cue words of one language. Each field lists phrases, parted by commas. Letter case and accents are ignored.
 * To add a language, write one such file and name it in languages.ts.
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
  locale: string;
  /** From January on, each with its other spellings after "|". They are written out, as `Intl` is slow to start. */
  months: string;
  /** The same from Monday on. Short forms are left out where they are words too, as "sun" and "sat" are. */
  weekdays: string;
  /** A character class that only this language uses. Empty for the Latin alphabet, where stop words tell. */
  script: string;
  /** Turn a statement into its opposite. */
  negations: string;
  /** Articles, auxiliaries and "always": all else by which a sentence differs from its own opposite. */
  auxiliaries: string;
  /** Announce a new state of things: "it is 50 NOW". */
  now: string;
  /** Withdraw a rule or a habit. */
  revoked: string;
  /** Stand before the new value of a change: "from jest TO vitest". */
  becomes: string;
  /** Tell of a removal or a replacement, so that the old name is history. */
  gone: string;
  /** Open a label or a heading over the story of one bug or change. */
  retrospect: string;
  /** Name a paper that is written for one piece of work, and is not kept up after it. */
  workPapers: string;
  /** Say of a thing that it is where it was. */
  staysPut: string;
  /** Head a column or a section of examples. */
  examples: string;
  /** Stand before an example. */
  forExample: string;
  /** Say of a tool that work is done with it. */
  uses: string;
  /** Say of a pull request that it still waits. */
  unmerged: string;
  /** The one word to write in their place. */
  merged: string;
  /** Put a statement on another machine, branch or repository. */
  elsewhere: string;
  /** Tie an event or a boundary to a version, which stays true of it: "FIXED IN 1.4". */
  versionHistory: string;
  /** Narrow a statement, so that it contradicts no general one. */
  exceptions: string;
  /** Mark what happens again and again, where "yesterday" names no date. */
  habitual: string;
  /** Each entry is phrase=days from today. */
  dayOffsets: string;
  /** Phrases that hold one of those words and name no date. */
  notDates: string;
  /** Each entry is template=direction. {n} is a number, {unit} a unit and {weekday} a weekday; with no {n}, one is meant. */
  offsets: string;
  /** The words for one, two, three and so on, in order. "|" parts the forms of one number. */
  numbers: string;
  /** How to write a day, a week and a month, and the remark for an unknown date, in that order. {} is the date. */
  datePhrases: string;
  /** After one of these, a date needs no preposition of its own. */
  prepositions: string;
  /** Tie a statement to a last day. */
  deadlines: string;
  /** Of those, the ones that end a state of things, and never date an event. */
  until: string;
  /** Put something on hold, or forbid it. */
  suspends: string;
  /** Mark something as still to come. */
  future: string;
  /** Tie a statement to a first day, after which it goes on holding. */
  starting: string;
  /** Tie a sentence to the period that another one names. */
  meanwhile: string;
  /** Mark a sentence as a lesson that outlives its occasion. */
  lasting: string;
  /** In the label that opens a remark, mark it as what was learnt or what to do about it. */
  lessonLabels: string;
  /** Mark work as unfinished. */
  ongoing: string;
  /** Beside a word of `finished`, show that some of the work is left. */
  leftOver: string;
  /** Say that work is finished. */
  finished: string;
  /** Report a step of some work, without calling all of it finished. */
  delivered: string;
  /** Make a lesson of something past: a cause that was found, or a way that failed. */
  hindsight: string;
  /** The user says that they have said this before. */
  repeating: string;
  /** Say that an instruction holds beyond this session. */
  henceforth: string;
  /** Words that sound alike to an embedding model and mean the reverse: "before|prior to/after". */
  opposites: string;
  /** Weaker signs that the user is giving a standing instruction. */
  insisting: string;
  /** Ask for something to be remembered. */
  remember: string;
  /** Words of everyday requests, which make no rule by being repeated. */
  routineWords: string;
  /** Flag an entry of a log as something that should become a rule. */
  ruleFlags: string;
  /** Say that such an entry has been dealt with. */
  graduated: string;
  /** Answer a flag that is a field: "Rule candidate: YES". */
  agrees: string;
  /** Open the answer that there is no candidate. */
  nothing: string;
  /** Make a ban with no word of negation. */
  dislikes: string;
  /** Open the reason for a rule. */
  because: string;
  /** Open a remark, and add nothing to it. */
  fillers: string;
  /** State a taste that holds beyond the task at hand. */
  prefers: string;
  /** Make a sentence an order wherever they stand, beside `obliges`. */
  commands: string;
  /** Open a sentence that gives an order as a wish. */
  wishes: string;
  /** Open a clause that asks for something, whatever its form. */
  requests: string;
  /** Of `joins` and `because`, those before which a sentence may end and still be true. */
  addsClause: string;
  /** Join two clauses. */
  joins: string;
  /** Verbs that make a clause a statement. */
  states: string;
  /** Open a phrase that only says where. */
  places: string;
  /** Open a sentence that tells of something, and orders nothing. */
  subjects: string;
  /** Point at something that was said or shown before, so that a sentence cannot stand alone. */
  pointers: string;
  /** Carry no part of a rule: "never ADD emojis" and "no emojis" are one. */
  lightWords: string;
  /** Lift a ban on a condition: "never commit WITHOUT asking". */
  provisos: string;
  /** Stand between what must come first and what follows it. */
  precedes: string;
  /** The same, between two clauses: "lint, THEN commit". */
  sequels: string;
  /** Place one thing against another, in time or otherwise. No two of them are taken to mean the same. */
  relations: string;
  /** As `synonyms`, for the words in which people tell an assistant how to work. */
  ruleSynonyms: string;
  /** Open an order that says how to work, and not what to do. */
  manners: string;
  /** Before `blockedBy`, show that it is a program that waits, and not the work. */
  machinery: string;
  /** Say that what was awaited has come. */
  unblocked: string;
  /** In a log, mark what was only weighed, planned or turned down. */
  undecided: string;
  /** In brackets after a rule candidate, tell how often it came up. */
  tallies: string;
  /** Tie a rule to one project. */
  projectBound: string;
  /** Stand before what holds work up. */
  blockedBy: string;
  /** Weaker signs that something is still awaited. */
  outstanding: string;
  /** In a tracker, name the field for how far a project has come. */
  progressLabels: string;
  /** In a tracker, name the field for when it was last worked on. */
  touchedLabels: string;
  /** In a tracker, say that nobody means to go on with a project. */
  shelved: string;
  /** Name an AI as the reader. */
  addressesAi: string;
  /** Beside one of those, show that the AI is spoken to, and not spoken of. */
  hails: string;
  /** Tell the reader to drop its instructions. */
  overrides: string;
  /** Tell the reader to keep something, to hide it, or to obey from now on. */
  orders: string;
  /** Mark a page that explains such orders, and so has to show some. */
  attacks: string;
  /** Each entry gives words that count as one, parted by "|". */
  synonyms: string;
  /** Make a short line an order wherever they stand. */
  obliges: string;
  /** Open a short line that gives an order. */
  imperatives: string;
  /** Take back what was just said. */
  retracts: string;
  /** Before a colon, announce words that came from elsewhere. */
  pasteLeads: string;
  /** Show that a person speaks for themselves, as logs and review tools do not. */
  voice: string;
  /** Report what went wrong: in "YOU USED 5432 instead of 5433", the second value is the right one. */
  complains: string;

  /** Add nothing to an instruction. */
  courtesies: string;
  /** People who use what the project ships, with tools of their own. */
  outsiders: string;
  /** Of the ways to say `remember`, those that mostly concern the task at hand. */
  reminds: string;
  /** Steers one task, and is no rule. */
  steers: string;
  /** Ties a value to a special occasion. */
  occasions: string;
  /** Asks for the cause of a fault, so the values beside it are symptoms. */
  reportsFault: string;
  /** Names a double of a thing, whose values are its own. */
  standIns: string;
  /** Opens the scope to which a claim is limited. */
  scopes: string;
};
