import type { Assignment, ComparedRun } from "../model/assignment.ts";
import { Answers } from "./answers.ts";
import { checkReferenceNames } from "./check-names.ts";
import { openReference } from "./open-reference.ts";

/** Opens the reference for the length of `use`, once the assignment's names are known to be right. */
export async function withAnswers<T>(
  assignment: Assignment,
  use: (answers: Answers) => Promise<T>,
): Promise<T> {
  const reference = await openReference(assignment);
  try {
    if (reference) checkReferenceNames(assignment, await reference.describe());
    return await use(new Answers(reference, assignment.seed));
  } finally {
    await reference?.close();
  }
}

/** The task once for each of its inputs, with the answer that it is held to. */
export async function answeredTasks<Task extends ComparedRun>(
  task: Task,
  answers: Answers,
): Promise<Task[]> {
  const samples = task.generate ? await answers.samplesOf(task, task.generate) : [task];
  return Promise.all(
    samples.map(async ({ input }) => ({
      ...task,
      input,
      generate: undefined,
      expect: await answers.expectedOf(input, task),
    })),
  );
}
