import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packAssignment } from "../../grade/packed/pack-assignment.ts";
import { casegrade } from "../../testing/cli.ts";
import { folderWith } from "../../testing/folders.ts";
import { gradeLoaded } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { loadAssignment } from "../load-assignment.ts";

const checksThree = '[ "$(sh twice.sh 3)" = 6 ]\n';
const versions = {
  "right/twice.sh": "echo $(($1 * 2))\n",
  "bugs/squares/twice.sh": "echo $(($1 * $1))\n",
  "bugs/no-minus/twice.sh": "echo $(($1 * 2)) | tr -d -\n",
};

function yamlWith({ replace = "twice.sh", wrong = "[bugs/squares, bugs/no-minus]", more = "" }) {
  return `cases:
  - { name: doubles, run: sh twice.sh 4, expect: { stdout: "8\\n" } }
  - name: finds bugs
    run: sh test.sh
    catches:
      replace: ${replace}
      right: right
      wrong: ${wrong}
${more}`;
}

const assignmentWith = (keys = {}, files = {}) =>
  folderWith({ ...versions, ...files, "assignment.yaml": yamlWith(keys) });

test.each([
  [{ wrong: "bugs/square" }, {}, /:8:14: .*does not exist/],
  [{ wrong: "bugs" }, {}, /:8:14: bugs has no twice.sh/],
  [{ wrong: "right/twice.sh" }, {}, /:8:14: .* is not a folder/],
  [{ wrong: "." }, {}, /:8:14: this folder holds the assignment/],
  [{ wrong: "same" }, { "same/twice.sh": "echo $(($1 * 2))\r\n" }, /:8:14: same has the same/],
  [{ wrong: "[bugs/squares, squares]" }, { "squares/twice.sh": "" }, /:8:29: a second .*"squares"/],
  [{ replace: "twise.sh" }, {}, /:6:16: right has no twise.sh/],
  [{ replace: '"*.sh"' }, { "right/test.sh": "" }, /:6:16: .*would replace the student's test/],
  [{ more: "    files: { twice.sh: a }" }, {}, /:6:16: twice.sh is also one of/],
  [{ more: "    expect: { returns: 1 }" }, {}, /:9:13: .*calls no function/],
])("%j is refused with its place", async (keys, files, message) => {
  await expect(loadAssignment(assignmentWith(keys, files))).rejects.toThrow(message);
});

test.each([
  ["a right sample", "solutions: [{ path: right }]"],
  ["a right sample, in a bonus", "    bonus: true\nsolutions: [{ path: right }]"],
  ["the right folder", ""],
])("verify names the bug that the tests of %s miss", async (_, more) => {
  const folder = assignmentWith({ more }, { "right/test.sh": checksThree });
  const { exitCode, stdout } = await casegrade(["verify", folder]);
  expect(stdout).toMatch(/miss 1 of 2 planted bugs.\s+Failed: no-minus\n/);
  expect([exitCode, stdout.includes("1 problem")]).toEqual([1, true]);
});

test("verify warns where there are no tests to try", async () => {
  const { exitCode, stderr } = await casegrade(["verify", assignmentWith()]);
  expect(stderr).toContain('nothing shows that "finds bugs" can be passed');
  expect(exitCode).toBe(0);
});

test("the versions travel to another machine, and not to students", async () => {
  const folder = assignmentWith();
  const { files, yamlPath } = packAssignment(await loadAssignment(folder), undefined);
  const copy = folderWith(Object.fromEntries([...files].map(([path, { bytes }]) => [path, bytes])));
  const report = await gradeLoaded(await loadAssignment(join(copy, yamlPath)), {
    "test.sh": checksThree,
  });
  expect(report.cases[1].credit).toBe(0.5);

  const out = join(folderWith(), "handout");
  const { stdout, stderr } = await casegrade(["export", "student", folder, "--out", out]);
  expect(stdout + stderr).toContain("1 case with planted bugs");
  expect(readdirSync(out).sort()).toEqual([
    ".casegrade-export.json",
    "README.md",
    "assignment.yaml",
  ]);
  expect(readFileSync(join(out, "assignment.yaml"), "utf8")).not.toContain("squares");
});

testWith("bwrap")("an edited bug is graded again", async () => {
  const folder = assignmentWith();
  const cwd = folderWith({ "class/ada/test.sh": checksThree });
  const row = async () => {
    await casegrade(["grade", folder, "class", "--out", "out"], { cwd });
    const [heading, ada] = readFileSync(join(cwd, "out/grades.csv"), "utf8").split(/\r?\n/);
    return ada.split(",")[heading.split(",").indexOf("score")];
  };
  expect(await row()).toBe("0.5");
  writeFileSync(join(folder, "bugs/no-minus/twice.sh"), "echo 0\n");
  expect(await row()).toBe("1");
});
