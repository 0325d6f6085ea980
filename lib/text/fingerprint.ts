/** A short stable name for a text: two FNV-1a lanes. Not for content addressing, which uses SHA-256. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 15), 0x01000193);
  }
  return [high, low].map((lane) => (lane >>> 0).toString(36).padStart(7, "0").slice(-5)).join("");
}
