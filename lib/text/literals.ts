import { maskSecrets } from "./secrets";

const LITERAL_PATTERNS: RegExp[] = [
  /https?:\/\/[^\s)>\]`"']{0,2000}[\w/]/g,
  /\b(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{7,40}\b/g,
  /\b\d{1,20}(?:\.\d{1,20}){1,8}\b/g,
  /\b\d{2,}\b/g,
  // Paths, file names, and names such as shop_ro, eu-west-1 or renderAll.
  /(?<![\w./~-])[\w.~/-]{0,200}\/[\w.-]{1,100}\.[A-Za-z]\w{0,7}\b/g,
  /(?<![\w./~:<-])~?(?:\/[\w.-]{0,99}\w){2,20}/g,
  /(?<![\w-])(?=[\w-]{0,80}(?:[A-Za-z]_[A-Za-z]|[a-z][A-Z]|[A-Za-z]-?\d))[A-Za-z][\w-]{1,80}\w\b/g,
];

/** Fields that the client keeps for itself, and links between notes, which the link checks watch. */
const NOT_FACTS = /^[ \t]*(?:originSessionId|modified|node_type|name):.*|\[\[[^\]\n]{1,200}\]\]/gm;
const NOTE_NAME = /(?<![\w./:-])(?:\.\/)?[\w.-]{1,200}\.md\b/g;

/** The hashes, numbers, names, paths and addresses of a text: what a rewrite must not lose unnoticed. */
export function findLiterals(text: string): Set<string> {
  const digitsOnly = (name: string): string => name.replace(/[^\d\s]*[A-Za-z_]\w*/g, " ");
  const facts = maskSecrets(text)
    .replace(NOT_FACTS, (field) => (/^\s*(?:origin|modified)/.test(field) ? "" : digitsOnly(field)))
    .replace(NOTE_NAME, digitsOnly);
  return new Set(LITERAL_PATTERNS.flatMap((pattern) => facts.match(pattern) ?? []));
}
