import { type Assignment, type ComparedRun, casesOf, comparedRunsOf } from "../model/assignment.ts";
import { hasCheckerFile } from "../model/checkers.ts";
import type { ReferenceDescription } from "../model/reference.ts";
import { type Answers, wholeTexts, writtenExpectation } from "./answers.ts";

/**
 * A module may read a file only as it answers or checks, so it is asked everything first. Its files
 * and its digest then cover that file too. What goes wrong here is left for the cases to report.
 */
export async function describeInFull(
  assignment: Assignment,
  answers: Answers,
): Promise<ReferenceDescription | undefined> {
  const { reference, checkerFiles } = assignment;
  const tasks = comparedRunsOf(casesOf(assignment)).filter(
    ({ compare }) => reference?.kind === "module" || hasCheckerFile(compare),
  );
  await Promise.allSettled(tasks.map((task) => askOnce(task, answers)));
  return reference || checkerFiles.size > 0 ? answers.reference.describe() : undefined;
}

/** Has the task's inputs answered, and its checker judge those answers. */
export async function askOnce(task: ComparedRun, answers: Answers): Promise<void> {
  const { generate, compare, interactor } = task;
  const samples = generate ? await answers.samplesOf(task, generate) : [task];
  await Promise.allSettled(
    samples.map(async ({ input }) => {
      // No program is at hand, so it gets one that ends without a word.
      if (interactor && !interactor.outside)
        await (await answers.interact(interactor.name, input)).next(Buffer.alloc(0), true);
      const expectation =
        writtenExpectation(input, task) ??
        (await answers.expectationFor(input, task).catch(() => undefined));
      if (compare.mode !== "checker" || compare.program) return;
      const expected = expectation && wholeTexts(expectation);
      const { stdout = Buffer.alloc(0), stderr = Buffer.alloc(0) } = expected ?? {};
      const actual = { exit: 0, ...expected, stdout, stderr };
      await answers.reference.check(compare.checker, { input, expected, actual });
    }),
  );
}
