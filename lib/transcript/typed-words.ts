/** Text that the client puts into a user record on its own account. */
const CLIENT_TEXT =
  /^(?:<local-command-|<bash-std(?:out|err)>|<task-notification>|<user-prompt-submit-hook>|<teammate-message|\[Request interrupted by user|Caveat: The messages below were generated|This session is being continued from a previous conversation)/;
const COMMAND = /^<command-(?:name|message)>/;
const LEADING_WRAPPER = /^<(ide_\w+|system-reminder)>[\s\S]*?<\/\1>\s*/;
const PASTE_OPENER = /<pasted_content id="([^"]{0,80})">/;
const PLACEHOLDER = /\[(?:Image #\d+|Pasted text #\d+(?: \+\d+ lines)?)\]/g;

export type TypedKind = "prompt" | "command" | "shell";

export type Typed = { kind: TypedKind; text: string };

function withoutPastes(text: string): string {
  let rest = text;
  for (let opener = PASTE_OPENER.exec(rest); opener; opener = PASTE_OPENER.exec(rest)) {
    const closer = `</pasted_content id="${opener[1]}">`;
    const end = rest.indexOf(closer, opener.index);
    rest = `${rest.slice(0, opener.index).trimEnd()}\n${end < 0 ? "" : rest.slice(end + closer.length).trimStart()}`;
  }
  return rest;
}

/** The part of a message that a person typed. Null if there is none. */
export function typedWords(message: string): Typed | null {
  let text = message.trim();
  while (LEADING_WRAPPER.test(text)) text = text.replace(LEADING_WRAPPER, "");
  if (CLIENT_TEXT.test(text)) return null;

  let kind: TypedKind = "prompt";
  if (COMMAND.test(text)) {
    kind = "command";
    text = /<command-args>([\s\S]*)<\/command-args>/.exec(text)?.[1] ?? "";
  } else if (text.startsWith("<bash-input>")) {
    kind = "shell";
    text = text.replace(/<\/?bash-input>/g, "");
  }
  text = withoutPastes(text).replace(PLACEHOLDER, "").trim();
  return text === "" ? null : { kind, text };
}

/** The same for a line of history.jsonl, which holds the input as it stood in the prompt box. */
export function typedInHistory(display: string): Typed | null {
  const command = /^\/[\w:-]+(?:\s+|$)/.exec(display)?.[0];
  const kind: TypedKind = command ? "command" : display.startsWith("!") ? "shell" : "prompt";
  const text = display
    .slice(kind === "shell" ? 1 : (command?.length ?? 0))
    .replace(PLACEHOLDER, "")
    .trim();
  return text === "" ? null : { kind, text };
}
