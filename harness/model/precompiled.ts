import type { Execution } from "./execution.ts";
import type { FileTree } from "./files.ts";

/** A file that makes a compiler quicker, such as a precompiled header. It is made once on a machine. */
export interface Precompiled {
  recipe: Recipe;
  /** Is set to the folder that holds the file. The tool must also work if that has gone. */
  variable: string;
  /** Whether a step that ended like this would end the same without the file. If not, it is repeated. */
  isFinal(step: Execution): boolean;
}

/** Every program can read what this makes, so it holds nothing of a student's and nothing secret. */
export interface Recipe {
  files: FileTree;
  command: string[];
  /** The path of the file that the command makes. */
  output: string;
}
