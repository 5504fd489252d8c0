import type { Source } from "../../../languages/syntax/tree.ts";
import type { Checked } from "../checking.ts";
import type { RulesTask } from "../resolve.ts";

export interface TreeRequest {
  task: RulesTask;
  /** The files that the task names. */
  paths: string[];
  /** Those, and the student's other files that they may use. */
  files: ReadonlyMap<string, { bytes: Uint8Array } | Source>;
}

export interface TreeResult extends Checked {
  /** The files that the rules were applied to. */
  read: string[];
}
