import type { Command } from "../../model/assignment.ts";
import type { FileTree } from "../../model/files.ts";
import type { Limits } from "../../model/limits.ts";

export interface LintTask {
  kind: "lint";
  run: Command;
  each: number;
  /** Names, folders and globs, where the instructor lists them. */
  checked?: string[];
  /** Absent where the instructor has not chosen. */
  forbidSilencing?: boolean;
  limits: Limits;
  env: Record<string, string>;
  /** The case's own `files`, which count as provided. */
  given: FileTree;
}

/** One thing that a linter complains of. */
export interface LintFinding {
  file: string;
  /** Absent where it is about the whole file. */
  line?: number;
  column?: number;
  text: string;
}
