import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAssignment } from "../assignment/write/write-assignment.ts";
import { taskWriter } from "../checks/kinds.ts";
import { loadAssignment } from "../checks/load-assignment.ts";
import { selectCases } from "../grade/select-cases.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { suiteWarnings } from "../verify/warnings.ts";

const basics = '{ name: basics, points: 6, cases: [{ expect: { stdout: "hi\\n" } }] }';
const items = "rubric: [{ name: long functions, points: -2 }]";
const design = `{ name: design, points: 10, ${items} }`;
const yamlOf = (...groups) => `run: sh main.sh\ngroups: [${groups.join(", ")}]\n`;
const load = (yaml) => loadAssignment(folderWith({ "assignment.yaml": yaml }));
const withItems = (list) => yamlOf(`{ name: design, points: 10, rubric: [${list}] }`);

function classFor(yaml) {
  const cwd = folderWith({
    "hw/assignment.yaml": yaml,
    "class/ann/main.sh": "echo hi",
    "class/bob/main.sh": "echo hi",
    "sheet.csv": "id,hw\nann,\nbob,3\n",
    "marks.yaml": `overrides:
      - { student: ann, group: design, set: 8, reason: Good }
      - { student: bob, group: design, add: 1, reason: Early }`,
  });
  return { cwd, read: (path) => readFileSync(join(cwd, path), "utf8") };
}

test.each([
  [yamlOf(`{ name: design, ${items} }`), /but no `points`/],
  [yamlOf("{ name: design, points: 1 }"), /"design" has no cases/],
  [yamlOf(`{ name: design, points: 1, ${items}, cases: [{}] }`), /both `rubric` and `cases`/],
  [
    yamlOf(basics, `{ name: design, points: 1, ${items}, requires: basics }`),
    /`requires` does nothing/,
  ],
  [
    yamlOf(design, "{ name: b, requires: design, cases: [{ expect: { exit: 0 } }] }"),
    /`requires` names "design"/,
  ],
  [`${yamlOf(design)}solutions: [{ path: a, fails: [design] }]`, /`fails` names "design"/],
  [withItems("{ name: a, points: -1 }, { name: 'a ', points: -2 }"), /a second item is named "a"/],
  [withItems("{ name: a, points: -0.001 }"), /more than two decimals/],
])("a bad rubric is refused at its place: %#", async (yaml, message) => {
  const error = await load(yaml).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message).toMatch(/assignment\.yaml:\d+:\d+/);
});

test("verify warns of a rubric that cannot give its points, or that mixes signs", async () => {
  const warnings = async (list) =>
    suiteWarnings(await load(withItems(list))).map(({ message }) => message);
  expect(await warnings("{ name: a, points: 2 }")).toEqual([
    expect.stringContaining("at most 2 of its 10"),
  ]);
  expect(await warnings("{ name: a, points: 2 }, { name: b, points: -1 }")).toEqual([
    expect.stringContaining("starts at 10"),
  ]);
  expect(await warnings("{ name: a, points: -2 }")).toEqual([]);
});

test("a rubric is written as it was read, and a student cannot select a hidden one", async () => {
  const assignment = await load(
    `feedback: none\n${yamlOf(basics, design, `{ name: extra, points: 1.5, bonus: true, feedback: full, ${items} }`)}`,
  );
  const { name, checkerFiles, provided, readable, flat, groups } = assignment;
  const files = writeAssignment(
    { name, checkerFiles, provided, readable, flat, groups },
    await taskWriter(),
  );
  const again = await load(files.get("assignment.yaml").bytes.toString());
  const rubrics = (each) => each.groups.slice(1).map((group) => ({ ...group, place: undefined }));
  expect(rubrics(again)).toEqual(rubrics(assignment));
  expect(selectCases(assignment, "design").groups).toMatchObject([{ name: "design" }]);
  expect(() => selectCases(assignment, "design", "student")).toThrow(/no case or group/);
});

test("a class has no totals until overrides mark it", async () => {
  const { cwd, read } = classFor(yamlOf(basics, design));
  const args = ["grade", "hw", "class", "--out", "out", "--gradebook", "sheet.csv"];
  const first = await casegrade(args, { cwd });
  expect([first.exitCode, read("out/gradebook.csv")]).toEqual([0, read("sheet.csv")]);
  expect(first.stdout).toContain("2 are unmarked");
  expect(first.stdout).not.toMatch(/Mean|Not graded/);
  const second = await casegrade([...args, "--overrides", "marks.yaml"], { cwd });
  expect(read("out/grades.csv")).toContain(
    "ann,ann,passed,14,16,false,6,8\nbob,bob,unmarked,,16,false,6,\n",
  );
  expect(read("out/gradebook.csv")).toBe("id,hw\nann,14\nbob,3\n");
  expect(second.stdout).toContain("1 score moved:\n  ann: unmarked (6 so far) → 14\n");
  expect(second.stderr).toMatch(/"bob" has `add: 1`.*did nothing.*Not marked yet.*bob \(3\)/s);
  expect(second.stderr).not.toContain("at most");
  expect(read("out/feedback/bob.html")).toContain("counts once the group is marked");
});

test("work that is only marked by hand is graded, and an unreadable upload is still an error", async () => {
  const cwd = folderWith({
    "hw/assignment.yaml": `groups: [${design}]`,
    "class/ann/essay.txt": "Words",
    "class/bob.zip": "damaged",
  });
  const { exitCode, stdout } = await casegrade(["grade", "hw", "class", "--out", "out"], { cwd });
  expect([exitCode, stdout]).toEqual([3, expect.stringContaining("could not be read: bob.zip")]);
  expect(readFileSync(join(cwd, "out/grades.csv"), "utf8")).toContain(
    "ann,ann,unmarked,,10,false,\nbob,bob,error,,10,false,\n",
  );
});

test("students get no rubric in their export, and are told that there is one", async () => {
  const { cwd, read } = classFor(yamlOf(basics, design));
  const { stderr } = await casegrade(["export", "student", "hw", "--out", "out"], { cwd });
  expect(stderr).toContain('Left out the rubric of "design"');
  expect(read("out/assignment.yaml")).not.toContain("long functions");
  expect(read("out/README.md")).toContain("not your grade");
});
