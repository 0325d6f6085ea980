import { perText } from "@/lib/collections";
import { CACHED_ITEMS, splitAtItems } from "@/lib/text/items";
import { recurring } from "@/lib/text/kept-results";
import { mergeSpans, overlapping, type Span } from "@/lib/text/lines";
import { matchesOf } from "@/lib/text/matches";
import { isFenced } from "./lines";
import { parseMarkdown } from "./parse";

/** `start` and `end` enclose the target alone, without an anchor or a label. */
export type Link = Span & {
  /** A mention is a name in backticks or a bare file name: it may list a note, but is seldom known to be dead. */
  form: "markdown" | "wikilink" | "mention";
  target: string;
  whole: Span;
  label: string;
};

const LONGEST_NAME = 300;
/** Read backwards from the extension, as trying every word for a name costs more than the parse. */
const BARE_FILE_NAME =
  /\.md\b(?<=(?<![\p{L}\p{N}_./~:-])([\p{L}\p{N}_./~-]{1,300})\.md)(?![\p{L}\p{N}_./~-]{0,300}\.md\b)/gu;
/** From here on, a text is taken for an index. */
const MANY_LINKS = 40;

/** `[[1, 2]]` and `[["a"]]` are data that someone wrote outside backticks. */
function isData(target: string): boolean {
  return /^[\d\s.,-]*,[\d\s.,-]*$|^["'$]|^\.{3}$|^…$/.test(target);
}

function readLinks(text: string): Link[] {
  const { blocks, codeSpans, comments, links: written } = parseMarkdown(text);
  const links = written.flatMap(({ form, start, end, whole, label }): Link[] => {
    const target = text.slice(start, end).trimEnd();
    const words = text.slice(label?.start ?? start, label?.end ?? end);
    return isData(target) ? [] : [{ form, target, start, end: start + target.length, whole, label: words }];
  });
  const linked = mergeSpans(written.map(({ whole }) => whole));
  const mention = ({ start, end }: Span): void => {
    const [whole, target] = [{ start, end }, text.slice(start, end)];
    if (overlapping(linked, whole).length === 0)
      links.push({ form: "mention", target, start, end, whole, label: target });
  };
  for (const span of codeSpans) if (span.end - span.start <= LONGEST_NAME) mention(span);
  for (const { index, 0: extension, 1: stem = "" } of matchesOf(text, BARE_FILE_NAME)) {
    const name = { start: index - stem.length, end: index + extension.length };
    const isHidden = [codeSpans, comments].some((spans) => overlapping(spans, name).length > 0);
    if (!isHidden && !isFenced(overlapping(blocks, name)[0])) mention(name);
  }
  return links.sort((a, b) => a.start - b.start);
}

export const linksOfItem: (item: string) => Link[] = perText((item) => readLinks(recurring(item)), CACHED_ITEMS);

/** Only a comment or a fence reaches from one item into the next. */
export function spansItems(text: string): boolean {
  return /<!--|```|~~~/.test(text);
}

/** A long list in the parts whose links can each be read alone. Any other text is one part. */
export function linkedItemsOf(text: string): string[] {
  const isIndex = text.split(/\]\(|\[\[/, MANY_LINKS).length === MANY_LINKS;
  return isIndex && !spansItems(text) ? splitAtItems(text) : [text];
}

/** Every reference to another file, in order. Code and comments hold no links. */
export function findLinks(text: string): Link[] {
  const items = linkedItemsOf(text);
  if (items.length === 1) return readLinks(text);
  const links: Link[] = [];
  let at = 0;
  for (const item of items) {
    for (const { form, target, start, end, whole, label } of linksOfItem(item)) {
      const moved = { start: at + whole.start, end: at + whole.end };
      links.push({ form, target, start: at + start, end: at + end, whole: moved, label });
    }
    at += item.length;
  }
  return links;
}

/** The path that a link's target spells. */
export function decodeTarget(target: string): string {
  if (!/[%\\]/.test(target)) return target;
  try {
    return decodeURIComponent(target).replaceAll("\\", "/");
  } catch {
    return target.replaceAll("\\", "/");
  }
}

export function encodeTarget(path: string): string {
  return path.replace(/[\s()#%"'`$<>[\]]/g, (part) =>
    encodeURIComponent(part).replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`),
  );
}
