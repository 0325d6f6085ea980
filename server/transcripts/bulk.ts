const SHORT_LINE = 8192;
const HEAD_BYTES = 1024;
const CLOSING_BRACE = 0x7d;
const BULK = /"type":"(?:tool_result"|progress"|api-request)/;
const SPEECH_IN_BULK = ['"is_error":true', '"answers":', '},{"type":"text"'].map((sign) => Buffer.from(sign));

/** A sign of ten bytes covers one of the four-byte words that are read at this distance. */
const STRIDE = Math.min(...SPEECH_IN_BULK.map(({ length }) => length)) - 3;

function slotOf(word: number): number {
  return Math.imul(word, 0x9e3779b1) >>> 19;
}

const words = SPEECH_IN_BULK.flatMap((sign) => Array.from({ length: STRIDE }, (_, at) => sign.readInt32LE(at)));
const IS_SLOT_TAKEN = new Uint8Array(2 ** 13);
for (const word of words) IS_SLOT_TAKEN[slotOf(word)] = 1;
const WORDS = new Set(words);

function startsNear(bytes: Buffer, sign: Buffer, at: number): boolean {
  for (let start = Math.max(0, at - STRIDE + 1); start <= at; start++) {
    let matched = 0;
    while (matched < sign.length && bytes[start + matched] === sign[matched]) matched++;
    if (matched === sign.length) return true;
  }
  return false;
}

/** One pass that skips, where `includes` would make a slower pass for each sign. A closure in its loop would allocate at every step. */
function holdsSpeech(bytes: Buffer): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [isTaken, stride, last] = [IS_SLOT_TAKEN, STRIDE, bytes.length - 4];
  for (let at = 0; at <= last; at += stride) {
    const word = view.getInt32(at, true);
    if (isTaken[slotOf(word)] === 0 || !WORDS.has(word)) continue;
    for (const sign of SPEECH_IN_BULK) if (startsNear(bytes, sign, at)) return true;
  }
  return false;
}

/** Tool output is nine tenths of the bytes and nobody's words, so a long line of it is not even parsed. */
export function isBulk(line: Buffer): boolean {
  if (line.length < SHORT_LINE || line.at(-1) !== CLOSING_BRACE) return false;
  return BULK.test(line.toString("latin1", 0, HEAD_BYTES)) && !holdsSpeech(line);
}
