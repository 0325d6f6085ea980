// Most lines, and nine tenths of the bytes, are nobody's words. They are told by their bytes, and not even parsed.
// A line of any other shape than those below is parsed, so a change of format costs time and loses nothing.

const HEAD_BYTES = 1024;
const CLOSING_BRACE = 0x7d;

/** The record's own type, if it stands before anything nested, or the type of its message's first block. */
const HEAD =
  /^\{[^{]*?"(?:type":"(?:progress"|api-request|file-history-|queue-operation")|message":\{[^{[]*"content":\[\{(?:"tool_use_id":"[\w-]*",)?"type":"(?:tool_result|thinking)")/;

/** After the message, the client repeats a tool's output, and may add what the user answered. */
const END_OF_MESSAGE = Buffer.from(',"toolUseResult":');
const ANSWERS = /^\{"(?:questions|answers|annotations)":/;

/** An error, a later block that may be speech, or the next record after a line that was torn. A false alarm does no harm. */
const SIGNS = ['"is_error":true', '},{"type":"text"', '},{"type":"tool_use"', '{"parentUuid":"', '{"parentUuid":n'].map(
  (sign) => Buffer.from(sign),
);
const STOPS = [...SIGNS, END_OF_MESSAGE];

/** Each stop covers one of the four-byte words that are read at this distance. */
const STRIDE = Math.min(...STOPS.map(({ length }) => length)) - 3;

function slotOf(word: number): number {
  return Math.imul(word, 0x9e3779b1) >>> 18;
}

const words = STOPS.flatMap((sign) => Array.from({ length: STRIDE }, (_, at) => sign.readInt32LE(at)));
const IS_SLOT_TAKEN = new Uint8Array(2 ** 14);
for (const word of words) IS_SLOT_TAKEN[slotOf(word)] = 1;
const WORDS = new Set(words);

/** Where a stop that covers an offset starts, or -1. */
function startNear(bytes: Buffer, stop: Buffer, at: number): number {
  for (let start = Math.max(0, at - STRIDE + 1); start <= at; start++) {
    let matched = 0;
    while (matched < stop.length && bytes[start + matched] === stop[matched]) matched++;
    if (matched === stop.length) return start;
  }
  return -1;
}

/** The next offset from `from` on, in strides, whose word may belong to a stop. Apart and small, so that it is compiled soon. */
function nextCandidate(view: DataView, from: number, last: number): number {
  const [isTaken, stride] = [IS_SLOT_TAKEN, STRIDE];
  let at = from;
  while (at <= last && isTaken[slotOf(view.getInt32(at, true))] === 0) at += stride;
  return at;
}

/** One pass that skips, where `includes` would make a slower pass for each stop. */
function holdsSpeech(bytes: Buffer, from: number): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const last = bytes.length - 4;
  for (let at = nextCandidate(view, from, last); at <= last; at = nextCandidate(view, at + STRIDE, last)) {
    if (!WORDS.has(view.getInt32(at, true))) continue;
    for (const sign of SIGNS) if (startNear(bytes, sign, at) >= 0) return true;
    const end = startNear(bytes, END_OF_MESSAGE, at);
    if (end >= 0) return ANSWERS.test(bytes.toString("latin1", end + END_OF_MESSAGE.length, end + 64));
  }
  return false;
}

export function isBulk(line: Buffer): boolean {
  const head = line[line.length - 1] === CLOSING_BRACE ? HEAD.exec(line.toString("latin1", 0, HEAD_BYTES)) : null;
  return head !== null && !holdsSpeech(line, head[0].length);
}
