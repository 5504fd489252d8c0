import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { casesOf } from "../model/assignment.ts";
import { echoSuite } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { selectCases } from "./select-cases.ts";

test("a student cannot pick out a hidden case, or be told its name", async () => {
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": echoSuite }));
  const count = (text, view) => casesOf(selectCases(assignment, text, view)).length;
  expect([count("marker", "staff"), count("partly", "student")]).toEqual([2, 1]);
  for (const text of ["marker", "MARKER limitd", "MARKER grop"]) {
    expect(() => count(text, "student")).toThrow(
      expect.objectContaining({ hint: "Give a part of a case's or a group's name." }),
    );
  }
});
