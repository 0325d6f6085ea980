import picomatch from "picomatch";

/** A glob becomes a backtracking pattern, whose time multiplies with each wildcard. */
const MOST = { wildcards: 5, inOneName: 3 };

function plain(glob: string): string {
  return glob
    .normalize("NFC")
    .replaceAll("\\", "/")
    .replace(/^\.?\/+|\/+$/g, "");
}

function wildcardsIn(glob: string): number {
  return glob.match(/\*+|\{/g)?.length ?? 0;
}

/** Why a glob cannot be used, if it cannot. */
export function faultOfGlob(glob: string): string | undefined {
  const names = plain(glob).split("/");
  if (/^(?:~[\\/]|[A-Za-z]:[\\/])/.test(glob) || names.includes("..") || names[0] === "")
    return `${glob} is not inside the store: give a path such as notes/me.md`;
  if (glob.startsWith("!")) return `${glob} starts with !, and exceptions are not supported`;
  if (wildcardsIn(glob) > MOST.wildcards || names.some((name) => wildcardsIn(name) > MOST.inOneName))
    return `${glob} has too many wildcards: use ${MOST.wildcards} at most, and ${MOST.inOneName} in one name`;
  return undefined;
}

/** Matches whatever the case. A folder stands for all below it. */
export function matcherOf(globs: string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  // picomatch would read these as a regular expression's, and names do hold them.
  const literal = globs.map((glob) => plain(glob).replace(/[()|+^$!"[\]]/g, "\\$&"));
  const matches = picomatch(literal, { nocase: true, dot: true, noextglob: true, nonegate: true, windows: false });
  return (path) => {
    const names = path.normalize("NFC").split("/");
    return names.some((_, at) => matches(names.slice(0, at + 1).join("/")));
  };
}

/** As in .gitignore, a glob with no "/" before its end matches at any depth. */
export function atAnyDepth(glob: string): string {
  return /[\\/][^\\/]/.test(glob) ? glob : `**/${glob}`;
}
