import { type Assignment, casesOf } from "../../model/assignment.ts";
import type { Answer } from "../../model/reference.ts";
import type { Report } from "../../model/report.ts";
import type { Answers } from "../../reference/answers.ts";
import { candidatesOf, type Questions } from "./candidates.ts";
import { ConstantGrader, type Constants } from "./constant-grader.ts";

export interface GradedConstants {
  constants: Constants;
  report: Report;
}

// How many cases are graded in all. So a small suite is searched well, and a large one quickly.
const caseBudget = 40_000;
const [fewestCandidates, mostCandidates] = [4, 40];

/** The constant answers that earn the most, of those that are tried. */
export async function bestConstants(
  assignment: Assignment,
  answers: Answers,
  questions: Questions,
): Promise<GradedConstants> {
  let gradingsLeft = Math.floor(caseBudget / casesOf(assignment).length);
  const most = Math.max(fewestCandidates, Math.min(mostCandidates, gradingsLeft));
  const candidates = [...candidatesOf(assignment, questions, most)];
  const grader = new ConstantGrader(assignment, answers, questions);
  const everywhere = (pick: (options: Answer[]) => Answer | undefined): Constants =>
    new Map(
      candidates.flatMap(([name, options]) => {
        const answer = pick(options) ?? options[0];
        return answer ? [[name, answer]] : [];
      }),
    );
  const silent = everywhere(() => undefined);
  let best = { constants: silent, report: await grader.grade(silent) };
  const consider = async (constants: Constants): Promise<void> => {
    if ([...constants].every(([name, answer]) => best.constants.get(name) === answer)) return;
    const report = await grader.grade(constants);
    gradingsLeft--;
    if ((report.score ?? 0) > (best.report.score ?? 0)) best = { constants, report };
  };
  // All at once first, as a gate or an all-or-nothing group may need several functions to change.
  const raises = ({ result }: Answer): boolean => result?.kind === "raises";
  if (candidates.some(([, options]) => options.some(raises))) {
    await consider(everywhere((options) => options.find(raises)));
    await consider(everywhere((options) => options.slice(1).find((each) => !raises(each))));
  }
  for (let rank = 1; rank <= fewestCandidates; rank++)
    await consider(everywhere((options) => options[rank] ?? options[1]));
  for (const [name, options] of candidates) {
    for (const answer of options) {
      if (gradingsLeft > 0) await consider(new Map(best.constants).set(name, answer));
    }
  }
  return best;
}
