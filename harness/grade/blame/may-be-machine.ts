import { lacksOf } from "../../compile/lacks.ts";
import type { Case } from "../../model/assignment.ts";
import { pathsIn } from "../../model/commands.ts";
import type { FileTree } from "../../model/files.ts";
import type { Verdict } from "../../model/report.ts";

/** Whether a machine could have caused this verdict. A wrong answer from the program alone is not such. */
export function mayBeMachine({ needs }: Case, verdict: Verdict, provided: FileTree): boolean {
  const { kind } = verdict;
  if (kind === undefined) return false;
  if (lacksOf(verdict).length > 0) return true;
  // An interactor broke down once the program had ended, which it may do for every program.
  if (kind === "dialogue" && verdict.staffMessage) return true;
  // A runtime that cannot start ends, with a complaint, where the program should ask.
  if (kind === "dialogue" && verdict.stderr) return true;
  if (kind !== "output" && kind !== "dialogue")
    return ["build", "exit", "crash", "time", "memory"].includes(kind);
  return needs.runs.some(({ run, input }) => {
    const isInstructors = (path: string): boolean => provided.has(path) || input.files.has(path);
    return run && (run.kind === "script" || pathsIn(run).some(isInstructors));
  });
}
