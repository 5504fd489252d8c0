import type { Built } from "../../compile/builds.ts";
import type { ComparedRun, Expectation, Input } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import type { Answers } from "../../reference/answers.ts";
import type { CaseContext } from "../check-kind.ts";

/** A task and the student's program, ready to be given inputs. */
export interface Subject {
  task: ComparedRun;
  built: Built;
  context: CaseContext;
}

/** What it takes to judge an execution, which need not have come from a program. */
export interface Criteria {
  task: ComparedRun;
  /** All the cases of one submission share their `builds`. */
  context: { grader: { answers: Answers }; builds?: object };
}

export type Usage = Pick<Execution, "cpuMs" | "wallMs" | "peakMemoryBytes">;

/** How a run went. Without a finding, it passed. */
export interface Outcome extends Usage {
  finding?: Finding;
}

/** How one input went. */
export interface Trial extends Outcome {
  input: Input;
  /** The input's call as source, where only the runner can write it. */
  shownCall?: string;
  /** Which of a repeated case's runs gave the finding, from 0. */
  runNumber?: number;
}

/** The most that any one run used, which is what the limits apply to. */
export function usageOf(trials: readonly Usage[]): Usage {
  const most = (key: keyof Usage): number =>
    Math.round(trials.reduce((peak, trial) => Math.max(peak, trial[key]), 0) * 100) / 100;
  return { cpuMs: most("cpuMs"), wallMs: most("wallMs"), peakMemoryBytes: most("peakMemoryBytes") };
}

/** What the case or the reference expects. Nothing, where a checker must decide without an answer. */
export function expectationFor(
  { task, context }: Subject,
  input: Input,
): Promise<Expectation | undefined> {
  return context.grader.answers.expectedOf(input, task);
}
