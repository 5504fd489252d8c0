import { resolve } from "node:path";
import type { AssignmentGrader } from "../backends/backend.ts";
import { type ClassRow, gradeClass } from "../batch/grade-class.ts";
import { type Gradebook, openGradebook } from "../batch/gradebook/gradebook.ts";
import { OutputFolder } from "../batch/output-folder.ts";
import { loadAssignment } from "../checks/load-assignment.ts";
import { loadOverrides, type Overrides } from "../course/overrides.ts";
import type { ClassDownload, ScoreFit } from "../model/class.ts";
import { assignmentText, expectedFiles } from "../prepare/expected-files.ts";
import { openClass } from "../submission/class/open-class.ts";
import { UsageError } from "../support/errors.ts";
import { count } from "../support/text.ts";
import { classSummary, listed } from "./class-summary.ts";
import { type ExitCode, exitCodes } from "./exit.ts";
import { type BackendFlags, openBackend } from "./open-backend.ts";
import { startProgress } from "./progress.ts";
import { notify, print, warn } from "./terminal.ts";

export interface GradeOptions extends BackendFlags {
  out: string;
  gradebook?: string;
  column?: string;
  fitScores?: ScoreFit;
  overrides?: string;
}

export async function grade(
  assignmentPath: string,
  classPath: string,
  options: GradeOptions,
): Promise<ExitCode> {
  const { out, column, fitScores: fit } = options;
  if ((column ?? fit) !== undefined && options.gradebook === undefined) {
    throw new UsageError(
      `${column === undefined ? "--fit-scores" : "--column"} goes with --gradebook`,
      {
        hint: "Name the sheet that holds the column.",
      },
    );
  }
  // Everything that can be wrong with the call is found before anything is graded.
  const assignment = await loadAssignment(assignmentPath);
  const overrides = loadOverrides(options.overrides, assignment);
  const gradebook =
    options.gradebook === undefined
      ? undefined
      : openGradebook(options.gradebook, { column, assignment: assignment.name, fit });
  const staffFiles = [out, options.gradebook ?? [], options.overrides ?? []]
    .flat()
    .map((path) => resolve(path));
  const hidden = [resolve(classPath), ...staffFiles];
  // The sample solutions stay in, as they make a fine class to try `grade` on.
  const skip = [assignment.file, ...staffFiles];
  const download = await openClass(classPath, {
    expected: expectedFiles(assignment),
    assignmentText: assignmentText(assignment),
    skip,
  });
  const opened: { close(): Promise<void> | void }[] = [download];
  try {
    const backend = await openBackend(options, hidden);
    opened.unshift(backend);
    await backend.requireReady();
    const grader = await backend.open(assignment);
    opened.unshift(grader);
    const output = new OutputFolder(out);
    opened.unshift(output);
    if (gradebook && output.isFile("grades.csv", gradebook.file)) {
      throw new UsageError("the run's own grades.csv would replace this sheet", {
        place: { file: gradebook.file },
        hint: "Rename the sheet, or name another folder with --out.",
      });
    }
    return await gradeDownload(grader, download, output, overrides, gradebook);
  } finally {
    for (const each of opened) await each.close();
  }
}

async function gradeDownload(
  grader: AssignmentGrader,
  download: ClassDownload,
  output: OutputFolder,
  overrides: Overrides,
  gradebook: Gradebook | undefined,
): Promise<ExitCode> {
  const { layout, entries, strays, notices } = download;
  notify(
    `Found ${count(entries.length, "student")} in a ${layout} ${layout === "plain" ? "class" : "download"}.`,
  );
  const unused = overrides.unused(entries.map(({ student }) => student));
  warnOfEach([...notices, ...overrides.notices, ...unused]);
  if (!gradebook) removeGradebook(output);
  const reasons = strays.map(({ path, reason }) => `${path}: ${reason}`);
  warnOfEach(listed(`${count(strays.length, "file")} went to no student:`, reasons));
  const progress = await startProgress("Grading");
  let done = 0;
  const onRow = (): void => progress.update(++done, entries.length);
  const onRemoved = (names: string[]): void =>
    warnOfEach(listed("No longer in the class, so their reports were removed:", names));
  progress.update(done, entries.length);
  const graded = gradeClass(grader, download, output, { overrides, onRow, onRemoved });
  const { rows, warnings } = await graded.finally(progress.stop);
  warnOfEach(warnings);
  const filled = gradebook ? fillGradebook(gradebook, rows, layout, output) : [];
  print(
    [
      ...classSummary(rows, grader.assignment),
      ...filled,
      `The overview is ${output.path}/index.html`,
    ].join("\n"),
  );
  return rows.some(({ status }) => status === "error") ? exitCodes.graderFailed : exitCodes.passed;
}

function removeGradebook(output: OutputFolder): void {
  const outcome = output.removeGradebook();
  const file = `${output.path}/gradebook.csv`;
  if (outcome === "removed")
    warn(
      `${file} held an earlier run's scores, and was removed.`,
      "Add --gradebook to get it again.",
    );
  if (outcome === "kept")
    warn(`${file} does not have this run's scores.`, "Add --gradebook to fill in a sheet.");
}

function fillGradebook(
  gradebook: Gradebook,
  rows: ClassRow[],
  layout: string,
  output: OutputFolder,
): string[] {
  const { bytes, column, onlyInSheet, onlyInClass, notices } = gradebook.fill(rows, layout);
  output.writeGradebook(bytes, gradebook.file);
  warnOfEach(notices);
  return [
    `Filled in "${column}" in ${output.path}/gradebook.csv`,
    ...listed("In the gradebook, with no submission:", onlyInSheet),
    ...listed("With a submission, and not in the gradebook:", onlyInClass),
  ];
}

function warnOfEach(texts: readonly string[]): void {
  for (const text of texts) warn(text);
}
