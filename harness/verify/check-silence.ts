import { type Assignment, casesOf, comparedRunsOf } from "../model/assignment.ts";
import type { Answers } from "../reference/answers.ts";
import { partsOf } from "./check-samples.ts";
import { type Demand, judgeAnswer, noOutput, noResult } from "./judge-answer.ts";
import type { SuiteInput } from "./suite-inputs.ts";
import type { SuiteProblem } from "./suite-problem.ts";

/** Finds the suite that a program passes by printing nothing, and a function by returning nothing. */
export async function checkSilence(
  assignment: Assignment,
  answers: Answers,
  demands: readonly (SuiteInput & Demand)[],
): Promise<SuiteProblem[]> {
  const cases = casesOf(assignment);
  const isAllBonus = cases.every(({ bonus }) => bonus);
  const needed = new Set(partsOf(assignment).flatMap((part) => (part.bonus ? [] : part.cases)));
  const required = demands.filter(({ of }) => isAllBonus || needed.has(of));
  // Code that does nothing never meets the fault, and fails for that.
  // Nor can we know what an interactor makes of it.
  const hasOwnJudge = comparedRunsOf(cases.filter(({ bonus }) => !bonus)).some(
    ({ c, interactor }) => c.fault || interactor,
  );
  const [first] = required;
  if (!first || hasOwnJudge) return [];
  for (const demand of required) {
    if (await judgeAnswer(answers, demand, demand.input.call ? noResult : noOutput)) return [];
  }
  const subject = first.input.call ? "code that returns nothing" : "a program that prints nothing";
  return [
    {
      place: first.of.place,
      message: `${subject} would pass this case, and the whole suite`,
      hint: "Add a case that expects an answer.",
    },
  ];
}
