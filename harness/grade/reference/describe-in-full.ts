import { type Assignment, casesOf, type RunTask } from "../../model/assignment.ts";
import type { OracleDescription } from "../../model/oracle.ts";
import type { Answers } from "../answers.ts";
import { wholeTexts } from "../judge/checker.ts";

/**
 * A module may read a file only as it answers or checks, so it is asked everything first. Its files
 * and its digest then cover that file too. What goes wrong here is left for the cases to report.
 */
export async function describeInFull(
  assignment: Assignment,
  answers: Answers,
): Promise<OracleDescription | undefined> {
  if (assignment.reference?.kind === "module") {
    const tasks = casesOf(assignment).flatMap(({ task }) => (task.kind === "run" ? task : []));
    await Promise.allSettled(tasks.map((task) => rehearse(task, answers)));
  }
  return assignment.reference && answers.oracle.describe();
}

async function rehearse(task: RunTask, answers: Answers): Promise<void> {
  const { generate, expect, compare } = task;
  const samples = generate ? await answers.samplesOf(task, generate) : [task];
  await Promise.allSettled(
    samples.map(async ({ input }) => {
      const expectation =
        expect ?? (await answers.expectationFor(input, task).catch(() => undefined));
      if (compare.mode !== "checker") return;
      const expected = expectation && wholeTexts(expectation);
      const { stdout = Buffer.alloc(0), stderr = Buffer.alloc(0) } = expected ?? {};
      const actual = { exit: 0, ...expected, stdout, stderr };
      await answers.oracle.check(compare.checker, { input, expected, actual });
    }),
  );
}
