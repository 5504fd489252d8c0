import type { Finding, SourceLine } from "../../model/finding.ts";
import type { Tools } from "../../model/language.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import type { RulesTask } from "./resolve.ts";
import type { Violation } from "./violation.ts";

export interface Checking {
  task: RulesTask;
  /** What the task's `file` names in this submission. */
  paths: string[];
  prepared: PreparedFiles;
  tools: Tools;
}

export interface Checked {
  violations: Violation[];
  /** Why the code cannot be checked, and so keeps no rule. */
  unchecked?: Finding;
  /** Sound code that the grammar cannot read, and on which the verdict may depend. */
  doubt?: SourceLine;
}
