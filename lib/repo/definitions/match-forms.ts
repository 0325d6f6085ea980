import { countLeading, type Span } from "@/lib/text/lines";
import { type CodeLanguage, type CodeScope, type Definition, type Form, unquoted } from "./definition";

/** `shift` is where the text that was matched starts in the code. */
type OnMatch = (form: Form, match: RegExpExecArray, shift: number) => void;

/** `inner` is the scope of the next lines. It differs from `body` while the brackets of a heading are open. */
type Reading = { scope: CodeScope; inner: CodeScope; body: CodeScope; form?: Form; match?: RegExpExecArray };

type Line = Span & {
  indent: number;
  /** The nearest earlier line that is indented less. */
  parent: Line | undefined;
  /** The line whose heading this one goes on with. */
  heading: Line | undefined;
  /** Where a line under this one closed its heading. */
  headingEnd: number;
  reading: Reading | undefined;
};

const CONSTANT = /^_?[A-Z][A-Z\d_]+$/;
/** The rest of a heading that began on an earlier line: `{`, `): Promise<void> {`, `where`, `public:`. */
const REST_OF_HEADING = /[{)>]|where\b|(?:public|protected|private):/y;
/** These stand at any indentation: `#if DEBUG`, `#[derive(Debug)]`. */
const DIRECTIVE = /#(?:if|el|end|region|pragma|\[)/y;

/** The end of a heading whose last parameter has no line of its own after it: `total) {`, `total=0) -> int:`. */
const END_OF_HEADING = /\)[^()=]{0,60}[:{]$/;

function matchAt(pattern: RegExp, code: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(code);
}

/** Gives each line that has text, without the white space around it. */
function eachLine(code: string, visit: (start: number, end: number, indent: number) => void): void {
  for (let at = 0; at < code.length; ) {
    const found = code.indexOf("\n", at);
    const next = found < 0 ? code.length : found;
    let start = at;
    while (start < next && code.charCodeAt(start) <= 32) start++;
    let end = next;
    while (start < end && code.charCodeAt(end - 1) <= 32) end--;
    if (start < end) visit(start, end, start - at);
    at = next + 1;
  }
}

function matchAll(form: Form, text: string, shift: number, onMatch: OnMatch): void {
  for (let match = matchAt(form.pattern, text, 0); match; match = form.pattern.exec(text)) onMatch(form, match, shift);
}

function matchPhrases(code: string, forms: Form[], onMatch: OnMatch): void {
  for (const form of forms) {
    const { pattern, needs, lineNeeds } = form;
    if (!pattern.global || needs?.test(code) === false) continue;
    if (!lineNeeds) {
      matchAll(form, code, 0, onMatch);
      continue;
    }
    for (lineNeeds.lastIndex = 0; lineNeeds.test(code); ) {
      const start = code.lastIndexOf("\n", lineNeeds.lastIndex - 1) + 1;
      const end = code.indexOf("\n", start) + 1 || code.length;
      matchAll(form, code.slice(start, end), start, onMatch);
      lineNeeds.lastIndex = end;
    }
  }
}

/** Tells, line by line, whether a line starts inside a string. */
function trackLongStrings(code: string, strings: RegExp | undefined): (start: number) => boolean {
  if (!strings) return () => false;
  let next = matchAt(strings, code, 0);
  return (start) => {
    while (next && (!next[1] || strings.lastIndex <= start)) next = strings.exec(code);
    return next !== null && next.index < start;
  };
}

/** Scopes follow indentation, which needs no parser and recovers from any line that it misreads. */
function outlineOf(code: string, { longString }: CodeLanguage): Line[] {
  const isInString = trackLongStrings(code, longString);
  const lines: Line[] = [];
  eachLine(code, (start, end, indent) => {
    if (isInString(start) || (code[start] === "#" && matchAt(DIRECTIVE, code, start))) return;
    let parent = lines.at(-1);
    let sibling: Line | undefined;
    for (; parent && parent.indent >= indent; parent = parent.parent) sibling = parent;
    const goesOn = sibling?.indent === indent && matchAt(REST_OF_HEADING, code, start);
    const heading = goesOn ? (sibling?.heading ?? sibling) : undefined;
    const opensBlock = code[end - 1] === ":" || code[end - 1] === "{";
    if (
      opensBlock &&
      parent?.headingEnd === code.length &&
      END_OF_HEADING.test(code.slice(Math.max(start, end - 62), end))
    )
      parent.headingEnd = end;
    lines.push({ start, end, indent, parent, heading, headingEnd: code.length, reading: undefined });
  });
  return lines;
}

/** Tries the forms on a line, and before that on the lines that it stands under. */
function read(line: Line, code: string, statements: Form[], blocks: CodeScope | undefined): Reading {
  if (line.reading) return line.reading;
  const { parent, heading, start, end } = line;
  const scope = parent ? read(parent, code, statements, blocks)[start < parent.headingEnd ? "inner" : "body"] : "top";
  let match: RegExpExecArray | undefined;
  let form: Form | undefined;
  for (let at = 0; !heading && !match && at < statements.length; at++) {
    form = statements[at];
    if (form && (!form.within || form.within.includes(scope))) match = matchAt(form.pattern, code, start) ?? undefined;
  }
  if (!match) form = undefined;
  const opens = heading ? read(heading, code, statements, blocks).body : form?.opens;
  const body = opens ?? blocks ?? scope;
  const last = code.charAt(end - 1);
  const isOpener = match?.[2] === "";
  const isList = !isOpener && ("([,\\".includes(last) || (last === "{" && !opens && !blocks));
  line.reading = { scope, inner: isList ? "list" : body, body, form, match };
  return line.reading;
}

function definitionOf({ kind, nameOf }: Form, match: RegExpExecArray, shift: number): Definition {
  const { 2: written = "", 3: value } = match;
  return {
    kind,
    name: nameOf ? nameOf(written) : written,
    offset: shift + match.index + (match[1]?.length ?? 0),
    value: value === undefined ? null : unquoted(value),
  };
}

function inOrder(found: { definition: Definition; form: Form }[], forms: Form[]): Definition[] {
  return found
    .sort((a, b) => a.definition.offset - b.definition.offset || forms.indexOf(a.form) - forms.indexOf(b.form))
    .map(({ definition }) => definition)
    .filter(({ offset, name }, at, all) => all[at - 1]?.offset !== offset || all[at - 1]?.name !== name);
}

/** Gives what some whole lines of a file define. Only they and the lines that they stand under meet the forms. */
export function definitionReader(code: string, language: CodeLanguage): (span: Span) => Definition[] {
  const { forms, continuation, blocks } = language;
  const statements = forms.filter(({ pattern }) => pattern.sticky);
  const lines = statements.length > 0 ? outlineOf(code, language) : [];
  return ({ start, end }) => {
    const found: { definition: Definition; form: Form }[] = [];
    const add = (form: Form, match: RegExpExecArray, shift: number, scope?: CodeScope): void => {
      const definition = definitionOf(form, match, shift);
      if (
        definition.value !== null &&
        continuation &&
        matchAt(continuation, code, shift + match.index + match[0].length)
      )
        definition.value = null;
      if (form.kind === "variable" && scope === "type") definition.kind = "field";
      if (form.kind === "variable" && scope === "function" && !CONSTANT.test(definition.name))
        definition.kind = "local";
      if (definition.name !== "" && (form.kind !== "setting" || definition.value !== null))
        found.push({ definition, form });
    };
    const [first, last] = [start, end].map((bound) => countLeading(lines, (line) => line.start < bound));
    // As a loop, V8 optimises this and throws the result away again, for hundreds of files in a row.
    lines.slice(first, last).forEach((line) => {
      const { form, match, scope } = read(line, code, statements, blocks);
      if (form && match) add(form, match, 0, scope);
    });
    matchPhrases(code.slice(start, end), forms, (form, match, shift) => add(form, match, start + shift));
    return inOrder(found, forms);
  };
}

/** Whatever some lines could define in any scope, as lines out of a diff come without theirs. */
export function findCandidates(lines: string, forms: Form[]): Definition[] {
  const found: Definition[] = [];
  const add: OnMatch = (form, match, shift) => found.push(definitionOf(form, match, shift));
  const statements = forms.filter(({ pattern }) => pattern.sticky);
  eachLine(lines, (start, end) => {
    for (const form of end - start > 1 ? statements : []) {
      const match = matchAt(form.pattern, lines, start);
      if (match?.[2]) add(form, match, 0);
      if (match && !form.within) break;
    }
  });
  matchPhrases(lines, forms, add);
  return found;
}
