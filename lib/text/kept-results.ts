/** What has been worked out from one file's text alone, by the name of each reader. It is JSON, with no word of the file. */
export type Results = Record<string, unknown>;

type Provider = (text: string) => Results | undefined;

let resultsByText = new Map<string, Results>();
let provider: Provider | undefined;

/** Gives the readers what an earlier run kept: for a store's files, and on request for other texts. They add what is missing. */
export function provideResults(ofFiles: Map<string, Results>, ofOtherText?: Provider): void {
  resultsByText = ofFiles;
  provider = ofOtherText;
}

/** Keeps results for a text that is no file of the store, but that the next dream will likely read again. Returns it. */
export function recurring(text: string): string {
  const results = resultsByText.has(text) ? undefined : provider?.(text);
  if (results) resultsByText.set(text, results);
  return text;
}

/**
 * A reader whose result for a provided text is kept between dreams. It must depend on the text alone. `pack` gives plain
 * JSON with offsets in place of words, as a word may be a secret that only another file labels as one; or null, if it cannot.
 */
export function keptAs<Value, Packed>(
  name: string,
  read: (text: string) => Value,
  pack: (value: Value, text: string) => Packed | null,
  unpack: (packed: Packed, text: string) => Value,
): (text: string) => Value {
  return (text) => {
    // A look-up hashes the whole text, which a sync would do for every turn.
    const results = resultsByText.size > 0 ? resultsByText.get(text) : undefined;
    const packed = results?.[name];
    if (packed !== undefined && packed !== null) return unpack(packed as Packed, text);
    const value = read(text);
    if (results && packed === undefined) results[name] = pack(value, text);
    return value;
  };
}

/** The same for a reader whose result is such JSON already. */
export function kept<Value>(name: string, read: (text: string) => Value): (text: string) => Value {
  const asItIs = (value: Value): Value => value;
  return keptAs(name, read, asItIs, asItIs);
}

/** Where each word stands, as its start and its end. Null if one is not in the text as it is spelt. */
function offsetsOf(words: string[], text: string): number[] | null {
  const offsets: number[] = [];
  let at = 0;
  for (const word of words) {
    // Readers mostly list words in their order.
    at = text.indexOf(word, at);
    if (at < 0) at = text.indexOf(word);
    if (at < 0) return null;
    offsets.push(at, at + word.length);
  }
  return offsets;
}

function wordsAt(offsets: number[], text: string): string[] {
  const words: string[] = [];
  for (let at = 0; at < offsets.length; at += 2) words.push(text.slice(offsets[at], offsets[at + 1]));
  return words;
}

/** The same for a reader that gives words of the text. */
export function keptWords(name: string, read: (text: string) => string[]): (text: string) => string[] {
  return keptAs(name, read, offsetsOf, wordsAt);
}
