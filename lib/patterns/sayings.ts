import { noteEvidence, turnEvidence } from "@/lib/checks/check";
import { asSentence } from "@/lib/checks/gaps/new-note";
import { isSymptom, ROUTINE, soundsLikeInstruction, soundsRepeated } from "@/lib/checks/gaps/repeats";
import { instructionIn } from "@/lib/checks/gaps/requests";
import type { Evidence, Exemplar } from "@/lib/contract";
import { type Cue, findCues, hasCue, withoutCues } from "@/lib/language/cues";
import { isStandingRule } from "@/lib/language/standing-rule";
import { freeStatements } from "@/lib/memory/free-statements";
import { type Note, parseNote } from "@/lib/memory/note";
import { itemsOf, wholeNote } from "@/lib/memory/passages";
import { headlinesOf, isPast, type Statement, statementsIn } from "@/lib/memory/statements";
import type { ProjectFile } from "@/lib/project/project";
import { splitSentences } from "@/lib/text/sentences";
import { subjectWords } from "@/lib/text/words";
import { assertionsOf } from "@/lib/transcript/assertions";
import type { ProjectView } from "./world";

/** A sentence that tells Claude how to work, whoever holds it. */
export type Wording = {
  statement: Statement;
  words: Set<string>;
  /** Its words, less those of everyday requests. */
  telling: Set<string>;
};

export type Saying = Wording & {
  exemplar: Exemplar;
  from: "user" | "note" | "instructions";
  /** The turn, the note or the line. It counts once, however many sentences it has. */
  source: object;
  /** Worded as holding for good, and not only for the task at hand. */
  isStanding: boolean;
  isProjectBound: boolean;
};

const LONGEST_RULE = 300;
const FRAMING: Cue[] = ["repeating", "remember", "insisting", "ruleWords", "prefers", "dislikes", "negations"];
const PREFERENCE_TYPES = ["feedback", "user"];

export function wordingOf(text: string): Wording | undefined {
  const [statement] = text.length <= LONGEST_RULE ? freeStatements(text) : [];
  const words = subjectWords(withoutCues(FRAMING, text).replace(/\b(?:the )?user\b/i, " "));
  const telling = new Set([...words].filter((word) => !ROUTINE.has(word)));
  return statement && words.size > 0 ? { statement, words, telling } : undefined;
}

function sayingOf(text: string, facts: Omit<Saying, keyof Wording | "isProjectBound">): Saying[] {
  const wording = wordingOf(text);
  return wording ? [{ ...wording, ...facts, isProjectBound: hasCue("projectBound", text) }] : [];
}

/** A note of one store, as evidence that can be read from outside it. */
export function noteExemplar(project: ProjectView, note: Note, statement: Statement): Exemplar {
  const evidence = {
    ...noteEvidence(note, statement),
    source: "file",
    path: `${project.notesAt}/${note.path}`,
  } as Evidence;
  return { project: project.name, store: project.store, note: note.path, evidence };
}

function withoutOpener(text: string, context: string): string {
  const [filler] = findCues("fillers", text, context);
  return filler?.start === 0 ? withoutOpener(asSentence(text.slice(filler.end)), context) : text;
}

function fromUser({ name, store, conversations }: ProjectView): Saying[] {
  return assertionsOf(conversations).flatMap((assertion) => {
    const { text, turn } = assertion;
    const has = (cue: Cue): boolean => hasCue(cue, text, turn.text);
    const isStanding =
      !isSymptom(assertion) &&
      (has("ruleWords") || has("prefers") || has("dislikes") || has("remember") || soundsRepeated(assertion));
    if (!isStanding && (has("steers") || !soundsLikeInstruction(assertion))) return [];
    const exemplar = { project: name, store, evidence: turnEvidence(turn, assertion) };
    // An assertion takes in the outburst before it.
    const sentence = splitSentences(instructionIn(assertion)).at(-1)?.text ?? "";
    return sayingOf(withoutOpener(asSentence(sentence), turn.text), {
      exemplar,
      from: "user",
      source: turn,
      isStanding,
    });
  });
}

function fromNotes(project: ProjectView): Saying[] {
  return (project.memory?.notes ?? [])
    .filter(({ type, path }) => PREFERENCE_TYPES.some((each) => (type ? type === each : path.startsWith(`${each}_`))))
    .flatMap((note) =>
      headlinesOf(wholeNote(note))
        .toReversed()
        .filter((statement) => !isPast(statement))
        .flatMap((statement) => {
          const text = asSentence(statement.text.replaceAll("**", ""));
          const isStanding =
            isStandingRule(text) || hasCue("prefers", text) || (note.type === "feedback" && statement.part === "body");
          return sayingOf(text, {
            exemplar: noteExemplar(project, note, statement),
            from: "note",
            source: note,
            isStanding,
          });
        }),
    );
}

/** Every sentence of some instruction files. */
export function fromInstructions(project: string, files: ProjectFile[]): Saying[] {
  return files.flatMap((file) => {
    const note = parseNote({ ...file, mtimeMs: 0 });
    return itemsOf(note)
      .flatMap(statementsIn)
      .filter((statement) => statement.part !== "code" && !isPast(statement))
      .flatMap((statement) =>
        sayingOf(statement.text.replaceAll("**", ""), {
          exemplar: {
            project,
            store: null,
            evidence: { ...noteEvidence(note, statement), source: "file" } as Evidence,
          },
          from: "instructions",
          source: statement,
          isStanding: statement.part === "body",
        }),
      );
  });
}

export function sayingsOf(project: ProjectView): Saying[] {
  return [...fromUser(project), ...fromNotes(project), ...fromInstructions(project.name, project.instructions)];
}
