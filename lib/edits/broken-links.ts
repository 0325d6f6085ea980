import { uniqueBy } from "@/lib/collections";
import { findLinks, type Link } from "@/lib/markdown/links";
import { backlinksOf, type LinkIn, type Memory, noteAt, targetOf } from "@/lib/memory/memory";
import { maskSecrets } from "@/lib/text/secrets";
import type { Outcome } from "./plan";

export type BrokenLink = { file: string; target: string };

/** The links that lead nowhere once `touched` files have changed, and did not before: those broken, and those written. */
export function findNewlyBroken(before: Memory, after: Memory, touched: string[]): BrokenLink[] {
  const isDead = (memory: Memory, link: Link, from: string): boolean =>
    link.form !== "mention" && memory.resolve(link, from).status === "missing";
  const isTouched = new Set(touched);
  const linksIn = (memory: Memory, path: string): LinkIn[] => {
    const note = noteAt(memory, path);
    return note ? note.links.map((link) => ({ note, link })) : [];
  };
  const deadAlready = new Set(
    (backlinksOf(before).get(undefined) ?? [])
      .filter(({ note, link }) => isTouched.has(note.path) && isDead(before, link, note.path))
      .map(({ link }) => link.target),
  );
  const suspects = [
    ...touched
      .flatMap((path) => linksIn(after, path))
      .filter(({ note, link }) => !deadAlready.has(link.target) || targetOf(before, link, note.path) !== undefined),
    ...touched.flatMap((path) => backlinksOf(before).get(path) ?? []).filter(({ note }) => !isTouched.has(note.path)),
  ];
  const broken = suspects
    .filter(({ note, link }) => isDead(after, link, note.path))
    .map(({ note, link }) => ({ file: note.path, target: maskSecrets(link.target) }));
  return uniqueBy(broken, (each) => JSON.stringify(each));
}

/** The links that lead to a note today and would not after a plan. */
export function findBrokenLinks(memory: Memory, { files }: Outcome): BrokenLink[] {
  const retired = [...files].filter(([, { text }]) => text === null).map(([path]) => path);
  return retired.flatMap((path) =>
    (backlinksOf(memory).get(path) ?? [])
      .filter(({ note, link }) => {
        const planned = files.get(note.path);
        return (
          link.form !== "mention" &&
          (!planned || findLinks(planned.text ?? "").some(({ target }) => target === link.target))
        );
      })
      .map(({ note, link }) => ({ file: note.path, target: link.target })),
  );
}
