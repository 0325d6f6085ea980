import { applySplices, type Span } from "./lines";

// Our own patterns rather than a scanner library: masking runs on every ingested turn, so it must be synchronous,
// and a comment in the scanned text must not be able to switch it off.

export const REDACTED = "[redacted]";

const TOKEN_FORMATS = new RegExp(
  `(?<![A-Za-z0-9])(?:${[
    /gh[pousr]_[A-Za-z0-9]{30,}/,
    /github_pat_\w{40,}/,
    /glpat-[\w-]{20,}/,
    /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /sk-(?:ant|proj|svcacct|or)-[\w-]{20,}/,
    /sk-[A-Za-z0-9]{32,}/,
    /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
    /whsec_[A-Za-z0-9]{24,}/,
    /x(?:ox[abeprs]|app)-[A-Za-z0-9-]{20,}/,
    /hooks\.slack\.com\/services\/[\w/]{20,}/,
    /AIza[\w-]{35}/,
    /(?:npm|hf)_[A-Za-z0-9]{30,}/,
    /pypi-AgE[\w-]{40,}/,
    /SG\.[\w-]{16,64}\.[\w-]{16,64}/,
    /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  ]
    .map((pattern) => pattern.source)
    .join("|")})`,
  "g",
);

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----((?:[\s\w+/=:,]|\\n|-(?!----)){40,})/dg;
const URL_PASSWORD = /:\/\/[^\s:/@]{0,80}:([^\s/@]{3,200})@/dg;
const AUTHORIZATION = /\b(?:Bearer|Basic) ([\w.+/=-]{16,})/dg;

const LABELS =
  "pass(?:word|wd|phrase|wort)|pwd?\\b|_pass\\b|secret|token|(?:api|access|private|auth|license)[ _-]?key|credentials?" +
  "|contraseña|clave|senha|mot de passe|kennwort|密码|密碼|密钥|パスワード|비밀번호";
const LINKS = "[:=：]|=>| (?:is|es|é|est|ist|lautet) |[是为は는]";
const LABELLED = new RegExp(
  `(?:${LABELS})[\\w-]{0,24}["'\`*]{0,3}[ \\t]{0,4}(?:${LINKS})[ \\t*]{0,6}\\\\?["'\`]?([!#-&(-[\\]-_a-~]{6,200})`,
  "dgi",
);
const FLAG = /--(?:password|token|api-key|secret)[ =]["']?([^\s"']{6,200})/dg;
const LONE_WORD = /(?<![\w/.+-])(?:-p)?([A-Za-z0-9]{16,64})(?![\w/+-]|\.\w)/dg;

const PLACEHOLDER = /^[$<{%[(*/~.]|^(?:your|my|example|changeme|xxx|redacted)|[(<]|\.{3}|:\/\//i;

/** Identifiers are made of syllables, and generated strings are not. */
function looksGenerated(word: string): boolean {
  if (!/[A-Z].*[A-Z].*[A-Z]/.test(word) || !/[a-z].*[a-z].*[a-z]/.test(word)) return false;
  const spoken = (word.match(/[a-z]{3,}|[A-Z]{5,}/g) ?? []).filter((run) => /[aeiou]/i.test(run));
  return spoken.join("").length < word.length * 0.4;
}

/** Whether what follows a label is a credential, rather than prose, a variable or a number. */
function looksLikeCredential(value: string): boolean {
  if (PLACEHOLDER.test(value) || /^[A-Z_]+$|^[\d.,_-]+[a-z]{0,2}$/.test(value)) return false;
  if (/^[A-Za-z]+$/.test(value)) return (value.match(/[a-z][A-Z]/g)?.length ?? 0) >= 3 || looksGenerated(value);
  return /[A-Za-z]/.test(value) && /[\d!#%&@^]/.test(value);
}

const VALUE_PATTERNS: [RegExp, (value: string) => boolean][] = [
  [PRIVATE_KEY, () => true],
  [URL_PASSWORD, (value) => !PLACEHOLDER.test(value)],
  [AUTHORIZATION, looksLikeCredential],
  [LABELLED, looksLikeCredential],
  [FLAG, looksLikeCredential],
  [LONE_WORD, looksGenerated],
];

/** Sorted, and never overlapping. */
export function findSecrets(text: string): Span[] {
  const spans: Span[] = [...text.matchAll(TOKEN_FORMATS)].map(({ index, 0: token }) => ({
    start: index,
    end: index + token.length,
  }));
  for (const [pattern, isSecret] of VALUE_PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      const value = (match[1] ?? "").replace(/[.,;:)\]}*]{1,4}$/, "");
      const start = match.indices?.[1]?.[0] ?? 0;
      if (isSecret(value)) spans.push({ start, end: start + value.length });
    }
  }
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}

/** Keeps the line breaks of a secret, so that line numbers hold for the masked text. */
export function maskSecrets(text: string): string {
  const masks = findSecrets(text).map((span) => ({
    ...span,
    text: text.slice(span.start, span.end).replace(/[^\r\n]+/g, REDACTED),
  }));
  return applySplices(text, masks);
}
