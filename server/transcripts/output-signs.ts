import { mayHoldSecret, SECRET_SIGNS } from "@/lib/text/secrets";
import { createSieve } from "@/lib/text/sieve";
import { mayHoldOrders, ORDER_SIGNS } from "@/lib/transcript/orders";

/** What some tool output may hold. Where both are false, it is not even decoded. */
export type Signs = { ofSecret: boolean; ofOrders: boolean };

/** Before and after a sign: enough to hold the shortest secret of any format, or the longest cue. */
const REACH = 120;

/** After a word to an AI: an order counts within 200 characters, which may be escaped, or hold secrets to be masked. */
const REACH_OF_ORDER = 1500;

const sieve = createSieve([...SECRET_SIGNS, ...ORDER_SIGNS]);
const SECRET_BYTES = SECRET_SIGNS.map((sign) => Buffer.from(sign));

function endsWith(bytes: Buffer, end: number, sign: Buffer): boolean {
  return sign.every((byte, at) => bytes[end - sign.length + at] === byte);
}

/** An escape such as \n ends in a letter, which would hide the start of a word. */
function withoutEscapes(json: string): string {
  return json.replace(/\\(?:u[\da-f]{4}|.)/gi, " ");
}

export function signsIn(bytes: Buffer): Signs {
  const signs: Signs = { ofSecret: false, ofOrders: false };
  const around = (end: number, after: number = REACH): string =>
    bytes.toString("utf8", Math.max(0, end - REACH), end + after);
  sieve(bytes, (end, needle) => {
    const sign = SECRET_BYTES[needle];
    // The first part of a signed token has no bound.
    if (sign)
      signs.ofSecret ||= endsWith(bytes, end, sign) && (SECRET_SIGNS[needle] === ".eyJ" || mayHoldSecret(around(end)));
    else
      signs.ofOrders ||= mayHoldOrders(withoutEscapes(around(end)), () => withoutEscapes(around(end, REACH_OF_ORDER)));
    return signs.ofSecret && signs.ofOrders;
  });
  return signs;
}
