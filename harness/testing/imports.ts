import { join } from "node:path";
import { loadAssignment } from "../checks/load-assignment.ts";
import { importSuite } from "../import/import-suite.ts";
import { folderWith } from "./folders.ts";
import { gradeLoaded } from "./grade.ts";

/** Imports a suite made of these files. `grade` takes a submission's files, and gives its report. */
export async function imported(format, files, options = {}) {
  const source = folderWith(files);
  const out = join(folderWith(), "out");
  const { notices } = await importSuite(format, source, { out, isolation: "best", ...options });
  const assignment = await loadAssignment(out);
  const grade = (submission) => gradeLoaded(assignment, submission);
  return { out, assignment, grade, notices: notices.join("\n").replaceAll(`${source}/`, "") };
}

/** Whether each case passed, in order. */
export function passes(report) {
  return report.cases.map(({ status }) => (status === "error" ? status : status === "passed"));
}
