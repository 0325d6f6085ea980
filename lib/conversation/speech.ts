import type { Speaker } from "@/lib/contract/shapes";
import { isScripted } from "./entrypoint";
import { asFields, asList, asText, blocksOf, type Fields, textsOf } from "./json";
import type { SecretPlace } from "./secret-places";
import { dreamCallIn, isPlan, type TypedKind, typedWords } from "./typed-words";

export type TurnKind =
  | TypedKind
  | "queued"
  | "rejection"
  | "approval"
  | "answer"
  | "choice"
  | "reply"
  | "delegation"
  | "plan"
  | "tool-call"
  | "tool-error"
  | "refusal"
  | "leak"
  | "orders"
  | "dream"
  | "summary"
  | "notice";

/** One thing said in a record. Secrets are not masked yet. */
export type Speech = {
  speaker: Speaker;
  kind: TurnKind;
  text: string;
  /** The id of the tool call that it is, or answers. */
  call?: string;
  /** For a prompt, the record that it follows. After a rewind, the next prompt follows the same one. */
  parent?: string;
  secrets?: SecretPlace[];
};

const REJECTION = /^The user doesn't want to proceed with this tool use\./;
const REJECTION_WORDS = /the user said:\n([\s\S]*?)(?:\n\nNote: The user's next message[\s\S]*)?$/;

/** Arguments come in any order, and the checks look for these on a call's first line. */
const OBJECT_OF_CALL = new Set(["command", "file_path", "url"]);

function speech(speaker: Speaker, kind: TurnKind, text: string): Speech[] {
  return text.trim() === "" ? [] : [{ speaker, kind, text: text.trim() }];
}

/** Who wrote the words of a record that stands in the user's place. */
function authorOf(record: Fields, origin: unknown): Speaker {
  const originKind = asFields(origin).kind;
  if (record.isSidechain === true) return "assistant";
  if (record.isMeta === true || record.promptSource === "system") return "client";
  if (originKind !== undefined) return originKind === "human" ? "user" : "client";
  return isScripted(asText(record.entrypoint)) ? "unknown" : "user";
}

function typedIn(content: unknown, author: Speaker, kind?: TurnKind): Speech[] {
  const texts = textsOf(content);
  if (author === "assistant") return speech(author, "delegation", texts.join("\n"));
  const dreamCall = texts.map(dreamCallIn).find(Boolean);
  if (dreamCall) return speech("client", "dream", dreamCall);
  if (author === "client") return speech(author, "notice", texts.join("\n"));
  const typed = texts.flatMap((text) => typedWords(text) ?? []);
  return speech(author, kind ?? typed[0]?.kind ?? "prompt", typed.map(({ text }) => text).join("\n"));
}

/** An answer that equals an option was picked: the person chose it, but Claude wrote the words. */
function answersIn(result: Fields, author: Speaker): Speech[] {
  const options = asList(result.questions).flatMap((question) => asList(asFields(question).options));
  const labels = new Set(options.map((option) => asText(asFields(option).label)));
  const isPicked = (answer: string): boolean =>
    labels.has(answer) || answer.split(", ").every((part) => labels.has(part));
  const answers = Object.values(asFields(result.answers)).map(asText);
  const notes = Object.values(asFields(result.annotations)).map((annotation) => asText(asFields(annotation).notes));
  const typed = new Set([...answers.filter((answer) => !isPicked(answer)), ...notes].filter(Boolean));
  return [
    ...speech("client", "choice", answers.filter(isPicked).join("\n")),
    ...speech(author, "answer", [...typed].join("\n")),
  ];
}

function toolResultSpeech(record: Fields, blocks: Fields[], author: Speaker): Speech[] {
  const errors = blocks
    .filter((block) => block.type === "tool_result" && block.is_error === true)
    .map((block) => ({ call: asText(block.tool_use_id), text: textsOf(block.content).join("\n").trim() }));
  const failures = errors.map(
    ({ call, text }): Speech =>
      REJECTION.test(text)
        ? { speaker: "client", kind: "refusal", call, text: "The tool use was rejected" }
        : { speaker: "tool", kind: "tool-error", call, text },
  );
  if (author !== "user" && author !== "unknown") return failures;

  const rejection = errors.find(({ text }) => REJECTION.test(text))?.text ?? "";
  const feedback = asText(record.userFeedback) || (REJECTION_WORDS.exec(rejection)?.[1] ?? "");
  const result = asFields(record.toolUseResult);
  return [
    ...failures,
    ...typedIn(feedback, author, "rejection"),
    ...(Array.isArray(result.questions) ? answersIn(result, author) : []),
    ...typedIn(blocks, author, "approval"),
  ];
}

export function userSpeech(record: Fields): Speech[] {
  const blocks = blocksOf(asFields(record.message).content);
  const author = authorOf(record, record.origin);
  if (record.isCompactSummary === true) return speech("client", "summary", textsOf(blocks).join("\n"));
  if (blocks.some((block) => block.type === "tool_result")) return toolResultSpeech(record, blocks, author);
  const texts = textsOf(blocks);
  if (asText(record.planContent) !== "" || texts.some(isPlan)) return speech("assistant", "plan", texts.join("\n"));
  const parent = asText(record.parentUuid);
  return typedIn(blocks, author).map((said) => (said.speaker === "user" && parent ? { ...said, parent } : said));
}

/** What is typed while a tool runs gets no user record, only this attachment. */
export function queuedSpeech(record: Fields): Speech[] {
  const attachment = asFields(record.attachment);
  if (attachment.type !== "queued_command" || attachment.commandMode !== "prompt") return [];
  return typedIn(attachment.prompt, authorOf({ ...record, isMeta: attachment.isMeta }, attachment.origin), "queued");
}

export function commandSpeech(record: Fields): Speech[] {
  const isCommand = record.subtype === "local_command" && asText(record.content).startsWith("<command-");
  return isCommand ? typedIn(record.content, authorOf(record, record.origin)) : [];
}

function textOfCall({ name, input }: Fields): string {
  const fields = asFields(input);
  let objects = "";
  let others = "";
  for (const key in fields) {
    const value = fields[key];
    const line = `\n${typeof value === "string" ? value : JSON.stringify(value)}`;
    if (OBJECT_OF_CALL.has(key)) objects += line;
    else others += line;
  }
  return `${asText(name)} ${(objects + others).slice(1)}`.trim();
}

export function assistantSpeech(record: Fields): Speech[] {
  const said: Speech[] = [];
  for (const block of blocksOf(asFields(record.message).content)) {
    if (block.type === "tool_use")
      said.push({ speaker: "assistant", kind: "tool-call", text: textOfCall(block), call: asText(block.id) });
    else if (block.type === "text" && record.isApiErrorMessage === true)
      said.push(...speech("client", "notice", asText(block.text)));
    else if (block.type === "text") said.push(...speech("assistant", "reply", asText(block.text)));
  }
  return said;
}
