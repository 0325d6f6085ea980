const LONG_TEXT = 4000;
const ITEM_START = /\n[-*+#|]/g;

/** How many items a reader of long texts remembers. */
export const CACHED_ITEMS = 50_000;

/**
 * Cuts a long text before each bullet, heading and table row. A plan reads an index again after each of its steps, with
 * all but a line or two unchanged, so what is found in an item is worth remembering.
 */
export function splitAtItems(text: string): string[] {
  if (text.length < LONG_TEXT) return [text];
  const items: string[] = [];
  let start = 0;
  for (ITEM_START.lastIndex = 0; ITEM_START.test(text); start = ITEM_START.lastIndex - 1)
    items.push(text.slice(start, ITEM_START.lastIndex - 1));
  items.push(text.slice(start));
  return items;
}

/** Where the first item after an offset starts, or the end of the text. */
export function itemStartFrom(text: string, offset: number): number {
  ITEM_START.lastIndex = offset;
  return ITEM_START.test(text) ? ITEM_START.lastIndex - 1 : text.length;
}
