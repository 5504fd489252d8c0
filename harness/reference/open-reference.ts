import { type Assignment, casesOf } from "../model/assignment.ts";
import { checkerProgramsOf } from "../model/checkers.ts";
import type { Reference } from "../model/reference.ts";
import { openModule } from "./module/open-module.ts";
import { withSteps } from "./module/with-steps.ts";
import type { ReferenceOptions } from "./reference-options.ts";
import { withAllCheckers } from "./with-all-checkers.ts";

/** The assignment's reference and its checkers. Nothing is built or started until it is asked. */
export async function openReference(
  assignment: Assignment,
  options: ReferenceOptions = {},
): Promise<Reference | undefined> {
  const reference = await openEitherKind(assignment, options);
  const checkers = assignment.checkerFiles.size + checkerProgramsOf(casesOf(assignment)).length;
  return checkers === 0 ? reference : withAllCheckers(assignment, reference, options);
}

async function openEitherKind(
  assignment: Assignment,
  options: ReferenceOptions,
): Promise<Reference | undefined> {
  const { reference } = assignment;
  if (reference?.kind !== "program")
    return reference && withSteps(assignment, openModule(reference.path, options));
  const { ProgramReference } = await import("./program/program-reference.ts");
  return new ProgramReference(assignment, reference.path, options);
}
