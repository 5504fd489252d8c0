import type { Place } from "../support/errors.ts";
import type { FileTree } from "./files.ts";

/** A checker or an interactor in any language. It is started as a Kattis output validator is. */
export interface CheckerProgram {
  /** Its file or folder, as the YAML writes it. */
  path: string;
  files: FileTree;
  /** They follow the three paths. */
  args: string[];
  /** The score in `score.txt` that earns all of a case's points. With 0, no score counts. */
  maxScore?: number;
  place: Place;
}

/** The contents of the two files that it is given. */
export interface CheckerQuestion {
  input: Buffer;
  answer: Buffer;
}

/** What it may write to its feedback folder. The files of its execution have these names. */
export const feedbackFiles = {
  forStudent: "teammessage.txt",
  forStaff: "judgemessage.txt",
  ownError: "judgeerror.txt",
  score: "score.txt",
  share: "score_multiplier.txt",
  nextPass: "nextpass.in",
} as const;

/** With one of these, the program's own scripts build and start it. */
export function hasOwnScripts(files: FileTree): boolean {
  return files.has("build") || files.has("run");
}
