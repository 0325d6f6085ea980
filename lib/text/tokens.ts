import { CJK } from "./fold";

const NOT_CJK = new RegExp(`[^${CJK}]+`, "gu");

/** A rule of thumb, not a tokenizer: four characters a token, and one token for each CJK character. */
export function estimateTokens(text: string): number {
  const dense = text.replace(NOT_CJK, "").length;
  return Math.round(dense + (text.length - dense) / 4);
}
