import type { Assignment, RunTask } from "../model/assignment.ts";
import { Answers } from "./answers.ts";
import { checkEntries, checkReferenceNames } from "./check-names.ts";
import { openReference } from "./reference/open-reference.ts";

/** Opens the reference for the length of `use`, once the assignment's names are known to be right. */
export async function withAnswers<T>(
  assignment: Assignment,
  use: (answers: Answers) => Promise<T>,
): Promise<T> {
  checkEntries(assignment);
  const oracle = await openReference(assignment);
  try {
    if (oracle) checkReferenceNames(assignment, await oracle.describe());
    return await use(new Answers(oracle, assignment.seed));
  } finally {
    await oracle?.close();
  }
}

/** The task once for each of its inputs, with the answer that it is held to. */
export async function answeredTasks(task: RunTask, answers: Answers): Promise<RunTask[]> {
  const samples = task.generate ? await answers.samplesOf(task, task.generate) : [task];
  return Promise.all(
    samples.map(async ({ input }) => ({
      ...task,
      input,
      generate: undefined,
      expect: task.expect ?? (await answers.expectationFor(input, task)),
    })),
  );
}
