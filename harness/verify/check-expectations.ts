import type { Case } from "../model/assignment.ts";
import type { Finding } from "../model/finding.ts";
import type { Answer } from "../model/reference.ts";
import type { Answers } from "../reference/answers.ts";
import { judgeAnswer } from "./judge-answer.ts";
import { showFinding } from "./show-finding.ts";
import { expectedOf, type SuiteInput } from "./suite-inputs.ts";
import type { SuiteProblem } from "./suite-problem.ts";

export type Answered = SuiteInput & { answer: Answer };

/** The cases that the reference would fail, were it a submission. */
export async function checkExpectations(
  answers: Answers,
  answered: readonly Answered[],
): Promise<SuiteProblem[]> {
  const problems = new Map<Case, SuiteProblem>();
  for (const each of answered) {
    const { of, task, input, answer } = each;
    if (problems.has(of) || (!task.expect && task.compare.mode !== "checker")) continue;
    const demand = { task, input, expected: expectedOf(task, answer) };
    const finding = await judgeAnswer(answers, demand, answer);
    if (finding) problems.set(of, problemOf(each, finding));
  }
  return [...problems.values()];
}

function problemOf({ of, task: { compare }, input }: SuiteInput, finding: Finding): SuiteProblem {
  const what =
    compare.mode === "checker"
      ? `the reference's own answer to "${of.name}" does not pass the checker "${compare.checker}"`
      : `what "${of.name}" expects disagrees with the reference`;
  return {
    place: of.place,
    message: what,
    detail: `Graded as a submission, the reference gets this:\n${showFinding(finding, input)}`,
    hint: "One of the two is wrong. Fix it before students meet it.",
  };
}
