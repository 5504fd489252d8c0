import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import { readSample } from "../grade/blame/right-solution.ts";
import { gatesOf } from "../grade/gates.ts";
import { judgeSubmission } from "../grade/grade-submission.ts";
import type { Grader } from "../grade/open-grader.ts";
import type { Assignment, Case, Solution } from "../model/assignment.ts";
import type { Verdict } from "../model/report.ts";
import { mapAtOnce } from "../support/concurrency.ts";
import { formatPlace, GraderError, UsageError } from "../support/errors.ts";
import { firstFew, firstLine, listOf } from "../support/text.ts";
import type { OnStage, SuiteProblem } from "./suite-problem.ts";

/** What `fails` can name: a group, or in a flat suite, a case. */
export interface Part {
  name: string;
  bonus: boolean;
  cases: Case[];
}

export interface SampleOutcome {
  /** Its path, from the assignment's folder. */
  name: string;
  solution: Solution;
  /** By part: the first case that did not pass. */
  failures: Map<string, { of: Case; verdict: Verdict }>;
  /** The parts behind a gate that failed. `fails` may list them, and need not. */
  notRun: Set<string>;
}

export function partsOf({ flat, groups }: Assignment): Part[] {
  if (!flat) {
    // A bonus must pass too, where a group that is no bonus requires it.
    const needed = new Set(
      groups.flatMap((group) => (group.bonus ? [] : gatesOf(group, { groups }))),
    );
    return groups
      .filter(({ rubric }) => !rubric)
      .map((group) => (needed.has(group) ? { ...group, bonus: false } : group));
  }
  return groups.flatMap(({ cases }) => cases.map((each) => ({ ...each, cases: [each] })));
}

export function requireSamples({ solutions }: Assignment): void {
  for (const { path, over, place } of solutions) {
    const missing = [path, over].find((each) => each !== undefined && !existsSync(each));
    if (missing === undefined) continue;
    const hint = "A sample's path is relative to this file.";
    throw new UsageError(`there is no sample at ${missing}`, { place, hint });
  }
}

export async function gradeSamples(grader: Grader, onStage: OnStage): Promise<SampleOutcome[]> {
  const { solutions } = grader.assignment;
  if (solutions.length === 0) return [];
  const advance = await onStage("Grading the samples", solutions.length);
  // One more than the jobs, so that a sample that waits for its build leaves no core idle.
  return mapAtOnce(solutions, grader.sandbox.jobs + 1, (solution) =>
    gradeSample(grader, solution).finally(advance),
  );
}

export function problemsOfSample({
  name,
  solution,
  failures,
  notRun,
}: SampleOutcome): SuiteProblem[] {
  const { place, fails } = solution;
  const quoted = (names: string[]): string => listOf(names.map((each) => `"${each}"`));
  const passed = fails.filter((part) => !failures.has(part) && !notRun.has(part));
  const failed = [...failures].filter(([part]) => !fails.includes(part));
  const problems: SuiteProblem[] = [];
  if (passed.length > 0) {
    const hint = "Add a case that catches it, or correct `fails`.";
    problems.push({
      place,
      message: `${name} passes ${quoted(passed)}, which it should fail`,
      hint,
    });
  }
  if (failed.length > 0) {
    const lines = failed.map(
      ([, { of, verdict }]) => `"${of.name}" on line ${of.place.line}: ${summaryOf(verdict)}`,
    );
    const lacksFile = failed.some(([, { verdict }]) => verdict.kind === "missing-file");
    problems.push({
      place,
      message: `${name} fails ${quoted(failed.map(([part]) => part))}, which it should pass`,
      detail: lines.join("\n"),
      hint:
        lacksFile && !solution.over
          ? "To take the files that it lacks from another sample, add `over: THAT/SAMPLE`."
          : "If it is meant to, add that to `fails`. `casegrade test` on the sample shows the whole failure.",
    });
  }
  return problems;
}

/** A failure's first line, and the parts that failed. */
export function summaryOf({ message, parts = [] }: Verdict): string {
  const failed = parts.filter(({ status }) => status === "failed").map(({ name }) => name);
  if (failed.length === 0 || parts.length === 1) return firstLine(message);
  return `${firstLine(message)}\n  Failed: ${listOf(firstFew(failed, 10, (rest) => `${rest} more`))}`;
}

async function gradeSample(grader: Grader, solution: Solution): Promise<SampleOutcome> {
  const { assignment } = grader;
  const name = relative(dirname(assignment.file), solution.path) || ".";
  const parts = partsOf(assignment).filter((part) => counts(part, solution));
  const { verdicts } = await judgeSubmission(
    grader,
    await readSample(grader, solution),
    parts.flatMap(({ cases }) => cases),
    { explain: false, askRightSolution: false, stopGroupAtFailure: !assignment.flat },
  );
  for (const [of, { status, message, hint }] of verdicts) {
    if (status !== "error") continue;
    const where = `${formatPlace(solution.place)}: ${name} could not be graded on "${of.name}"`;
    throw new GraderError(`${where}: ${message}`, { hint });
  }
  const failures: SampleOutcome["failures"] = new Map();
  const notRun = new Set<string>();
  for (const part of parts) {
    const of = part.cases.find((each) => verdicts.get(each)?.status !== "passed");
    const verdict = of && verdicts.get(of);
    if (verdict?.kind === "requires") notRun.add(part.name);
    else if (of && verdict) failures.set(part.name, { of, verdict });
  }
  return { name, solution, failures, notRun };
}

/** A bonus counts only where it is listed, so elsewhere it is not even run. */
export function counts({ name, bonus }: Part, { fails }: Solution): boolean {
  return !bonus || fails.includes(name);
}
