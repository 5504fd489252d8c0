import type { Assignment } from "../model/assignment.ts";
import { Answers, expectationOf } from "../reference/answers.ts";
import { openReference } from "../reference/open-reference.ts";
import type { ReferenceOptions } from "../reference/reference-options.ts";
import { checkExpectations } from "./check-expectations.ts";
import { checkSilence } from "./check-silence.ts";
import { checkAnswersRepeat, checkGeneratorsRepeat } from "./check-steadiness.ts";
import { checkConstants } from "./constant/check-constants.ts";
import { askWherePossible, suiteInputs } from "./suite-inputs.ts";
import type { SuiteProblem } from "./suite-problem.ts";

export interface CaseChecks {
  problems: SuiteProblem[];
  /** These leave the exit code alone. */
  warnings: SuiteProblem[];
  /** How many inputs the reference answered. */
  answered: number;
}

/** The checks that run no sample. They pass the cache by, as it would hide a changing answer. */
export async function checkCases(
  assignment: Assignment,
  options: ReferenceOptions = {},
): Promise<CaseChecks> {
  const [first, second] = await Promise.all(
    [1, 2].map(() => openReference(assignment, { ...options, cache: false })),
  );
  try {
    const answers = new Answers(first, assignment.seed);
    const inputs = await suiteInputs(assignment, answers);
    const answered = await askWherePossible(first ? inputs : [], async (each) => ({
      ...each,
      answer: await answers.reference.answer(each.input, each.task),
    }));
    const answerTo = new Map(answered.map(({ input, answer }) => [input, answer]));
    const demands = inputs.map((each) => {
      const answer = answerTo.get(each.input);
      return {
        ...each,
        answer,
        expected: each.task.expect ?? (answer && expectationOf(answer, each.task)),
      };
    });
    const problems = [
      ...(await checkExpectations(answers, answered)),
      ...(second ? await checkAnswersRepeat(second, answered) : []),
      ...(first && second ? await checkGeneratorsRepeat(assignment, first, second) : []),
    ];
    const silence = await checkSilence(assignment, answers, demands);
    const warnings = silence.length > 0 ? [] : await checkConstants(assignment, answers, demands);
    return { problems: [...problems, ...silence], warnings, answered: answered.length };
  } finally {
    await Promise.all([first?.close(), second?.close()]);
  }
}
