import { once, perText } from "@/lib/collections";
import { mayHoldOrders, ORDER_SIGNS } from "@/lib/conversation/orders";
import { mergeSpans, type Span } from "@/lib/text/lines";
import { createMultiMatcher } from "@/lib/text/multi-matcher";
import { ALARM_SIGNS, mayHoldSecret, SECRET_SIGNS } from "@/lib/text/secret-signs";
import { findOwnSecrets } from "@/lib/text/secrets";

/** What some tool output may hold. Where both are false, it is not even decoded. */
export type Signs = { ofSecret: boolean; ofOrders: boolean };

/** Before and after a sign: enough to hold the shortest secret of any format, or the longest cue. */
const REACH = 120;

/** After a word to an AI: an order counts within 200 characters, which may be escaped, or hold secrets to be masked. */
const REACH_OF_ORDER = 1500;
/** After a label: the words that may link it to its value, and the longest value. */
const REACH_OF_VALUE = 600;

const alarmMatcher = once(() => createMultiMatcher(ALARM_SIGNS));
const matcher = createMultiMatcher([...SECRET_SIGNS, ...ORDER_SIGNS]);
const ESCAPES = perText((sequence) => JSON.parse(`"${sequence}"`) as string);
const SECRET_BYTES = SECRET_SIGNS.map((sign) => Buffer.from(sign));

function endsWith(bytes: Buffer, end: number, sign: Buffer): boolean {
  return sign.every((byte, at) => bytes[end - sign.length + at] === byte);
}

/** For a stretch of a JSON text, which may begin or end in the middle of an escape. */
function unescaped(json: string): string {
  return json.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => ESCAPES(sequence));
}

/** Where signs are dense, the stretches around them overlap, and each byte is decoded once. */
function someStretch(bytes: Buffer, spans: Span[], test: (text: string) => boolean): boolean {
  return mergeSpans(spans).some(({ start, end }) => test(unescaped(bytes.toString("utf8", start, end))));
}

export function signsIn(bytes: Buffer): Signs {
  let ofSecret = false;
  const spans: Span[] = [];
  matcher(bytes, (end, needle) => {
    const [sign, start] = [SECRET_BYTES[needle], Math.max(0, end - REACH)];
    if (!sign) spans.push({ start, end: end + REACH_OF_ORDER });
    // The first part of a signed token has no bound.
    else if (!ofSecret && endsWith(bytes, end, sign))
      ofSecret = SECRET_SIGNS[needle] === ".eyJ" || mayHoldSecret(bytes.toString("utf8", start, end + REACH));
    return false;
  });
  return { ofSecret, ofOrders: someStretch(bytes, spans, mayHoldOrders) };
}

/** Most signs of a secret are code that names one. This looks only around the labels, which is a third of the work. */
export function mayRaiseAlarm(bytes: Buffer): boolean {
  const spans: Span[] = [];
  let hasSignedToken = false;
  alarmMatcher()(bytes, (end, needle) => {
    spans.push({ start: Math.max(0, end - REACH), end: end + REACH_OF_VALUE });
    hasSignedToken = ALARM_SIGNS[needle] === ".eyJ";
    return hasSignedToken;
  });
  return hasSignedToken || someStretch(bytes, spans, (text) => findOwnSecrets(text).some(({ isSure }) => isSure));
}
