import { languageOf } from "../../../languages/languages.ts";
import type { Program } from "../../../model/assignment.ts";
import { type CallStep, type Value, valuesIn, valuesPassedBy } from "../../../model/call.ts";

// Each language that students may choose counts, or the choice of one would cost them the case.

export type Refusal = [cause: string, hint: string];

/** Why one of the program's languages cannot make this step. */
export function refusalOfStep(step: CallStep, program: Program): Refusal | undefined {
  const entry = entriesOf(program).find((file) => !languageOf(file)?.calls?.keyword);
  if (entry && step.kwargs?.length) {
    return [
      `${languageOf(entry)?.name} has no keyword arguments, and "${entry}" may be the program`,
      "Pass them under `args`, or give this case a `program` in Python or Ruby alone.",
    ];
  }
  return refusalOfValues(valuesPassedBy(step), program);
}

/** Why one of the program's languages cannot make one of these values. */
export function refusalOfValues(values: readonly Value[], program: Program): Refusal | undefined {
  for (const entry of entriesOf(program)) {
    const refusal = languageOf(entry)?.calls?.refusal;
    const cause = refusal && values.flatMap(valuesIn).map(refusal).find(Boolean);
    if (cause) return [cause, "Change the items, or make it a plain list."];
  }
  return undefined;
}

function entriesOf(program: Program): string[] {
  return program.kind === "preset" ? program.entry : [];
}
