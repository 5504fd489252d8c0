// What a suite allows, and its author may not have meant. None of it is a problem.

import { posix } from "node:path";
import { kindOf } from "../checks/kinds.ts";
import { isStandardHeader } from "../languages/c/library-names.ts";
import { type Assignment, casesOf, type PresetProgram, presetsOf } from "../model/assignment.ts";
import { type FileTree, overlay, plainFiles } from "../model/files.ts";
import type { SuiteProblem } from "./suite-problem.ts";

export function suiteWarnings(assignment: Assignment): SuiteProblem[] {
  const cases = casesOf(assignment);
  const warnings = [
    ...presetsOf(cases).flatMap((program) => studentIncludes(program, assignment.provided)),
    ...cases.flatMap(({ task, place }) =>
      kindOf(task)
        .warnings(task, cases)
        .map((warning) => ({ ...warning, place })),
    ),
  ];
  return [...new Map(warnings.toReversed().map((each) => [each.message, each])).values()].reverse();
}

function studentIncludes(
  { c: { driver }, place }: PresetProgram,
  provided: FileTree,
): SuiteProblem[] {
  const ours = new Map(plainFiles(overlay(provided, driver)));
  const read = new Set(driver.keys());
  const warnings: SuiteProblem[] = [];
  // The set grows as headers are found, so what a provided header includes is read too.
  for (const path of read) {
    const code =
      ours
        .get(path)
        ?.bytes.toString()
        .replace(/\/\*[\s\S]*?\*\//g, "") ?? "";
    for (const [, written = ""] of code.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)) {
      const name = posix.normalize(written).replace(/^(\.\.\/)+/, "");
      const found = [...ours.keys()].find((each) => `/${each}`.endsWith(`/${name}`));
      if (found) read.add(found);
      else if (!isStandardHeader(name))
        warnings.push({
          place,
          message: `the driver includes ${name}, which is the student's file (in ${path}). Its code can change what the driver prints.`,
          hint: "Hand out the header with `provide`, or let the driver print results and leave the comparing to `expect`.",
        });
    }
  }
  return warnings;
}
