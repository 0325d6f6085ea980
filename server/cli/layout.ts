import { maskSecrets } from "@/lib/text/secrets";

export function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", title, ...lines];
}

export function bullets(texts: string[]): string[] {
  return texts.map((text) => `  - ${maskSecrets(text)}`);
}

/** The blocks that hold anything, with a rule between them. */
export function ruled(blocks: string[][]): string[] {
  return blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => [...(at > 0 ? ["", "---", ""] : []), ...lines]);
}
