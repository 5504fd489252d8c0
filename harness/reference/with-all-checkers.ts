import { type Assignment, casesOf } from "../model/assignment.ts";
import { checkerProgramsOf } from "../model/checkers.ts";
import type { Reference } from "../model/reference.ts";
import type { CheckerPrograms } from "./checker-program/checker-programs.ts";
import type { ReferenceOptions } from "./reference-options.ts";
import { withCheckerFiles } from "./with-checker-files.ts";

/** The reference, if there is one, and every checker outside it, as one. */
export function withAllCheckers(
  assignment: Assignment,
  reference: Reference | undefined,
  options: ReferenceOptions = {},
): Reference {
  const modules = withCheckerFiles(assignment, reference, options);
  if (checkerProgramsOf(casesOf(assignment)).length === 0) return modules;
  let programs: Promise<CheckerPrograms> | undefined;
  return {
    ...modules,
    async startChecker(program) {
      programs ??= import("./checker-program/checker-programs.ts").then(
        ({ CheckerPrograms }) => new CheckerPrograms(assignment, options),
      );
      return (await programs).start(program);
    },
    async close() {
      await Promise.all([modules.close(), programs?.then((opened) => opened.close())]);
    },
  };
}
