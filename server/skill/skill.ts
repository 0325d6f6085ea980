import template from "./skill.md";

/** The SKILL.md of /dream. `command` is the shell words that run dreamproof. */
export function skillText(command: string): string {
  return template.replaceAll("{{command}}", () => command);
}
