import type { Case } from "../model/assignment.ts";
import type { Finding } from "../model/finding.ts";
import type { Answer } from "../model/reference.ts";
import type { Answers } from "../reference/answers.ts";
import { judgeAnswer } from "./judge-answer.ts";
import { showFinding } from "./show-finding.ts";
import type { SuiteFault } from "./suite-fault.ts";
import { expectedOf, type SuiteInput } from "./suite-inputs.ts";

export type Answered = SuiteInput & { answer: Answer };

/** The cases that the reference would fail, were it a submission. */
export async function checkExpectations(
  answers: Answers,
  answered: readonly Answered[],
): Promise<SuiteFault[]> {
  const faults = new Map<Case, SuiteFault>();
  for (const each of answered) {
    const { of, task, input, answer } = each;
    if (faults.has(of) || (!task.expect && task.compare.mode !== "checker")) continue;
    const demand = { task, input, expected: expectedOf(task, answer) };
    const finding = await judgeAnswer(answers, demand, answer);
    if (finding) faults.set(of, faultOf(each, finding));
  }
  return [...faults.values()];
}

function faultOf({ of, task: { compare }, input }: SuiteInput, finding: Finding): SuiteFault {
  const what =
    compare.mode === "checker"
      ? `the reference's own answer to "${of.name}" does not pass the checker "${compare.checker}"`
      : `what "${of.name}" expects disagrees with the reference`;
  return {
    place: of.place,
    message: what,
    detail: `Graded as a submission, the reference gets this:\n${showFinding(finding, input)}`,
    hint: "One of the two is wrong. Mend it before students meet it.",
  };
}
