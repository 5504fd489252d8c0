import { writeAssignment } from "../../assignment/write/write-assignment.ts";
import { taskWriter } from "../../checks/kinds.ts";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { type Assignment, casesOf } from "../../model/assignment.ts";
import { fileEntry } from "../../model/files.ts";
import { withAnswers } from "../../reference/with-answers.ts";
import { GraderError, messageOf, UsageError } from "../../support/errors.ts";
import { requireCases } from "../require-cases.ts";
import { chooseCases } from "./choose-cases.ts";
import {
  type CheckerSource,
  handOutCheckers,
  programSources,
  requireCheckersLoad,
} from "./hand-out-checkers.ts";
import { neededFiles } from "./needed-files.ts";
import { readme } from "./readme.ts";
import { regroup } from "./regroup.ts";
import { replaceExport } from "./replace-export.ts";
import { runnerFiles } from "./runner.ts";

export interface StudentExportOptions {
  /** Whether the folder gets what it takes to run with Node alone. */
  runner?: boolean;
  /** Whether students get the checkers that have files of their own, and so those cases. */
  checkers?: boolean;
}

export interface StudentExport {
  /** How many of the assignment's cases students get. */
  cases: number;
  /** The provided files that they get. */
  provided: string[];
  /** The files of checkers that they get. */
  checkerSources: CheckerSource[];
  /** What they do not get, and why. */
  leftOut: string[];
}

/** Writes the folder `out`, with which students test their work without the reference. */
export async function exportStudent(
  assignment: Assignment,
  out: string,
  { runner = false, checkers = false }: StudentExportOptions = {},
): Promise<StudentExport> {
  requireCases(assignment, "Students need no export for this assignment.");
  const { chosen, leftOut, handedOut } = await withAnswers(assignment, async (answers) => {
    const choice = await chooseCases(assignment, answers, checkers);
    const cases = [...choice.chosen.values()].flat();
    return { ...choice, handedOut: await handOutCheckers(assignment, cases, answers) };
  });
  if (chosen.size === 0) {
    const lines = [
      "no case can be handed to students",
      ...leftOut.map((line) => `Left out ${line}`),
    ];
    throw new UsageError(lines.join("\n"), {
      place: { file: assignment.file },
      hint: "Add a few cases with `feedback: full` that need no checker and no secret source: one with several right answers can have `compare: exact` and `expect: { stdout: { anyOf: [A, B] } }`. A checker that is written as `checker: { file: … }` or `checker: { program: … }` is handed out with --checkers. Or let students pre-test on the course server (`casegrade serve`), which runs checkers and secret sources for them.",
    });
  }
  const withheld = casesOf(assignment).filter((each) => !chosen.has(each));
  const provided = neededFiles(assignment.provided, [...chosen.values()].flat(), withheld);
  for (const path of assignment.provided.keys()) {
    if (!provided.has(path))
      leftOut.push(`the provided ${path}: only cases that are left out use it`);
  }
  const { name, readable } = assignment;
  const submit = assignment.submit?.filter(
    (path) => provided.has(path) || !assignment.provided.has(path),
  );
  const files = writeAssignment(
    {
      name,
      checkerFiles: handedOut.paths,
      submit,
      provided,
      readable,
      ...regroup(assignment, chosen),
    },
    await taskWriter(),
  );
  const all = new Map([
    ...files,
    ...handedOut.files,
    ["README.md", fileEntry(readme(assignment, runner))],
    ...(runner
      ? runnerFiles({ loadsModules: handedOut.files.size > 0, cases: [...chosen.keys()] })
      : []),
  ]);
  await replaceExport(out, all, checkLoads);
  return {
    cases: chosen.size,
    provided: [...provided.keys()],
    checkerSources: [...handedOut.sources, ...programSources(assignment, [...chosen.keys()])],
    leftOut,
  };
}

// An answer can be one that no assignment may hold, such as broken JSON under `compare: json`.
async function checkLoads(folder: string): Promise<void> {
  const exported = await loadAssignment(folder).catch((cause: unknown) => {
    const reason = messageOf(cause).replace(/^.*?assignment\.yaml:\d+:\d+: /, "");
    throw new GraderError(`The cases cannot be written out with their answers: ${reason}`, {
      hint: "Check what the reference and its generators give, with `casegrade verify`.",
      cause,
    });
  });
  await requireCheckersLoad(exported);
}
