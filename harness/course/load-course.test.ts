import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.ts";
import { loadCourse } from "./load-course.ts";

const courseWith = (keys, top = "timezone: America/New_York") =>
  folderWith({
    "course.yaml": `roster: roster.csv\n${top}\nassignments:\n  HW1: { path: hw1, ${keys} }\n`,
    "roster.csv": "id\n007\n",
    "hw1/assignment.yaml": "",
  });
const assignmentWith = (...given) => loadCourse(courseWith(...given)).assignments.get("hw1");

test("by default nothing is open, released or late", () => {
  const folder = courseWith("", "");
  const course = loadCourse(folder);
  expect(course).toMatchObject({
    name: basename(folder),
    timezone: "UTC",
    limits: { files: 2000 },
  });
  expect(course.assignments.get("hw1")).toMatchObject({
    name: "HW1",
    path: join(folder, "hw1"),
    due: undefined,
    pretest: "closed",
    scores: "held",
    late: { percentPerDay: 0 },
  });
});

test.each([
  ["2027-10-27", "2027-10-28T03:59:59.999Z"],
  ["2027/10/27", "2027-10-28T03:59:59.999Z"],
  ["27 October 2027 23:59", "2027-10-28T03:59:59.999Z"],
  ['"Oct 27, 2027 23:59"', "2027-10-28T03:59:59.999Z"],
  ["2027-10-27 9:30", "2027-10-27T13:30:59.999Z"],
  ["2027-12-01T23:59:10", "2027-12-02T04:59:10.999Z"],
])("the deadline %s lasts until %s", (written, instant) => {
  const { due, extensions } = assignmentWith(`due: ${written}, extensions: { 007: ${written} }`);
  expect([due, extensions.get("007").due]).toEqual([Date.parse(instant), Date.parse(instant)]);
});

test("an assignment's late policy replaces the course's whole", () => {
  const top = "late: { percentPerDay: 10%, maxDays: 3 }";
  expect(assignmentWith("", top).late).toMatchObject({ percentPerDay: 10, maxDays: 3 });
  expect(assignmentWith("late: { maxDays: 0 }", top).late).toEqual({
    percentPerDay: 0,
    grace: 0,
    freeDays: 0,
    maxDays: 0,
  });
});

test.each([
  ["due: 01/02/2027", undefined, /:4:\d+: "01\/02\/2027" is no date/],
  ["due: 2027-02-30", undefined, /is no date/],
  ["due: 2027-02-03", "", /needs the course's time zone/],
  ["", "timezone: America/NewYork", /:2:\d+: there is no time zone/],
  ["overrides: gone.yaml", undefined, /:4:\d+: .*gone.yaml/],
  ["pretests: open", undefined, /:4:\d+: .*pretests/],
  ["", "limits: { upload: 1GB }", /too large/],
  ["}\n  hw1: { path: hw1", undefined, /a second assignment/],
  ["}\n  a/b: { path: hw1", undefined, /cannot name an assignment/],
])("refuses %j with %j", (keys, top, message) => {
  expect(() => loadCourse(courseWith(keys, top))).toThrow(message);
});

test("a folder without course.yaml is pointed to the example", () => {
  expect(() => loadCourse(folderWith())).toThrow(
    expect.objectContaining({ hint: expect.stringContaining("cases/course") }),
  );
});
