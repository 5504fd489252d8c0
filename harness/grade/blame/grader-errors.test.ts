import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { casegrade } from "../../testing/cli.ts";
import { makeCourse, serveCourse } from "../../testing/course.ts";
import { folderWith } from "../../testing/folders.ts";
import { grade } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const [right, lying] = ["int main(void) { return 0; }", "#error cannot find -lm"];
const needsHeader = `#include <nosuchlib.h>\n${right}`;
const byMake = "provide: [Makefile]\nbuild: make\nrun: ./a.out";
const byScript = "provide: [check.sh]\nbuild: gcc a.c\nrun: sh check.sh";
const says = (text) =>
  `#include <stdio.h>\nint main(void) { fputs("${text}\\n", stderr); return 1; }`;
const byTest = "submit: [a.c]\nprovide: [t.py]\nrun: python3 t.py";

// The status, the assignment's keys, the student's a.c, and the assignment's other files.
const rows = [
  ["error", "program: { entry: a.c, flags: [-lno-such-library] }", right],
  ["error", "program: { entry: a.c, flags: [-lno-such-library] }", needsHeader],
  ["error", "program: { entry: a.c, flags: [-std=c3000] }", right],
  ["error", "build: gcc a.c -lno-such-library 2>&1\nrun: ./a.out", right],
  ["error", "build: no-such-cc a.c 2>&1\nrun: ./a.out", right],
  ["error", "build: no-such-cc a.c; true\nrun: ./a.out", right],
  ["error", "build: no-such-cc a.c 2>/dev/null\nrun: ./a.out", right],
  ["error", "build: no-such-cc a.c || exit 1\nrun: ./a.out", right],
  ["error", "build: clang-99 a.c || gcc-99 a.c\nrun: ./a.out", right],
  ["passed", "build: clang-99 a.c || gcc a.c\nrun: ./a.out", right],
  ["passed", "build: clang-99 --version; gcc a.c\nrun: ./a.out", right],
  ["failed", "build: clang-99 a.c || gcc a.c\nrun: ./a.out", "oops"],
  ["failed", "build: clang-99 --version; gcc a.c\nrun: ./a.out", says("wrong")],
  ["error", byMake, right, { Makefile: "CC = clang-99\nall:\n\t$(CC) a.c\n" }],
  ["error", byMake, right, { Makefile: "all:\n\tgcc a.c -lnosuchlib\n" }],
  ["error", byMake, needsHeader, { Makefile: "all:\n\tgcc a.c -lnosuchlib\n" }],
  ["failed", byMake, "oops", { Makefile: "all:\n\t-no-lint a.c\n\tgcc a.c\n" }],
  ["failed", byMake, "oops", { Makefile: "all:\n\tclang-99 a.c || gcc a.c\n" }],
  ["error", byScript, right, { "check.sh": "./a.out && no-such-diff a b" }],
  ["error", "provide: [check.sh]\nrun: ./check.sh", right, { "check.sh": "#!/bin/no-such-sh\n" }],
  ["failed", byScript, says("sh: 1: Total: not found"), { "check.sh": "echo Total; ./a.out" }],
  ["error", "submit: [a.c]\nrun: python3 -m no_such_pytest", right],
  ["error", "run: python3 -S -m pytest_cov_x 2>&1\nsubmit: ['*.c']", right],
  ["error", byTest, right, { "t.py": "import os, no_such_numpy" }],
  ["failed", "provide: [t.py]\nrun: python3 t.py", right, { "t.py": "import their_stats" }],
  ["failed", byTest.replace("a.c", "a.c, stats.py"), right, { "t.py": "import stats" }],
  ["error", "provide: [l.h]\nprogram: a.c", '#include "l.h"', { "l.h": "#include <nosuchlib.h>" }],
  ["failed", "provide: [l.h]\nprogram: a.c", '#include "l.h"', { "l.h": '#include "theirs.h"' }],
  ["failed", "program: a.c", needsHeader],
  ["failed", "program: a.c", says("No module named numpy")],
  ["failed", "program: { entry: a.c, flags: [-lm] }", lying],
  ["failed", "build: gcc a.c -L. -ltheirs\nrun: ./a.out", right],
  ["failed", "run: sh a.c apple", 'echo "sh: 1: $1: not found" >&2; exit 127'],
  ["failed", "run: cd . && sh a.c", 'echo "sh: 1: cd: not found" >&2; exit 127'],
  ["failed", "build: sh a.c\nrun: ./a.out", "no-such-cc x.c"],
];

const sample = "solutions: [{ path: wrong, fails: [case 1] }, { path: right }]";
const withRight = (source) => ({ "right/a.c": source, "wrong/a.c": "" });
const spins = "int main(void) { for (;;); }";
const hushed = "build: gcc a.c\nrun: ./a.out && { no-such-diff || false; } 2>/dev/null";

const rowsWithRightSolution = [
  ["error", `program: a.c\n${sample}`, `\n${needsHeader}`, withRight(needsHeader)],
  ["error", "program: a.c\nreference: right", needsHeader, withRight(needsHeader)],
  ["error", `${hushed}\n${sample}`, right, withRight(right)],
  ["error", `program: a.c\nlimits: { time: 50ms }\n${sample}`, spins, withRight(spins)],
  ["failed", "program: a.c\nlimits: { time: 50ms }\nreference: right", spins, withRight(spins)],
  ["failed", `program: a.c\nlimits: { time: 50ms }\n${sample}`, spins, withRight(right)],
  ["failed", `program: a.c\n${sample}`, needsHeader, withRight(right)],
  ["failed", `program: a.c\n${sample}`, "oops", withRight(needsHeader)],
  ["passed", `program: a.c\n${sample}`, right, withRight(needsHeader)],
  ["failed", `program: a.c\n${sample}`, needsHeader],
];

for (const [status, keys, source, files] of [...rows, ...rowsWithRightSolution]) {
  const title = `${JSON.stringify([keys, source, files])} ends as ${status}`;
  testWith(
    "gcc",
    "make",
    "python3",
  )(title, async () => {
    const yaml = `${keys}\ncases: [{ expect: { exit: 0 } }]`;
    const report = await grade({ "assignment.yaml": yaml, ...files }, { "a.c": source });
    const score = { error: null, failed: 0, passed: 1 }[status];
    expect([report.status, report.score], report.cases[0].message).toEqual([status, score]);
    expect(report.cases[0].lacks).toBeUndefined();
  });
}

describe("a module that only the solutions import", () => {
  const source = { "a.py": "import no_such_numpy\ndef one(): return 1" };
  const cases =
    "program: a.py\ncases: [{ name: one, call: { function: one }, expect: { returns: 1 } }]";
  const withSample = {
    "assignment.yaml": `${cases}\nsolutions: [{ path: right }]`,
    "right/a.py": source["a.py"],
  };

  testWith("python3")("is no zero on the server, which grades from a copy", async () => {
    const files = Object.entries(withSample).map(([path, text]) => [`hw1/${path}`, text]);
    const course = await serveCourse(makeCourse(Object.fromEntries(files)));
    await course.as("s1").submit({ "a.py": "import no_such_numpy" });
    expect((await course.as("t1").submit({ "a.py": "import no_such_numpy" })).status).toBe(201);
    expect((await course.as("t1").pretest()).body.report).toMatchObject({
      status: "error",
      score: null,
    });
  });

  testWith("python3")("is a problem of the suite to `verify`", async () => {
    const { exitCode, stdout } = await casegrade(["verify", folderWith(withSample)]);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('right fails "one"')]);
  });

  testWith("python3")("gets a warning from `grade` where there is no right solution", async () => {
    const gradeClass = async (third) => {
      const work = {
        "al/a.py": source["a.py"],
        "bo/a.py": `\n${source["a.py"]}`,
        "cy/a.py": third,
      };
      const out = folderWith();
      const args = [
        "grade",
        folderWith({ "assignment.yaml": cases }),
        folderWith(work),
        "--out",
        out,
      ];
      const { stderr } = await casegrade([...args, "--no-sandbox"]);
      return [stderr, readFileSync(join(out, "index.html"), "utf8")];
    };
    for (const text of await gradeClass("oops("))
      expect(text).toMatch(/2 of 3 students fail in the same way.*no_such_numpy/);
    for (const text of await gradeClass("def one(): return 1"))
      expect(text).not.toContain("in the same way");
  });
});

test("the right solution is not asked about a bonus", async () => {
  const yaml =
    "run: sh a.sh\nsolutions: [{ path: right }]\ncases: [{ bonus: true, expect: { exit: 0 } }]";
  const report = await grade(
    { "assignment.yaml": yaml, "right/a.sh": "exit 1" },
    { "a.sh": "exit 1" },
  );
  expect(report.cases[0].status).toBe("failed");
});
