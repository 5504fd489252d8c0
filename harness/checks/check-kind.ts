import type { CaseReader } from "../assignment/case-reader.ts";
import type { WriteContext, WrittenTask } from "../assignment/write/case-keys.ts";
import type { Builds } from "../compile/builds.ts";
import type { Toolbox } from "../compile/toolbox.ts";
import type { Assignment, Case, Group, Task } from "../model/assignment.ts";
import type { Sandbox } from "../model/execution.ts";
import type { FileTree } from "../model/files.ts";
import type { Verdict } from "../model/report.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import type { Answers } from "../reference/answers.ts";

/** All that one kind of check must say. Nothing is optional, so that nothing gets a silent default. */
export interface CheckKind<Written = object, Resolved extends Task = Task>
  extends CaseReader<Written, Resolved> {
  /** A student's mistake is a verdict. Whatever it throws is a grader error. */
  judge(task: Resolved, context: CaseContext): Promise<Verdict>;
  /** Loaded on demand, as only `export student` needs it. */
  exporter(): Promise<Exporter<Resolved>>;
  /** For `verify`: what the case allows, and its author may not have meant. */
  warnings(task: Resolved, cases: readonly Case[]): { message: string; hint: string }[];
  /** For `verify`: whether code that does no real work can pass, where no run is `compared`. */
  passesTrivialCode: boolean;
  /** Whether the student's code can read what even full feedback hides. Such cases run last. */
  runsBesideSecrets: boolean;
  /** For `verify`: the folder that the case itself names as right. No `files`: it is no whole submission. */
  ownSolution(task: Resolved): { name: string; files?: FileTree } | undefined;
}

export interface Exporter<Resolved extends Task = Task> {
  /**
   * The tasks that stand for this one where there is no reference: one for each of its inputs. Or
   * why students do not get it, in words that follow "2 cases".
   */
  forStudents(task: Resolved, context: ExportContext): Promise<Resolved[] | { withheld: string }>;
  /** The keys from which `resolve` makes this task again. */
  write(task: Resolved, context: WriteContext): WrittenTask;
}

export interface ExportContext {
  answers: Answers;
  groups: readonly Group[];
  /** Opened on demand, as most exports run no program. */
  grader(): Promise<CheckGrader>;
  /** Whether students get that other case. */
  isHandedOut(other: Case): Promise<boolean>;
}

/** What is the same for every submission. */
export interface CheckGrader {
  assignment: Assignment;
  sandbox: Sandbox;
  toolbox: Toolbox;
  answers: Answers;
  /** The reference if it is a program, or else the first sample that is to fail nothing. */
  rightSolution(): Promise<RightWork | undefined>;
}

export interface RightWork {
  /** Its path, from the assignment's folder. */
  name: string;
  prepared: PreparedFiles;
}

/** What judging one case has to hand. */
export interface CaseContext {
  grader: CheckGrader;
  builds: Builds;
  /** Whether anyone reads the failure. If not, nothing is run just to explain it. */
  explain: boolean;
  /** What one submission's cases may still spend, between them, on explaining their failures. */
  budget: { shrinkingMsLeft: number; crashesLeft: number; rerunsLeft: number };
}
