import { perLatestText } from "@/lib/collections";

export const CJK = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}ー";

/** Lower case and without accents, as people often type. The length stays the same, so offsets hold. */
export const fold: (text: string) => string = perLatestText((text) => {
  if (!/[\u0080-\uFFFF]/.test(text)) return text.toLowerCase();
  return text
    .replace(/[A-Z\u00C0-\u024F\u0400-\u042F]/g, (letter) => letter.normalize("NFD").toLowerCase().charAt(0))
    .replaceAll("’", "'");
});
