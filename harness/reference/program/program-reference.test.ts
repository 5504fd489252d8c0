import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../../checks/load-assignment.ts";
import { casesOf } from "../../model/assignment.ts";
import { folderWith } from "../../testing/folders.ts";
import { grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { openReference } from "../open-reference.ts";

const echoInC = `#include <stdio.h>
int main(int n, char **args) { for (int i = 1; i < n; i++) puts(args[i]); return n - 1; }`;
const echoInPython = "import sys\nfor a in sys.argv[1:]: print(a)\nsys.exit(len(sys.argv) - 1)";

/** The reference's answer to each case, or its error. */
async function answersIn(folder, options = {}) {
  const assignment = await loadAssignment(folder);
  const reference = await openReference(assignment, { jobs: 1, ...options });
  const ask = ({ task }) =>
    reference.answer(task.input, task).then(
      ({ stdout, exit, files, result }) =>
        result ?? { stdout: `${stdout}`, exit, files: [...files.keys()].sort() },
      (error) => `${error.name}: ${error.message}`,
    );
  return Promise.all(casesOf(assignment).map(ask)).finally(() => reference.close());
}

const answers = (yaml, files, options) =>
  answersIn(folderWith({ "assignment.yaml": yaml, ...files }), options);

describe("which kind of reference a script is", () => {
  test.each([
    ["module", 'import { fc } from "casegrade";'],
    ["module", "export default { run: () => ({}) };"],
    ["module", "const it = { async run() {} };\nexport default it;"],
    ["module", "module.exports = { exports: { add } };"],
    ["program", "console.log(1);"],
    ["program", "export default class Job { run() {} }"],
    ["program", "module.exports = { add, subtract };"],
  ])("a %s: %s", async (kind, source) => {
    const yaml = "reference: a.js\nrun: cat\ncases: [{}]";
    const folder = folderWith({ "assignment.yaml": yaml, "a.js": source });
    expect((await loadAssignment(folder)).reference.kind).toBe(kind);
  });
});

test.each([
  ["reference: s/a.py\ncases: [{ generate: g }]", /:3:\d+: a generator needs a reference module/],
  ["reference: s\ncases: [{ compare: { checker: c } }]", /a checker needs a reference module/],
  ["reference: s/a.py\nprovide: s\ncases: [{}]", /hand the reference to every program/],
  ["reference: .\ncases: [{}]", /holds the assignment itself/],
])("refuses %j", async (yaml, message) => {
  const folder = folderWith({ "assignment.yaml": `run: cat\n${yaml}`, "s/a.py": "" });
  await expect(loadAssignment(folder)).rejects.toThrow(message);
});

testWith("gcc")("one file replaces the expected one, under a driver", async () => {
  const yaml = `reference: mine.c
provide: twice.h
program: { entry: twice.c, driver: driver.c }
cases: [{ env: { N: 21 } }]`;
  const files = {
    "twice.h": "int twice(int);",
    "mine.c": '#include "twice.h"\nint twice(int n) { return 2 * n; }',
    "driver.c": `#include <stdio.h>\n#include <stdlib.h>\n#include "twice.h"
int main(void) { printf("%d", twice(atoi(getenv("N")))); }`,
  };
  expect(await answers(yaml, files)).toEqual([{ stdout: "42", exit: 0, files: [] }]);
});

testWith("gcc", "python3")("a Python reference grades a C assignment", async () => {
  const assignment = {
    "assignment.yaml": `reference: mine.py
build: gcc -o echo echo.c
run: ./echo first
cases: [{ name: a, args: [x] }]`,
    "mine.py": echoInPython,
  };
  expect(outcomes(await grade(assignment, { "echo.c": echoInC }))).toEqual({ a: "passed" });
  const wrong = { "echo.c": echoInC.replace("i = 1", "i = 2") };
  expect(outcomes(await grade(assignment, wrong))).toEqual({ a: "output" });
});

testWith("gcc")("a preset gets the options of `run`, and cannot enter its script", async () => {
  const yaml = `reference: mine.c
cases: [{ run: python3 echo.py -v, args: [x] }, { run: python3 echo.py | sort }]`;
  const [plain, script] = await answers(yaml, { "mine.c": echoInC });
  expect(plain).toMatchObject({ stdout: "-v\nx\n", exit: 2 });
  expect(script).toContain("cannot take the student's place");
});

testWith("python3")("a preset serves a provided script, and ignores a Makefile", async () => {
  const yaml = `reference: mine.py
provide: [twice, Makefile]
cases:
  - { program: echo.c, run: ./twice }
  - { build: make, run: ./echo, args: [y] }
  - { build: make, run: make run }`;
  const [script, made, unclear] = await answers(yaml, {
    "mine.py": echoInPython,
    twice: "#!/bin/sh\n./echo x; ./echo x",
    Makefile: "echo: echo.c",
  });
  expect([script.stdout, made.stdout]).toEqual(["x\nx\n", "y\n"]);
  expect(unclear).toContain("cannot take the student's place");
});

testWith("python3")("a folder answers for each program that it has, and no other", async () => {
  const yaml = "reference: s\ncases: [{ program: a.py }, { program: b.c }, { program: c.py }]";
  const [a, b, c] = await answers(yaml, { "s/a.py": "print('a')", "s/b.py": "print('b')" });
  expect([a.stdout, b.stdout]).toEqual(["a\n", "b\n"]);
  expect(c).toContain("the reference has no c.py");
});

testWith("python3").each(["*.py", "*.c"])("an entry may be the glob %s", async (glob) => {
  const yaml = `reference: mine.py\nprogram: "${glob}"\ncases: [{ args: [x] }]`;
  expect(await answers(yaml, { "mine.py": echoInPython })).toMatchObject([{ stdout: "x\n" }]);
});

testWith("python3")("only files that the assignment names are part of an answer", async () => {
  const yaml = `reference: mine.py
program: main.py
cases: [{ args: [--to=./named] }, { expect: { files: { fixed: "" } } }]`;
  const source = "for name in ['named', 'fixed', 'scratch']: open(name, 'w')";
  const [first] = await answers(yaml, { "mine.py": source });
  expect(first.files).toEqual(["fixed", "named"]);
});

testWith("python3")("calls are answered, and a mistake is no answer", async () => {
  const calls = ["half, args: [4]", "half, args: [3]", "mistake", "absent"];
  const yaml = `reference: mine.py
program: half.py
cases: [${calls.map((call) => `{ call: { function: ${call} } }`)}]`;
  const source =
    "def half(n):\n  if n % 2: raise ValueError()\n  return n // 2\ndef mistake(): return typo";
  expect(await answers(yaml, { "mine.py": source })).toEqual([
    { kind: "returns", value: { type: "integer", digits: "2" } },
    { kind: "raises", error: "ValueError" },
    expect.stringContaining("crashed in mistake: NameError"),
    expect.stringContaining("does not define absent"),
  ]);
});

describe("the grader's error names a reference that", () => {
  testWith("python3").each([
    ["does not build", "def"],
    ["crashed:", "1 / 0"],
    ["crashed with SIGABRT", "import os\nos.abort()"],
    ["reached its output limit", "while True: print('x' * 99999)"],
    ["reached its wall limit", "import time\ntime.sleep(60)", { deadlineMs: 500 }],
  ])("%s", async (what, source, options) => {
    const yaml = "reference: mine.py\nprogram: main.c\ncases: [{}]";
    const [error] = await answers(yaml, { "mine.py": source }, options);
    expect(error).toMatch(new RegExp(`^GraderError: .*mine.py: the reference ${what}`));
  });
});

testWith("python3")("answers are kept until the reference or a provided file changes", async () => {
  const folder = folderWith({
    "assignment.yaml": "reference: s\nprovide: data\nprogram: main.py\ncases: [{}]",
    "s/main.py": "import uuid\nprint(uuid.uuid4())",
    "s/helper.py": "",
    data: "",
  });
  let last = await answersIn(folder);
  expect(await answersIn(folder)).toEqual(last);
  for (const path of ["s/helper.py", "data"]) {
    appendFileSync(join(folder, path), "#");
    const next = await answersIn(folder);
    expect(next).not.toEqual(last);
    last = next;
  }
});
