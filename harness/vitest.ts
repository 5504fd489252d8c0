import { basename, resolve } from "node:path";
import { beforeAll, describe, type TestContext, test } from "vitest";
import { type GradeOptions, grade, loadAssignment, modelOf } from "./api.ts";
import { pathOf } from "./host/paths.ts";
import type { Group } from "./model/assignment.ts";
import type { Report } from "./model/report.ts";
import { describeFailure } from "./report/text/failure.ts";
import { GraderError } from "./support/errors.ts";
import { firstLine } from "./support/text.ts";

export type TestSubmissionOptions = Omit<GradeOptions, "view">;

// Each case has limits of its own, so vitest's would only cut a slow build short.
const noTimeout = 0;

/** Registers a test for each case of the assignment, in a `describe` for each group. */
export function testSubmission(
  assignmentPath: string | URL,
  submissionPath: string | URL,
  options: TestSubmissionOptions = {},
): void {
  // Vitest waits for this function while it collects, so our caller need not.
  describe(basename(resolve(pathOf(submissionPath))), async () => {
    const assignment = await loadAssignment(assignmentPath);
    const { groups, flat } = modelOf(assignment, options);
    let report: Report;
    beforeAll(async () => {
      report = await grade(assignment, submissionPath, { ...options, view: "staff" });
    }, noTimeout);
    for (const group of groups) {
      const addTests = (): void => {
        if (group.rubric) test.skip("marked by hand");
        for (const { name } of group.cases) {
          test(name, (context) => checkCase(report, group, name, context));
        }
      };
      if (flat) addTests();
      else describe(group.name, addTests);
    }
  });
}

function checkCase(report: Report, group: Group, name: string, context: TestContext): void {
  const result = report.cases.find((each) => each.group === group.name && each.name === name);
  if (!result) throw new GraderError(`The report has no case "${name}".`);
  if (result.status === "passed") return;
  const message = describeFailure(result, { seed: report.seed });
  if (result.status === "error") throw new GraderError(message);
  if (result.bonus) context.skip(`bonus, not passed: ${firstLine(message)}`);
  // The stack would point into casegrade, and the cause is not there.
  throw Object.assign(new Error(message), { stack: "" });
}
