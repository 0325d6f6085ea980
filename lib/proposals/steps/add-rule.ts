import { readOutline } from "@/lib/memory/outline";
import { lineEndOf, terminated, withParagraph } from "@/lib/text/lines";

/** Adds a bullet under a heading of its own. At the very end of the file, it would fall under whatever heading came last. */
export function withRule(text: string, heading: string, rule: string): string {
  if (text.includes(`- ${rule}`)) return text;
  const { head, sections } = readOutline(text);
  const at = sections.findIndex(({ title }) => title === heading);
  if (at < 0) {
    const level = Math.min(
      2,
      ...sections.filter((section, place) => section.level > 0 && place > 1).map(({ level }) => level),
    );
    const section = `${"#".repeat(level)} ${heading}\n\n- ${rule}`;
    return text.trim() === "" ? `${text}${section}\n` : withParagraph(text, section);
  }
  const upTo =
    head +
    sections
      .slice(0, at + 1)
      .map((each) => each.heading + each.items.map((item) => item.text + item.gap).join(""))
      .join("");
  const end = upTo.length - (sections[at]?.items.at(-1)?.gap.length ?? 0);
  const lineEnd = lineEndOf(text);
  return `${terminated(text.slice(0, end), lineEnd)}- ${rule}${lineEnd}${text.slice(end)}`;
}
