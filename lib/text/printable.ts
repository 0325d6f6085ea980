export const STEERING: RegExp = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/**
 * One line that cannot steer the terminal or pass for two. A control character leaves a mark, as dropping it could join
 * two pieces into a secret that was never masked.
 */
export function printable(line: string): string {
  return line.replace(/[\t\r\n]+/g, " ").replace(STEERING, "\uFFFD");
}
