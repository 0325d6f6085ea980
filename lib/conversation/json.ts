import { excessOfJson } from "./json-limits";

/** The transcript format is internal to the client and may change, so no field is taken on trust. */
export type Fields = Record<string, unknown>;

export function asFields(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Message content is a string or a list of blocks. */
export function blocksOf(content: unknown): Fields[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : asList(content).map(asFields);
}

export function textsOf(content: unknown): string[] {
  return blocksOf(content)
    .map((block) => (block.type === "text" ? asText(block.text) : ""))
    .filter(Boolean);
}

/** As the client writes it. Later days than the 28th are left to `Date`, which knows the months. */
const ISO_TIME = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

export function asTime(value: unknown): string | null {
  if (typeof value === "string" && ISO_TIME.test(value)) return value;
  const date = new Date(typeof value === "number" ? value : asText(value));
  return Number.isNaN(date.getTime()) ? null : date.toISOString();
}

/** Null for a line that is not JSON, or is past the limits. */
export function parseFields(line: string): Fields | null {
  if (excessOfJson(line)) return null;
  try {
    return asFields(JSON.parse(line.startsWith("\uFEFF") ? line.slice(1) : line));
  } catch {
    return null;
  }
}
