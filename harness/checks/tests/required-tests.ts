import { UsageError } from "../../support/errors.ts";
import type { CheckGrader } from "../check-kind.ts";
import { describeOutcome, wholeAccount } from "./describe.ts";
import { requireFramework, withTests } from "./open-suite.ts";
import { listedTests, rightRun, rightSolutionFails, selected } from "./right-tests.ts";
import type { TestsTask } from "./task.ts";

/** The tests that must pass: those that are written, or those that the right solution runs now. */
export async function requiredTests(task: TestsTask, grader: CheckGrader): Promise<string[]> {
  if (task.names) return selected(task, task.names);
  const right = await grader.rightSolution();
  if (!right) {
    throw new UsageError("the right solution, which says what tests there are, is not here", {
      place: task.place,
      hint: "Copy it along with the assignment, or list the tests under `names`.",
    });
  }
  const run = await rightRun(task, grader, right);
  const { outcomes } = run;
  // A group that failed may hold any number of tests.
  const broken = outcomes.find(({ isGroup, status }) => isGroup && status === "failed");
  const names = listedTests(task, right, run);
  if (!broken && names.length > 0) return selected(task, names);
  await requireFramework(task, grader.toolbox);
  if (broken) {
    const account = describeOutcome(broken, withTests(right.prepared, task));
    throw rightSolutionFails(
      right,
      `cannot run ${broken.name || "the tests"}: ${wholeAccount(account)}`,
    );
  }
  const isSkipped = outcomes.some(({ status }) => status === "skipped");
  throw new UsageError(
    isSkipped ? "every test here is skipped" : `${task.framework} finds no test here`,
    {
      place: task.place,
      hint: isSkipped
        ? "Add `runDisabled: true`, or install what the tests need."
        : "Check the `framework`, and the names of the tests.",
    },
  );
}
