import { totalmem } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportStudent } from "../../export/student/export-student.ts";
import { GB } from "../../model/limits.ts";
import { studentView } from "../../model/student-view.ts";
import { folderWith } from "../../testing/folders.ts";
import { byName, grade, gradeLoaded, outcomes } from "../../testing/grade.ts";
import { loadAssignment } from "../load-assignment.ts";

// It asks twice for the double of a number. Like many, it fails on a line that never comes.
const doubling = `for n in 2 3; do
  echo $n
  read said || exit 1
  [ "$said" = boom ] && exit 1
  [ "$said" = $((2 * n)) ] && continue
  echo "Not the double." > "$3teammessage.txt"; cat "$1" "$2" > "$3judgemessage.txt"; exit 43
done
exit 42`;
const turn = "read n; echo $((2 * n));";

function suiteOf(programs, more = {}, judge = doubling) {
  const interactor = { program: "judge", answer: "HUSH" };
  const cases = Object.entries(programs).map(([name, run]) => ({
    name,
    run,
    stdin: "SECRET",
    interactor,
    limits: name.includes("hang") ? { time: "200ms" } : {},
  }));
  return { "assignment.yaml": JSON.stringify({ cases, ...more }), "judge/run": judge };
}

test("only the interactor's own fault is a grader error, also with one job", async () => {
  const expected = {
    right: [turn + turn, "passed"],
    "reads to the end": ["while read n; do echo $((2 * n)); done", "passed"],
    ahead: ["echo 4; echo 6", "passed"],
    wrong: ["read n; echo 5; read n", "output"],
    "wrong, and a hang": ["echo 5; while :; do :; done", "output"],
    "right, and a hang": [`${turn + turn} while :; do :; done`, "time"],
    "right, and an error": [`${turn + turn} exit 3`, "exit"],
    "both wait": ["read a; read b", "dialogue"],
    "ends early": [turn, "dialogue"],
    crashes: [`${turn} kill -SEGV $$`, "crash"],
    "is killed": [`${turn} kill -TERM $$`, "crash"],
    floods: ["yes boom", "output-limit"],
    "breaks the interactor": ["echo boom; read a; read b", "error"],
  };
  const column = (at) =>
    Object.fromEntries(Object.entries(expected).map(([name, row]) => [name, row[at]]));
  const report = await grade(suiteOf(column(0)), { a: "" }, { jobs: 1 });
  expect(outcomes(report)).toEqual(column(1));
  const cases = byName(report);
  expect(cases.wrong).toMatchObject({ message: "Not the double.", staffMessage: "SECRETHUSH" });
  expect(cases.wrong.transcript.map(({ typed, shown }) => typed ?? shown)).toEqual([
    "2",
    "5",
    undefined,
  ]);
  expect(cases["both wait"].hint).toContain("flush");
  expect(JSON.stringify(studentView(report))).not.toMatch(/SECRET|HUSH|no verdict/);
});

test("a program that needs the machine to itself still has its interactor", async () => {
  const suite = suiteOf(
    { a: turn + turn },
    { limits: { memory: `${Math.ceil(totalmem() / GB)}GB` } },
  );
  expect(outcomes(await grade(suite, { a: "" }, { jobs: 1 }))).toEqual({ a: "passed" });
});

test("one that fails after a right solution too is a grader error", async () => {
  const suite = suiteOf({ a: "echo 1" }, { solutions: [{ path: "right" }] }, "cat; exit 1");
  expect(outcomes(await grade({ ...suite, "right/a": "" }, { a: "" }))).toEqual({ a: "error" });
});

test("students get it only when that is asked for", async () => {
  const assignment = await loadAssignment(folderWith(suiteOf({ a: turn + turn, b: "echo 1" })));
  const out = join(folderWith(), "out");
  await expect(exportStudent(assignment, out)).rejects.toThrow(/only --checkers hands out/);
  await exportStudent(assignment, out, { checkers: true });
  const { a, b } = byName(await gradeLoaded(await loadAssignment(out), { a: "" }));
  expect([a.status, b.staffMessage]).toEqual(["passed", "SECRETHUSH"]);
});
