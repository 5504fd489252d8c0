import { type Assignment, casesOf, comparedRunsOf } from "../model/assignment.ts";
import { isByReference } from "../model/checkers.ts";
import type { ReferenceDescription } from "../model/reference.ts";
import { type Place, UsageError } from "../support/errors.ts";
import { knownNamesHint } from "../support/nearest.ts";

/** Checks the names in an assignment that only the reference module can confirm. */
export function checkReferenceNames(assignment: Assignment, known: ReferenceDescription): void {
  for (const { generate, compare, interactor } of comparedRunsOf(casesOf(assignment))) {
    if (generate) checkName("generator", generate.generator, known.generators, generate.place);
    if (interactor && !interactor.outside)
      checkName("interactor", interactor.name, known.interactors ?? [], interactor.place);
    if (isByReference(compare)) {
      checkName("checker", compare.checker, known.checkers, compare.place);
    }
  }
}

function checkName(noun: string, name: string, known: string[], place: Place): void {
  if (known.includes(name)) return;
  const hint = knownNamesHint(name, known, `${noun}s`);
  throw new UsageError(`the reference has no ${noun} named "${name}"`, { place, hint });
}
