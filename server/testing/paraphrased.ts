const NOTES = {
  "no-summaries": ["No summary at the end of a reply", "Never end a reply with a summary of your edits."],
  "skip-recap": ["Do not finish a response by summarising", "Do not finish a response by summarising the changes."],
  "oven-alarm": ["The kitchen timer rings twice", "The kitchen timer rings twice when the bread is baked."],
  "payment-retries": [
    "Declined cards are tried again",
    "A declined card is charged again the next morning.\n\n## Giving up\n\nAfter the last failure, the subscription is paused.",
  ],
  "sin-resumen": ["No pongas un resumen al final", "Nunca termines la respuesta con un resumen de los cambios."],
};

const SESSIONS = [
  ["2026-11-09T09:00:00Z", "never put emojis in the changelog"],
  ["2026-11-17T09:00:00Z", "i told you, no emoticons in the list of changes"],
];

/** A project whose one duplicate and one gap the word rules miss. With `hasTranslation`, the duplicate has a Spanish twin. */
export function paraphrasedProject({ hasTranslation = false } = {}) {
  const notes = Object.entries(NOTES).slice(0, hasTranslation ? undefined : -1);
  return [
    "-- memory/MEMORY.md --",
    ...notes.map(([name, [about]]) => `- [${name}](${name}.md) — ${about}`),
    ...notes.map(
      ([name, [about, body]]) =>
        `-- memory/${name}.md --\n---\nname: ${name}\ndescription: ${about}\ntype: feedback\n---\n${body}`,
    ),
    ...SESSIONS.map(([time, words]) => `-- session ${time} --\n@user ${words}\n@assistant OK.`),
    "",
  ].join("\n");
}
