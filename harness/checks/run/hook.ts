import type { Input } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import type { Outcome, Subject } from "./subject.ts";

/** How checks that watch a program from the inside take part in judging its runs. */
export interface RunHook {
  /** Judges one input, by as many runs as the checks need. */
  judge(subject: Subject, runOnce: (watch: Watch) => Promise<Outcome>): Promise<Outcome>;
  /** The crash with its cause and place, where the checks can find them. */
  explainCrash(subject: Subject, input: Input, crash: Finding): Promise<Finding>;
}

/** What happens before and after one run. */
export interface Watch {
  /** `prefix` stands before the command. `logs` are files that are no part of the program's output. */
  before: { prefix: string[]; env: Record<string, string>; logs: string[] };
  /** What is wrong with the run. `judgeOutput` says what is wrong with it as seen from outside. */
  after(
    execution: Execution,
    judgeOutput: () => Promise<Finding | undefined>,
  ): Promise<Finding | undefined>;
}
