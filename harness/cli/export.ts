import { relative } from "node:path";
import { loadAssignment } from "../checks/load-assignment.ts";
import type { StudentExportOptions } from "../export/student/export-student.ts";
import { casesOf } from "../model/assignment.ts";
import { UsageError } from "../support/errors.ts";
import { count, listOf } from "../support/text.ts";
import { writeOutput } from "./output.ts";
import { notify, warn } from "./terminal.ts";

export async function student(
  path: string,
  { out, ...options }: { out: string } & StudentExportOptions,
): Promise<void> {
  const { exportStudent } = await import("../export/student/export-student.ts");
  const assignment = await loadAssignment(path);
  const { cases, provided, checkerSources, leftOut } = await exportStudent(
    assignment,
    out,
    options,
  );
  for (const line of leftOut) notify(`Left out ${line}`);
  if (provided.length > 0) notify(`Students can read the provided ${listOf(provided)}`);
  if (checkerSources.length > 0) notify("Students can read these files of the checkers:");
  for (const { path, isShared } of checkerSources) {
    notify(`  ${relative(".", path)}${isShared ? " (the reference or a case uses it too)" : ""}`);
  }
  notify(`Wrote ${out}, with ${cases} of ${count(casesOf(assignment).length, "case")}`);
}

export async function gradescope(path: string, { out }: { out: string }): Promise<void> {
  if (!/\.zip$/i.test(out)) {
    throw new UsageError(`${out} is no name for a zip`, { hint: "Write --out autograder.zip." });
  }
  const { exportGradescope } = await import("../export/gradescope/export-gradescope.ts");
  const assignment = await loadAssignment(path);
  const { zip, needs } = await exportGradescope(assignment);
  notify(`setup.sh installs ${listOf(["Node", ...needs.debianPackages])}`);
  const others = [...needs.otherTools, ...assignment.readable];
  if (others.length > 0) {
    warn(`The image must also have ${listOf(others)}.`, "Add to setup.sh whatever it lacks.");
  }
  const byHand = assignment.groups.filter(({ rubric }) => rubric);
  if (byHand.length > 0) {
    const names = byHand.map(({ name, points = 0 }) => `"${name}" (${count(points, "point")})`);
    warn(
      `The autograder leaves out what is marked by hand: ${listOf(names)}.`,
      "In Gradescope, enable manual grading and add a question for each. Leave these points out of the autograder's.",
    );
  }
  writeOutput(zip, out);
}
