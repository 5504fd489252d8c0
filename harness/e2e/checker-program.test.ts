import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { exportStudent } from "../export/student/export-student.ts";
import { checkAndPack, unpackAssignment } from "../grade/packed/unpack-assignment.ts";
import { studentView } from "../model/student-view.ts";
import { renderReport } from "../report/render.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { byName, grade, gradeLoaded, outcomes } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

// The student's program is `cat`, and the checker runs what that prints as a script.
const obeying = { "check/build": "cp obey.sh run", "check/obey.sh": 'eval "$(cat)"\n' };
const caseWith = (name, order, more = {}) => ({ name, stdin: order, ...more });
const yamlOf = (cases, checker = {}) =>
  JSON.stringify({ run: "cat", compare: { checker: { program: "check", ...checker } }, ...cases });

test("its exit code and its files decide, and only staff see what it tells them", async () => {
  const say = 'echo "Too low." > "$3teammessage.txt"; echo HUSH > "$3judgemessage.txt"';
  const cases = [
    caseWith("given", '[ "$(cat "$2") $4" = "7 a b" ] && grep -q grep "$1" && exit 42', {
      expect: { stdout: "7" },
    }),
    caseWith("wrong", `${say}; exit 43`),
    caseWith("score", 'echo 5 > "$3score.txt"; exit 42'),
    caseWith("best", 'echo 20.0 > "$3score.txt"; exit 42'),
    caseWith("share", 'echo .5 > "$3score_multiplier.txt"; exit 42'),
    caseWith("no number", 'echo nan > "$3score.txt"; exit 42'),
    caseWith("zero", `${say}; exit 0`),
    caseWith("crash", "kill -SEGV $$"),
    caseWith("two passes", ': > "$3nextpass.in"; exit 42'),
    caseWith("own exit", "exit 42", { run: "cat; exit 1" }),
    caseWith("own file", "exit 42", { expect: { files: { a: "1" } }, run: "cat; echo 2 > a" }),
  ];
  const yaml = yamlOf({ cases }, { args: ["a b"], maxScore: 20 });
  const report = await grade({ ...obeying, "assignment.yaml": yaml }, { a: "" }, { jobs: 1 });
  expect(outcomes(report)).toEqual({
    given: "passed",
    wrong: "output",
    score: "output",
    best: "passed",
    share: "output",
    "no number": "error",
    zero: "error",
    crash: "error",
    "two passes": "error",
    "own exit": "exit",
    "own file": "output",
  });
  const { wrong, score, share, zero } = byName(report);
  expect([score.credit, share.credit]).toEqual([0.25, 0.5]);
  expect(wrong).toMatchObject({ message: expect.stringMatching(/^Too low/), staffMessage: "HUSH" });
  expect(zero.message).toBe("check gave no verdict: its exit code was 0.\nHUSH");
  expect(await renderReport(report, "terminal", {})).toContain("For staff: HUSH");
  const told = studentView(report).cases.map(({ input, message, reproduce, ...rest }) => rest);
  expect(JSON.stringify(told)).not.toContain("HUSH");
});

test("a group with `scoring: lowest` earns the share of its worst case", async () => {
  const earning = (share) =>
    caseWith(`${share}`, `echo ${share} > "$3score_multiplier.txt"; exit 42`);
  const groups = [[1, 0.5, 0.25], [1], [1, 0]].map((shares, at) => ({
    name: `${at}`,
    points: 8,
    scoring: "lowest",
    cases: shares.map(earning),
  }));
  const report = await grade({ ...obeying, "assignment.yaml": yamlOf({ groups }) });
  expect(report.groups.map(({ score }) => score)).toEqual([2, 8, 0]);
  expect(JSON.parse(await renderReport(report, "gradescope", {})).score).toBe(10);
});

testWith("gcc")("one that does not build is a grader error", async () => {
  const yaml = yamlOf({ cases: [{}] }, { program: "check.c" });
  const { cases } = await grade({ "assignment.yaml": yaml, "check.c": "int main() { oops }" });
  expect(cases[0]).toMatchObject({
    status: "error",
    message: expect.stringMatching(/check.c.* does not build.*oops/s),
  });
});

test("it travels, is handed out only when asked, and an edit ends saved verdicts", async () => {
  const folder = folderWith({
    ...obeying,
    "assignment.yaml": yamlOf({ cases: [caseWith("a", "exit 42"), caseWith("b", "exit 43")] }),
  });
  const assignment = await loadAssignment(folder);
  const out = join(folderWith(), "out");
  await expect(exportStudent(assignment, out)).rejects.toThrow(/only --checkers hands out/);
  const { checkerSources } = await exportStudent(assignment, out, { checkers: true });
  expect(checkerSources.map(({ path }) => path)).toEqual([join(folder, "check")]);
  const unpacked = await unpackAssignment((await checkAndPack(assignment)).packed, folderWith());
  for (const copy of [await loadAssignment(out), unpacked]) {
    expect(outcomes(await gradeLoaded(copy))).toEqual({ a: "passed", b: "output" });
  }
  const [students, results] = [folderWith({ "s1/a.txt": "" }), join(folderWith(), "results")];
  const sheet = async () => {
    await casegrade(["grade", folder, students, "--out", results]);
    return readFileSync(join(results, "grades.csv"), "utf8");
  };
  expect(await sheet()).toContain("failed");
  writeFileSync(join(folder, "check/obey.sh"), "exit 42");
  expect(await sheet()).toContain("passed");
});

test.each([
  [{ program: "notes.txt" }, {}, /no language is known for "notes.txt"/],
  [{ program: "." }, {}, /holds the assignment itself/],
  [{ file: "a.ts" }, {}, /either `file` or `program`/],
  [{}, { program: "a.py", call: { function: "f" } }, /judges only output/],
])("refuses %j", async (checker, keys, error) => {
  const files = {
    ...obeying,
    "notes.txt": "",
    "assignment.yaml": yamlOf({ cases: [keys] }, checker),
  };
  await expect(loadAssignment(folderWith(files))).rejects.toThrow(error);
});
