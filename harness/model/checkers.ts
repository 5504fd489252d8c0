// Which checkers an assignment's cases use.
import {
  type CheckerComparison,
  type Comparison,
  comparedRunsOf,
  type Needing,
} from "./assignment.ts";
import type { CheckerProgram } from "./checker-program.ts";

export function hasCheckerFile(
  compare: Comparison,
): compare is CheckerComparison & { hasOwnFile: true } {
  return compare.mode === "checker" && compare.hasOwnFile;
}

/** The checkers with a file of their own that these cases use, each once, as the cases write them. */
export function checkerFilesOf(cases: Needing): string[] {
  const comparisons = comparedRunsOf(cases).map(({ compare }) => compare);
  return [...new Set(comparisons.filter(hasCheckerFile).map(({ checker }) => checker))];
}

/** Whether this comparison is made by a function of the reference module. */
export function isByReference(
  compare: Comparison,
): compare is CheckerComparison & { hasOwnFile: false; program: undefined } {
  return compare.mode === "checker" && !compare.hasOwnFile && !compare.program;
}

/** The checkers and interactors of these cases that are programs. */
export function checkerProgramsOf(cases: Needing): CheckerProgram[] {
  return comparedRunsOf(cases).flatMap(
    ({ compare, interactor }) =>
      interactor?.outside?.program ?? ((compare.mode === "checker" && compare.program) || []),
  );
}
