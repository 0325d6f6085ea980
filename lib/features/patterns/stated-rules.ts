import { ROUTINE } from "@/lib/checks/conversation/gaps/repeats";
import { unique } from "@/lib/collections";
import type { Evidence, Exemplar } from "@/lib/contract/shapes";
import { isSymptom, soundsLikeInstruction, soundsRepeated } from "@/lib/conversation/tone";
import { userSentencesOf } from "@/lib/conversation/user-sentences";
import { noteEvidence, turnEvidence } from "@/lib/drafts/evidence";
import { type Cue, hasCue, inCommonWords, opensWith, withoutCues } from "@/lib/language/cues";
import { LANGUAGES } from "@/lib/language/languages";
import { asRule, isOrder, narrates, standsAlone, typedRule, withoutEmphasis } from "@/lib/language/rule-text";
import { isStandingRule } from "@/lib/language/standing-rule";
import { subjectWords } from "@/lib/language/words";
import { freeStatements } from "@/lib/memory/free-statements";
import { type Note, parseNote } from "@/lib/memory/note";
import { itemsOf, wholeNote } from "@/lib/memory/passages";
import { headlinesOf, isPast, type Statement, statementsIn } from "@/lib/memory/statements";
import type { ProjectFile } from "@/lib/repo/project";
import type { ProjectView } from "./all-projects";

/** A sentence that tells Claude how to work, whoever holds it. */
export type RuleWording = {
  text: string;
  /** The same in common words, for comparing. */
  statement: Statement;
  words: Set<string>;
  /** Its words, less those of everyday requests. */
  telling: Set<string>;
};

export type StatedRule = RuleWording & {
  exemplar: Exemplar;
  from: "user" | "note" | "instructions";
  /** The turn, the note or the line. It counts once, however many sentences it has. */
  source: object;
  /** Worded as holding for good, and not only for the task at hand. */
  isStanding: boolean;
  /** Worded as an order that can be read alone. Any other saying can only back one that is. */
  isRule: boolean;
  isProjectBound: boolean;
};

const LONGEST_RULE = 300;
const FRAMING: Cue[] = [
  "repeating",
  "remember",
  "insisting",
  "ruleWords",
  "prefers",
  "wishes",
  "dislikes",
  "negations",
  "provisos",
];
export const USER_LEVEL = "your own CLAUDE.md";
const LIGHT = subjectWords(LANGUAGES.map(({ lightWords }) => lightWords).join(" "));
const PREFERENCE_TYPES = ["feedback", "user"];

/** The words that say what a rule is about, in their order. */
export function ruleWordsIn(text: string, context: string = text): Set<string> {
  const words = subjectWords(withoutCues(FRAMING, text, context).replace(/\b(?:the )?user\b/i, " "));
  return new Set([...words].filter((word) => !LIGHT.has(word)));
}

export function wordingOf(text: string): RuleWording | undefined {
  const [statement] = text.length <= LONGEST_RULE ? freeStatements(inCommonWords(text)) : [];
  const words = ruleWordsIn(statement?.text ?? "");
  const telling = new Set([...words].filter((word) => !ROUTINE.has(word)));
  return statement && words.size > 0 ? { text, statement, words, telling } : undefined;
}

function statedRuleOf(text: string, facts: Omit<StatedRule, keyof RuleWording | "isProjectBound">): StatedRule[] {
  const wording = wordingOf(text);
  return wording
    ? [
        {
          ...wording,
          ...facts,
          isRule: facts.isRule && standsAlone(text),
          isProjectBound: hasCue("projectBound", text),
        },
      ]
    : [];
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

/** "Update the changelog" asks for one task, and says nothing of the next time. */
function isOneOffTask(rule: string, context: string): boolean {
  const isGeneral = (["negations", "precedes", "obliges", "wishes", "habitual"] as const).some((cue) =>
    hasCue(cue, rule, context),
  );
  return !isGeneral && !opensWith("manners", rule, context) && opensWith("subjects", rule.replace(/^\S+/, ""), context);
}

function fromUser({ name, store, conversations }: ProjectView): StatedRule[] {
  return userSentencesOf(conversations).flatMap((userSentence) => {
    const { text, turn } = userSentence;
    const has = (cue: Cue): boolean => hasCue(cue, text, turn.text);
    const isStanding =
      !isSymptom(userSentence) &&
      (has("ruleWords") ||
        has("prefers") ||
        has("dislikes") ||
        (has("remember") && !has("reminds")) ||
        soundsRepeated(userSentence));
    const isInstruction =
      isStanding || (!has("steers") && (soundsLikeInstruction(userSentence) || isOrder(text, turn.text)));
    if (!isInstruction || has("retracts")) return [];
    const rule = typedRule(userSentence);
    if (!isStanding && isOneOffTask(rule, turn.text)) return [];
    // "I told you not to" backs a ban, and "you never do" backs nothing.
    if (narrates(rule, turn.text) && !(opensWith("repeating", rule, turn.text) && has("negations"))) return [];
    return statedRuleOf(rule, {
      exemplar: { project: name, store, evidence: turnEvidence(turn, userSentence) },
      from: "user",
      source: turn,
      isStanding,
      isRule: isOrder(rule, turn.text) || has("henceforth"),
    });
  });
}

function fromNotes(project: ProjectView): StatedRule[] {
  return (project.memory?.notes ?? [])
    .filter(({ type, path }) => PREFERENCE_TYPES.some((each) => (type ? type === each : path.startsWith(`${each}_`))))
    .flatMap((note) =>
      headlinesOf(wholeNote(note))
        .toReversed()
        // A closing colon leaves the rule itself unsaid.
        .filter((statement) => !isPast(statement) && !narrates(statement.text) && !/[:：][*_]*$/.test(statement.text))
        .flatMap((statement) => {
          const text = asRule(statement.text.replace(/^description:\s*/, ""));
          const isStanding =
            isStandingRule(text) || hasCue("prefers", text) || (note.type === "feedback" && statement.part === "body");
          return statedRuleOf(text, {
            exemplar: noteExemplar(project, note, statement),
            from: "note",
            source: note,
            isStanding,
            isRule: isStanding && isOrder(text),
          });
        }),
    );
}

/** Every sentence of some instruction files. */
export function fromInstructions(project: string, files: ProjectFile[]): StatedRule[] {
  return files.flatMap((file) => {
    const note = parseNote({ ...file, mtimeMs: 0 });
    return itemsOf(note)
      .flatMap(statementsIn)
      .filter((statement) => statement.part !== "code" && !isPast(statement))
      .flatMap((statement) =>
        statedRuleOf(withoutEmphasis(statement.text), {
          exemplar: {
            project,
            store: null,
            evidence: { ...noteEvidence(note, statement), source: "file" } as Evidence,
          },
          from: "instructions",
          source: statement,
          isStanding: statement.part === "body",
          isRule: isOrder(withoutEmphasis(statement.text)),
        }),
      );
  });
}

export function statedRulesOf(project: ProjectView): StatedRule[] {
  return [...fromUser(project), ...fromNotes(project), ...fromInstructions(project.name, project.instructions)];
}

export function projectsOf(statedRules: StatedRule[]): string[] {
  return unique(statedRules.map(({ exemplar }) => exemplar.project));
}
