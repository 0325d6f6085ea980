import { once } from "@/lib/collections";
import { LANGUAGES } from "./languages";
import { subjectWords } from "./words";

const SPOKEN = "en es pt fr de it nl pl sv tr ru uk ja ko zh".split(" ");

function spokenLanguages(): string[] {
  const namers = LANGUAGES.filter(({ script }) => !script).map(
    ({ locale }) => new Intl.DisplayNames(locale, { type: "language" }),
  );
  return SPOKEN.map((code) => namers.map((namer) => namer.of(code)).join(" "));
}

/** Sets of which a rule can ask for only one. Each option may have several names. */
const choices: () => Set<string>[][] = once(() =>
  [
    spokenLanguages(),
    ["tabs", "spaces"],
    ["single", "double"],
    ["squash", "rebase"],
    ["british", "american"],
    ["camelcase camel", "snake", "kebab", "pascalcase pascal"],
    ["npm", "pnpm", "yarn", "bun"],
    ["pip", "uv", "poetry", "conda"],
  ].map((options) => options.map(subjectWords)),
);

const allOptions: () => Set<string> = once(
  () => new Set(choices().flatMap((options) => options.flatMap((names) => [...names]))),
);

export function isOption(word: string): boolean {
  return allOptions().has(word);
}

/** The words by which two rules take different options of one choice. None if they do not. */
export function opposedOptions(a: Set<string>, b: Set<string>): string[] {
  const taken = (options: Set<string>[], words: Set<string>): Set<string>[] =>
    options.filter((names) => [...names].some((name) => words.has(name)));
  return choices().flatMap((options) => {
    const [ours, theirs] = [taken(options, a), taken(options, b)];
    return ours.length === 1 && theirs.length === 1 && ours[0] !== theirs[0]
      ? [...ours, ...theirs].flatMap((names) => [...names])
      : [];
  });
}
