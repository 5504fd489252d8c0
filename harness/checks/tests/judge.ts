import { casesOf } from "../../model/assignment.ts";
import type { Verdict } from "../../model/report.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { GraderError, UsageError } from "../../support/errors.ts";
import type { CaseContext, RightWork } from "../check-kind.ts";
import { describeOutcome, wholeAccount } from "./describe.ts";
import type { Suite } from "./framework.ts";
import { openSuite, requireFramework, withTests } from "./open-suite.ts";
import { requiredTests } from "./required-tests.ts";
import { recalledTests, rightRun, rightSolutionFails, selected } from "./right-tests.ts";
import { runSuite } from "./run-suite.ts";
import type { TestsTask } from "./task.ts";
import { unbuiltVerdict, verdictOf } from "./verdict.ts";

export async function judgeTests(task: TestsTask, context: CaseContext): Promise<Verdict> {
  const right = await context.grader.rightSolution();
  const recalled = !task.names && right && recalledTests(task, right);
  try {
    if (recalled) return await judgeAgainst(selected(task, recalled), task, context, right);
  } catch (error) {
    // A new version of the framework may have other names.
    if (!(error instanceof GraderError || error instanceof UsageError)) throw error;
  }
  return judgeAgainst(await requiredTests(task, context.grader), task, context, right);
}

async function judgeAgainst(
  names: string[],
  task: TestsTask,
  context: CaseContext,
  right: RightWork | undefined,
): Promise<Verdict> {
  const { prepared, toolbox } = context.builds;
  const suite = await openSuite(task, prepared, right?.prepared, toolbox);
  const verdict =
    suite.status === "built"
      ? await judgeRun(names, task, suite, prepared)
      : unbuiltVerdict(names, suite);
  const failed = names.filter((_, at) => verdict.parts?.[at]?.status !== "passed");
  if (failed.length === 0) return verdict;
  // No solution has to attempt a bonus.
  const isBonus = casesOf(context.grader.assignment).some(
    (each) => each.task === task && each.bonus,
  );
  if (right && !isBonus) await requirePassable(failed, names, task, context, right);
  else if (failed.length === names.length) await requireFramework(task, toolbox);
  return verdict;
}

async function judgeRun(
  names: string[],
  task: TestsTask,
  suite: Suite,
  prepared: PreparedFiles,
): Promise<Verdict> {
  const run = await runSuite(suite, task.run.limits, names);
  const hasAnyPassed = names.some((name) => run.outcomeOf(name)?.status === "passed");
  const unbuilt = hasAnyPassed ? undefined : await suite.whyNonePassed?.();
  return unbuilt
    ? unbuiltVerdict(names, unbuilt)
    : verdictOf(names, run, suite, withTests(prepared, task));
}

/** A test that fails with the right solution too says nothing about the student's. */
async function requirePassable(
  failed: string[],
  names: string[],
  task: TestsTask,
  { grader }: CaseContext,
  right: RightWork,
): Promise<void> {
  const { outcomeOf } = await rightRun(task, grader, right, names);
  const name = failed.find((each) => outcomeOf(each)?.status !== "passed");
  if (name === undefined) return;
  await requireFramework(task, grader.toolbox);
  const outcome = outcomeOf(name);
  if (outcome) {
    const account = describeOutcome(outcome, withTests(right.prepared, task));
    throw rightSolutionFails(right, `fails ${name} too: ${wholeAccount(account)}`);
  }
  throw new GraderError(`The right solution ${right.name} does not report the test ${name}.`, {
    hint: task.names
      ? "Check its spelling under `names`."
      : "A test must have the same name on every run. Give fixed ids to parameters that vary.",
  });
}
