import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.ts";
import { loadCourse } from "./load-course.ts";

const load = (keys, teams = "id,team\ns1,a\n", top = "") =>
  loadCourse(
    folderWith({
      "course.yaml": `timezone: UTC\nroster: r.csv\n${top}\nassignments:\n  hw: { path: ., teams: t.csv, ${keys} }\n`,
      "r.csv": "id,role\ns1,\ns2,\ns3,\nt1,staff\n",
      "t.csv": teams,
    }),
  );

test.each([
  "id,team\ns1,Team A\ns2,Team A\n",
  "Project teams\n\nGroup;Name;ID\r\nTeam A;One;s1\r\n;;\r\n team  a ;Two;s2\r\n;Three;s3\r\n",
  "id\tteam\ns1\tTeam A\ns2\tTEAM A.\ns3\t-\n",
])("%j gives one team of two", (sheet) => {
  const { assignments, notices } = load("", sheet);
  const teams = [...assignments.get("hw").teams.byKey.values()];
  expect(teams).toMatchObject([{ name: "Team A", members: [{ id: "s1" }, { id: "s2" }] }]);
  expect(notices).toEqual([]);
});

test("a row that names no student gets a notice", () => {
  expect(load("", "id,team\nS1,a\nt1,a\n").notices).toEqual([
    expect.stringMatching(/t.csv:2: "S1" is not on the roster.* Did you mean "s1"/),
    expect.stringMatching(/t.csv:3: "t1" is no student/),
  ]);
});

test.each([
  ["", "id,name\ns1,a\n", /t.csv:1: there is no column "team"/],
  ["", "id,team\ns1,a\ns1,b\n", /t.csv:3: the id "s1" is given twice/],
  [
    "opens: 2027-02-02, due: 2027-02-01",
    undefined,
    /course.yaml:5:\d+: it opens after its deadline/,
  ],
  ["late: { grace: 10 }", undefined, /course.yaml:5:\d+: /],
  ["late: { freeDays: 2 }", undefined, /the course gives no free days/],
])("%j with %j is refused", (keys, sheet, error) => {
  expect(() => load(keys, sheet)).toThrow(error);
});

test("an assignment's own late policy keeps the course's free days, unless it limits them", () => {
  const lateOf = (keys) =>
    load(keys, undefined, "late: { grace: 15 min, freeDays: 4 }").assignments.get("hw").late;
  expect(["", "late: { grace: 1h }", "late: { freeDays: 0 }"].map(lateOf)).toMatchObject([
    { grace: 900_000, freeDays: 4 },
    { grace: 3_600_000, freeDays: 4 },
    { grace: 0, freeDays: 0 },
  ]);
});
