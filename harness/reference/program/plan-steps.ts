import { languageOf } from "../../languages/languages.ts";
import type { Step } from "../../model/assignment.ts";
import { wordsOf } from "../../model/commands.ts";
import { asTreePath } from "../../model/shell-script.ts";
import { digestOf } from "../../support/digest.ts";
import { GapError } from "../reference-error.ts";
import { type Plan, planFor, type Setting } from "./plan.ts";

/** A plan for each step. They share one build, as they share one folder. */
export function planSteps(steps: readonly Step[], setting: Setting): Plan[] {
  const own = steps.map((step) =>
    startsStudentsCode(step, setting) ? planFor(step, setting) : undefined,
  );
  const plans = own.filter((plan) => plan !== undefined);
  // A step with `run` needs the program under that name. For the others, any name will do.
  const named = plans.filter(({ run }) => run);
  const main = named[0] ?? plans[0] ?? planFor(steps[0] as Step, setting);
  const buildOf = ({ by, program }: Plan): string => digestOf([by, { ...program, name: "" }]);
  const isOneBuild =
    plans.every((plan) => buildOf(plan) === buildOf(main)) &&
    named.every(({ program }) => digestOf(program) === digestOf(main.program));
  if (!isOneBuild) {
    throw new GapError(`${setting.solution.path}: the reference cannot run all of these steps`, {
      hint: "Give it the files that a student hands in, under the same names, or write `expect` for the steps.",
    });
  }
  return steps.map((step, at) => {
    const { run, args } = own[at] ?? { run: step.run, args: [] };
    return { ...main, run, args };
  });
}

// A step such as `cat notes.txt` is the same, whatever the reference's language.
function startsStudentsCode({ run, input }: Step, { assignment }: Setting): boolean {
  if (!run) return true;
  const { provided, submit = [] } = assignment;
  const isStudents = (word: string): boolean =>
    !provided.has(asTreePath(word)) &&
    !input.files.has(asTreePath(word)) &&
    (word.startsWith("./") || languageOf(word) !== undefined || submit.includes(word));
  return wordsOf(run).some((word) => isStudents(word) || word === "java");
}
