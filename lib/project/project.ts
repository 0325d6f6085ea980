import type { Evidence } from "@/lib/contract";
import { lineNumberAt } from "@/lib/text/lines";
import { quoteAround } from "@/lib/text/quote";

export type ProjectFile = { path: string; text: string };

/** A file that a commit moved, or deleted if `to` is null. */
export type Move = { from: string; to: string | null; commit: string; time: string; subject: string };

/** A read-only view of the code that a store's notes speak of. Paths are relative to it. */
export type Project = {
  paths: string[];
  has: (path: string) => boolean;
  /** Null for a file that is missing, large or not text. */
  read: (path: string) => string | null;
  /** On the main branch, oldest first. */
  moves: () => Move[];
  /** Whether the checked-out branch has its own version of this file, which proves nothing about the project. */
  isUnsettled: (path: string) => boolean;
};

/** Something that a project file states, and where. */
export type Sourced = { file: ProjectFile; offset: number };

const NOT_THE_PROJECTS_OWN = /(?:^|\/)(?:node_modules|vendor|third_party|fixtures?|testdata|examples?|dist)\//;
const INSTRUCTION_FILE = /^(?:\.claude\/)?CLAUDE(?:\.local)?\.md$|^\.claude\/rules\/.+\.md$/;

export function filesMatching(project: Project, pattern: RegExp, most: number = 200): ProjectFile[] {
  return project.paths
    .filter((path) => pattern.test(path) && !NOT_THE_PROJECTS_OWN.test(path))
    .slice(0, most)
    .flatMap((path) => {
      const text = project.read(path);
      return text === null ? [] : [{ path, text }];
    });
}

export function isInstructionFile(path: string): boolean {
  return INSTRUCTION_FILE.test(path) && !path.split("/").includes("..");
}

export function instructionFiles(project: Project | null): ProjectFile[] {
  return project ? filesMatching(project, INSTRUCTION_FILE) : [];
}

export function fileEvidence({ file, offset }: Sourced): Evidence {
  const start = offset + Math.max(0, file.text.slice(offset, offset + 200).search(/\S/));
  return {
    source: "file",
    path: file.path,
    line: lineNumberAt(file.text, start),
    quote: quoteAround(file.text, { start, end: start + 1 }),
  };
}
