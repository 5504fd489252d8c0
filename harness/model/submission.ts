import type { FileTree } from "./files.ts";

/** One student's work, without junk or a wrapping folder. */
export interface Submission {
  files: FileTree;
  /** What was left out and could matter, such as a link. */
  notices: string[];
}
