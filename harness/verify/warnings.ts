// What a suite allows, and its author may not have meant. None of it is a problem.

import { studentIncludes } from "../checks/c/driver-includes.ts";
import { kindOf } from "../checks/kinds.ts";
import { gatesOf } from "../grade/gates.ts";
import { type Assignment, casesOf, type Group, presetsOf } from "../model/assignment.ts";
import { startingPoints } from "../model/marks.ts";
import { sumOfPoints } from "../model/points.ts";
import { count } from "../support/text.ts";
import type { SuiteProblem } from "./suite-problem.ts";

export function suiteWarnings(assignment: Assignment): SuiteProblem[] {
  const cases = casesOf(assignment);
  const warnings = [
    ...presetsOf(cases).flatMap((program) => studentIncludes(program, assignment.provided)),
    ...assignment.groups.flatMap((group) => gateWarnings(group, assignment)),
    ...assignment.groups.flatMap(rubricWarnings),
    ...cases.flatMap(({ task, place }) =>
      kindOf(task)
        .warnings(task, cases)
        .map((warning) => ({ ...warning, place })),
    ),
  ];
  return [...new Map(warnings.toReversed().map((each) => [each.message, each])).values()].reverse();
}

function rubricWarnings({ name, place, points = 0, rubric }: Group): SuiteProblem[] {
  if (!rubric) return [];
  const gains = sumOfPoints(rubric.map((item) => Math.max(0, item.points)));
  const start = startingPoints(rubric, points);
  if (start + gains < points) {
    const message = `the items of "${name}" give at most ${gains} of its ${count(points, "point")}`;
    const hint =
      "Marking starts at 0 when the items only give points. Write a deduction with a minus.";
    return [{ place, message, hint }];
  }
  if (start === 0 || gains === 0) return [];
  const message = `"${name}" has items that give points and items that take them, so marking starts at ${points}`;
  const hint =
    "A positive item then only makes up for a deduction. For extra points, use a `bonus` group.";
  return [{ place, message, hint }];
}

function gateWarnings(group: Group, assignment: Assignment): SuiteProblem[] {
  const { name, place } = group;
  const isSeen = group.cases.some(({ feedback }) => feedback !== "none");
  const gates = gatesOf(group, assignment);
  const hidden = gates.filter(
    ({ cases }) => isSeen && cases.some(({ feedback }) => feedback === "none"),
  );
  const bonuses = gates.filter(({ bonus }) => bonus && !group.bonus);
  return [
    ...hidden.map((gate) => ({
      place,
      message: `students see whether "${name}" runs, and so learn whether the hidden cases of "${gate.name}" pass`,
      hint: `Give "${name}" \`feedback: none\` too, or require a group that students see.`,
    })),
    ...bonuses.map((gate) => ({
      place,
      message: `"${name}" requires the bonus "${gate.name}", so full marks need that bonus`,
      hint: `If that is not meant, make "${name}" a bonus too, or change its \`requires\`.`,
    })),
  ];
}
