import { fingerprint } from "./fingerprint";
import { kept } from "./kept-results";
import { type KnownValue, knownPattern, knownValues } from "./known-values";
import { labelledCells } from "./labelled-cells";
import { applySplices, mergeSpans, type Span } from "./lines";
import { matchesOf } from "./matches";
import {
  classesIn,
  IN_CODE,
  isMostlyWords,
  isRandom,
  isShuffled,
  isStrong,
  looksChosen,
  looksGenerated,
  looksLikeCredential,
  looksLikeName,
  PLACEHOLDER,
  STOCK_PASSWORD,
} from "./secret-looks";

// Our own patterns rather than a scanner library: masking runs on every ingested turn, so it must be synchronous,
// and a comment in the scanned text must not be able to switch it off.

export const REDACTED = "[redacted]";

export const TOKEN_FORMATS: [string, RegExp][] = [
  ["GitHub token", /gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}/],
  ["GitLab token", /glpat-[\w-]{20,}/],
  ["AWS access key", /(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  ["API key", /sk-(?:ant|proj|svcacct|or)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|AIza[\w-]{35}|SG\.[\w-]{16,64}\.[\w-]{16,64}/],
  ["Stripe key", /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}/],
  ["Slack token", /x(?:ox[abeprs]|app)-[A-Za-z0-9-]{20,}|hooks\.slack\.com\/services\/[\w/]{20,}/],
  ["registry token", /(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{40,}/],
  ["signed token", /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/],
];
/** No word runs into a token. A colour code, an escaped line break or a percent code ends in a letter, but is no word. */
const TOKEN_START = /(?<![A-Za-z0-9](?<!\[[\d;]{0,20}[mK]|\\[nrt]|%[\dA-Fa-f]{2}))/;
const ANY_TOKEN = new RegExp(
  `${TOKEN_START.source}(?:${TOKEN_FORMATS.map(([, { source }]) => `(${source})`).join("|")})`,
  "g",
);

/** Every token holds one of these, and they are found ten times as fast. */
const PART_OF_TOKEN = /_(?:[A-Za-z0-9]{16}|pat_)|-(?<=(?:sk|pat|xox.|app|pypi)-)|A[KS]IA|AIza|SG\.|\.eyJ|\.slack/;

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----((?:[\s\w+/=:,]|\\n|-(?!----)){40,})/dg;
const URL_PASSWORD = /:\/\/[^\s:/@]{0,80}:([^\s/@]{3,200})@/dg;
const AUTHORIZATION = /\b(?:Bearer|Basic|Token) ([\w.+/=-]{16,})/dg;

/** Tests and reviews have passes too. The word is a label where it is assigned to, opens a line or item, or follows an account. */
const PASS = String.raw`pass\b(?:(?<![a-z]pass)(?==|["']:)|(?<=_pass)|(?<=(?:^|\n)[ \t>]{0,12}(?:[-*] {1,3})?\*{0,2}pass|(?:user|login|@\w)[^\n]{1,60}[ ,;/]\*{0,2}pass)(?=[* ]{0,3}(?:[:=]|$)))`;
const PASSWORD_WORDS = "contraseña|senha|mot de passe|kennwort|密码|密碼|パスワード|비밀번호";
const PASSWORD_LABELS = `pass(?:word|wd|phrase|wort|code)|pwd?\\b|${PASS}|${PASSWORD_WORDS}`;
const LABELS = `${PASSWORD_LABELS}|secret|token|_key\\b|(?:api|access|private|auth|license)[ _-]?key|credentials?|clave|密钥`;
const LINKS = "[:=：]|=>|(?: (?:for|of|de|do|für) [\\w .-]{1,30}?)? (?:is|es|é|est|ist|lautet) |[是为は는]";
const LABELLED = new RegExp(
  `(?:${LABELS})[\\w-]{0,24}["'\`*]{0,3}[ \\t]{0,4}(?:${LINKS})[ \\t*]{0,6}\\\\?["'\`]?([!#-&(-[\\]-_a-~]{6,200})`,
  "dgi",
);
const FLAG =
  /(?:--(?:pass(?:word|wd)?|token|api-key|secret)[ =]|\bsshpass -p ?|(?:-u|--user) ["']?[\w.@-]{1,64}:|\bmysql\w* [^\n]{0,120}?-p(?! ))["']?([^\s"'`]{6,200})/dg;
/** Whatever is assigned to a password in a shell or an environment file is one, however it looks. */
const ASSIGNED_PASSWORD = /(?:PASS(?:WORD|WD)?|SECRET)=["']?([^\s"'`]{4,200})|\b[Pp]assword: ([a-z]+(?:-[a-z]+){2,})/dg;
/** With no sign to link it: as code a few words after the label, or after an address and a slash. */
const NEAR_LABEL = /(?:[Pp]assword|\b[Pp]wd?\b)[^\n`.]{0,30}`([A-Za-z][\w!#%&@^*$-]{5,63})`/dg;
const AFTER_ACCOUNT = /@[\w-]{1,63}\.[\w.-]{2,63}[`*]{0,2} \/ [`*]{0,2}([A-Za-z][\w!#%&@^*$-]{5,63})(?![\w/]|\.\w)/dg;
/** With no sign and no code marks, it must follow its label closely. */
const AFTER_LABEL =
  /[Pp]assword(?: [a-z]{2,8}){0,2} ["']?(?=[A-Za-z]*[\d!#%&@^])([A-Za-z][\w!#%&@^*$-]{7,63})(?![\w/(]|\.\w)/dg;
/** Spelt out and put first, the 16 characters let the pattern engine skip ahead. */
const LONE_WORD = new RegExp(
  `${"[A-Za-z0-9]".repeat(16)}(?<=(?<![\\w/.+-])(?:-p)?.{16})[A-Za-z0-9]{0,48}(?![\\w/+-]|\\.\\w)`,
  "g",
);
/** Every word that looks generated has them. */
const THREE_CAPITALS = /[A-Z][a-z\d]{0,61}[A-Z][a-z\d]{0,61}[A-Z]/;

/** The punctuation of a sentence, or the next field of a connection string or a query. */
const AFTER_VALUE = /[.,;:)\]}*]{1,4}$|(?<=.{4})[;&][A-Za-z_]{2,40}=.*/;

/**
 * `isSure`: worth an alarm. Whatever might be a secret is masked, but only these are reported.
 * `isTelling`: no ordinary word or name is spelt so, and it can be masked wherever else it stands.
 */
export type Secret = Span & { label: string; isSure: boolean; isTelling: boolean };

const VALUE_PATTERNS: [string, RegExp, (value: string) => boolean][] = [
  ["private key", PRIVATE_KEY, (value) => !value.includes("ERASED_")],
  ["password", URL_PASSWORD, (value) => !PLACEHOLDER.test(value)],
  ["token", AUTHORIZATION, looksLikeCredential],
  ["credential", LABELLED, looksLikeCredential],
  ["credential", FLAG, (value) => !PLACEHOLDER.test(value)],
  ["password", ASSIGNED_PASSWORD, (value) => !PLACEHOLDER.test(value)],
  ["password", NEAR_LABEL, looksChosen],
  ["password", AFTER_LABEL, (value) => /[a-z]/.test(value) && (looksChosen(value) || isShuffled(value))],
  ["password", AFTER_ACCOUNT, (value) => looksChosen(value) || (/^[A-Za-z\d]+$/.test(value) && classesIn(value) === 3)],
];
/** Each of those patterns, and each label in a table, holds one of these. Most texts hold none. */
const VALUE_SIGN = new RegExp(
  `pass|pw|${PASSWORD_WORDS}|secret|token|key|credential|clave|密钥|@|bearer |basic |-u |--user |mysql`,
  "i",
);
const MADE_UP = /example|dummy|fake|sample|placeholder|change[-_]?me|x{5}|0{6}|12345|abcdef|_test_|\byour[-_]/i;
const ANY_LABEL = new RegExp(`${LABELS}|login|mysql`, "i");
const OF_PASSWORD = new RegExp(`pass|${PASSWORD_LABELS}|^(?:-u|--user|mysql|://|@)`, "i");
/** A cell that is a label, with at most a word before it and a remark after it. */
const LABEL_CELL = new RegExp(`^[\\s*\`]*(?:[\\p{L}/]{1,20} ?[_ ]?)?(?:${LABELS})s?[\\s*\`:]*(?:[(（].*)?$`, "iu");
/** A setting whose name says that its value is published, as a site's key for a browser is. */
function isPublic(text: string, start: number): boolean {
  return /PUBLI(?:C|SHABLE)_\w*\W{0,9}$/.test(text.slice(Math.max(0, start - 80), start));
}

/** `lead` is what marks the value: its label, and whatever stands between the two. */
function judge(text: string, { start, end }: Span, lead: string, label: string): Secret[] {
  const value = text.slice(start, end);
  const isPassword = OF_PASSWORD.test(lead);
  // A password may be spelt like a name. It is one where code goes on after it, or where it calls itself so.
  const mayBeName =
    !isPassword ||
    ANY_LABEL.test(value) ||
    (/[:=] ?$/.test(lead) &&
      /^(?:[,;]\s*$|\)|, \w+\??:| [=|] )/m.test(text.slice(end, end + 40).split("\n", 1)[0] ?? ""));
  if (label === "credential" && mayBeName && !/["']$/.test(lead) && looksLikeName(value)) return [];
  const isOwn = !MADE_UP.test(value) && !isPublic(text, start);
  const isChosen =
    isPassword && value.length >= 6 && /[A-Za-z]/.test(value) && /[\d!#%&@^]/.test(value) && !IN_CODE.test(value);
  return [
    {
      start,
      end,
      label: isPassword ? "password" : label,
      isSure: isOwn && isStrong(value, isPassword),
      isTelling: isOwn && (isRandom(value) || (isChosen && (classesIn(value) >= 3 || !STOCK_PASSWORD.test(value)))),
    },
  ];
}

function tokensIn(text: string): Secret[] {
  return matchesOf(text, ANY_TOKEN).map((match) => {
    const [label = "token"] = TOKEN_FORMATS.find((_, at) => match[at + 1]) ?? [];
    const isSure = !MADE_UP.test(match[0]);
    return { start: match.index, end: match.index + match[0].length, label, isSure, isTelling: isSure };
  });
}

function markedValuesIn(text: string): Secret[] {
  const spans: Secret[] = [];
  for (const [label, pattern, isSecret] of VALUE_PATTERNS) {
    for (const match of matchesOf(text, pattern)) {
      const value = (match[1] ?? match[2] ?? "").replace(AFTER_VALUE, "");
      const start = (match.indices?.[1] ?? match.indices?.[2])?.[0] ?? 0;
      const span = { start, end: start + value.length };
      if (!isSecret(value)) continue;
      if (pattern === PRIVATE_KEY) spans.push({ ...span, label, isSure: true, isTelling: true });
      else spans.push(...judge(text, span, text.slice(match.index, start), label));
    }
  }
  return spans;
}

function loneWordsIn(text: string): Secret[] {
  return matchesOf(text, LONE_WORD)
    .filter(([value]) => looksGenerated(value) && !isMostlyWords(value))
    .map(({ index: start, 0: value }) => {
      const isSure =
        ANY_LABEL.test(text.slice(Math.max(0, start - 80), start)) && !MADE_UP.test(value) && !isPublic(text, start);
      return { start, end: start + value.length, label: "credential", isSure, isTelling: isSure };
    });
}

function cellsIn(text: string): Secret[] {
  return (
    labelledCells(text, (words) => words.length < 80 && LABEL_CELL.test(words))
      .filter(({ start, end }) => looksLikeCredential(text.slice(start, end)))
      .flatMap((cell) => judge(text, cell, cell.label, "credential"))
      // A column of tokens is more often a design's or a parser's.
      .filter(({ label, isSure }) => isSure || label === "password")
  );
}

function scan(text: string): Secret[] {
  let spans = PART_OF_TOKEN.test(text) ? tokensIn(text) : [];
  if (VALUE_SIGN.test(text)) spans = [...spans, ...markedValuesIn(text), ...cellsIn(text)];
  if (THREE_CAPITALS.test(text)) spans = [...spans, ...loneWordsIn(text)];
  return spans.length > 1 ? joined(spans) : spans;
}

function joined(spans: Secret[]): Secret[] {
  return mergeSpans(spans, (first, next) => ({
    isSure: first.isSure || next.isSure,
    isTelling: first.isTelling || next.isTelling,
  }));
}

/** The secrets that a text gives away by itself. Sorted, and never overlapping. */
export const findOwnSecrets: (text: string) => Secret[] = kept("secrets", scan);

/** The same, and each value that another text has given away. */
export function findSecrets(text: string): Secret[] {
  const pattern = knownPattern();
  const repeated = (pattern ? matchesOf(text, pattern) : []).map(({ index, 0: value }): Secret => {
    const { label = "credential", isSure = false } = knownValues().get(value.toLowerCase()) ?? {};
    return { start: index, end: index + value.length, label, isSure, isTelling: true };
  });
  return repeated.length > 0 ? joined([...findOwnSecrets(text), ...repeated]) : findOwnSecrets(text);
}

/** What to look for elsewhere: a key line by line, and a token without its prefix too, which a title would part from it. */
export function spellingsOf(value: string): string[] {
  if (value.includes("\n")) return value.split(/\s+/).filter(({ length }) => length >= 16);
  const tail = /(?<=^[A-Za-z]{2,6}[_-])[A-Za-z\d]{24,}$/.exec(value);
  return tail ? [value, tail[0]] : [value];
}

/** The values that are to be masked in other texts too. */
export function tellingValuesIn(text: string): KnownValue[] {
  return secretValuesIn(text).flatMap(({ value: whole, label, isSure, isTelling }) =>
    isTelling ? spellingsOf(whole).map((value) => ({ value, label, isSure })) : [],
  );
}

/** Keeps the line breaks of a secret, so that line numbers hold for the masked text. */
export function maskSecrets(text: string): string {
  const secrets = text === "" ? [] : findSecrets(text);
  if (secrets.length === 0) return text;
  const masks = secrets.map((span) => ({
    ...span,
    text: text.slice(span.start, span.end).replace(/[^\r\n]+/g, REDACTED),
  }));
  return applySplices(text, masks);
}

/** `mark` tells one secret from another, and is far too short to recover it from. */
export type SecretMark = { label: string; mark: string };

export function markOf(value: string): string {
  return fingerprint(value).slice(-3);
}

export type SecretValue = Omit<Secret, keyof Span> & { value: string };

/** The secrets of a text that are worth an alarm, or a search in other texts. */
export function secretValuesIn(text: string): SecretValue[] {
  return findOwnSecrets(text)
    .filter(({ isSure, isTelling }) => isSure || isTelling)
    .map(({ start, end, ...secret }) => ({ ...secret, value: text.slice(start, end) }));
}
