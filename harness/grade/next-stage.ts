import { kindOf } from "../checks/kinds.ts";
import type { Assignment, Case, Feedback } from "../model/assignment.ts";
import { feedbackLevels } from "../model/execution.ts";
import { casesBehind, withGateCases } from "./gates.ts";

export interface Stage {
  level: Feedback;
  cases: Case[];
}

/**
 * The cases to run next, all at once. A run can signal to another, if only by a lock on a system
 * file. So a stage has one feedback level, and only a gate runs before cases that show more than it.
 * For the same reason, visible cases that run beside secrets wait for the other visible ones.
 */
export function nextStage(waiting: readonly Case[], assignment: Assignment): Stage {
  const wanted = new Set(withGateCases(mostVisible(waiting).cases, assignment));
  const behind = casesBehind(waiting, assignment);
  return mostVisible(waiting.filter((each) => wanted.has(each) && !behind.has(each)));
}

function mostVisible(cases: readonly Case[]): Stage {
  const level = feedbackLevels.find((some) => cases.some(({ feedback }) => feedback === some));
  if (!level) throw new TypeError("No case can run: the groups require each other.");
  const ofLevel = cases.filter(({ feedback }) => feedback === level);
  const open = ofLevel.filter(({ task }) => level !== "full" || !kindOf(task).runsBesideSecrets);
  return { level, cases: open.length > 0 ? open : ofLevel };
}
