import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { casesOf } from "../model/assignment.ts";
import { folderWith } from "../testing/folders.ts";
import { gradeSubmission } from "./grade-submission.ts";
import { withGrader } from "./open-grader.ts";

test("the cases to run first are judged first, and the report keeps its order", async () => {
  const yaml = `run: "true"\ncases:\n${"  - expect: { exit: 0 }\n".repeat(4)}`;
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": yaml }));
  const order = [];
  const options = {
    first: new Set(casesOf(assignment).slice(2, 3)),
    onVerdict: ({ name }) => order.push(name),
  };
  const report = await withGrader(assignment, { isolation: "best", jobs: 1 }, (grader) =>
    gradeSubmission(grader, { files: new Map(), notices: [] }, options),
  );
  expect(order).toEqual(["case 3", "case 1", "case 2", "case 4"]);
  expect(report.cases.map(({ name }) => name)).toEqual(order.toSorted());
});
