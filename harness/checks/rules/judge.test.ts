import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exportStudent } from "../../export/student/export-student.ts";
import { studentView } from "../../model/student-view.ts";
import { folderWith } from "../../testing/folders.ts";
import { grade } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { loadAssignment } from "../load-assignment.ts";

const yamlOf = (rules) => `cases: [{ rules: { ${rules} } }]`;
const verdict = async (rules, files) => (await grade(yamlOf(rules), files)).cases[0];

test("a finding has the file, the line and its text, however the file was saved", async () => {
  const code = "import heapq\r\ndef sort(é):\r\n    return sorted(é)\r\n";
  const rules =
    "file: sort.py, mustNotUse: sorted, mustNotImport: heapq, requireConstructs: recursion";
  expect(
    await verdict(rules, { "src/sort.py": Buffer.from(`\ufeff${code}`, "utf16le"), README: "" }),
  ).toMatchObject({
    status: "failed",
    kind: "rule",
    message: [
      "src/sort.py:1 imports heapq, which is not allowed.",
      "src/sort.py:3 uses sorted, which is not allowed.",
      "src/sort.py must use recursion, but does not.",
    ].join("\n"),
    trace: [{ text: "import heapq" }, { file: "src/sort.py", line: 3, text: "return sorted(é)" }],
  });
});

test("a limited case shows neither the rule nor the line", async () => {
  const yaml = "cases: [{ feedback: limited, rules: { file: a.py, mustNotUse: sorted } }]";
  const report = await grade(yaml, { "a.py": "sorted([])" });
  expect(report.score).toBe(0);
  expect(JSON.stringify(studentView(report))).not.toContain("sorted");
});

test("a provided file is exempt, also from a glob, and a helper file is not", async () => {
  const assignment = {
    "assignment.yaml": `provide: [given.py]\n${yamlOf('file: "*.py", mustNotUse: sorted')}`,
    "given.py": "sorted([])",
  };
  const files = { "a.py": "import given, lib.b", "lib/b.py": "sorted([])", "old/c.py": "sorted(" };
  const { cases } = await grade(assignment, files);
  expect(cases[0].message).toBe("lib/b.py:1 uses sorted, which is not allowed.");
});

// The first is sound, and would not build or run. The second gets past the grammar.
describe.each([
  ["python3", "a.py", "import absent", 'print "a"'],
  ["ruby", "a.rb", "require 'absent'", "def f\n A = 1\nend"],
  ["node", "a.js", "import a from 'absent';", "let a; let a;"],
  ["node", "a.ts", "const a: Absent = 1;", "let a; let a;"],
  ["javac", "A.java", "class A { Absent a; }", "class A { void f() { 1 + 1; } }"],
  ["go", "a.go", 'package a\nimport "absent"', "func f() {}"],
  ["rustc", "a.rs", "mod absent; fn f() { g() }", "let a = 1;"],
])("the language's own parser", (tool, file, sound, broken) => {
  testWith(tool)(`decides whether ${file} parses`, async () => {
    const rules = `file: ${file}, forbidConstructs: loop`;
    expect(await verdict(rules, { [file]: sound })).toMatchObject({ status: "passed" });
    expect(await verdict(rules, { [file]: broken })).toMatchObject({
      status: "skipped",
      kind: "build",
    });
  });
});

test.each([
  ["a broken helper file", { "a.py": "import b", "b.py": "def f(:" }, /b\.py/],
  ["a huge file", { "a.py": `x = "${"a".repeat(2_200_000)}"` }, /too large/],
  ["one name, very often", { "a.py": "x = x\n".repeat(4000) }, /too large/],
  ["a deep file", { "a.py": `x = ${"1 + ".repeat(2100)}1` }, /too deeply|recursion/],
])("%s keeps no rule", async (_, files, message) => {
  expect(await verdict("file: a.py, mustNotUse: sorted", files)).toMatchObject({
    status: "skipped",
    message: expect.stringMatching(message),
  });
});

test("a notebook's findings name the cell", async () => {
  const notebook = (...sources) => ({
    "a.ipynb": JSON.stringify({ cells: sources.map((source) => ({ cell_type: "code", source })) }),
  });
  const rules = "file: a.ipynb, mustNotUse: [sorted, exec]";
  expect(await verdict(rules, notebook("%pylab inline\n!ls", "x = 1\nsorted(x)"))).toMatchObject({
    message: "a.ipynb, cell 2, line 2 uses sorted, which is not allowed.",
    trace: [{ text: "sorted(x)" }],
  });
  expect((await verdict(rules, notebook("", "def f(:"))).message).toContain("a.ipynb, cell 2");
});

describe("C", () => {
  const header = `#include <assert.h>
#include <stdarg.h>
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
#define UNUSED for (;;)
#define TIMES(n) for (int i = 0; i < (n); i++)
#define AGAIN(n) f(n)
/*
#include <string.h> */
#if 0
#include <string.h>
int count; void g( { while (1);
#endif
`;
  const rules =
    "file: a.c, mustNotImport: [string.h, math], forbidConstructs: [loop, recursion, global, ternary]";

  test("macros count where they are used, and the system's never do", async () => {
    const sound =
      "int f(int n, ...) { va_list l; SWAP(n, n); assert(n); return *va_arg(l, char *); }";
    expect(await verdict(rules, { "a.c": header + sound })).toMatchObject({ status: "passed" });
    const files = {
      "a.c": `${header}#include "b.h"\nf(int n) {\nTIMES(n)\nAGAIN(n - 1); }`,
      "b.h": "#include <assert.h>\n\n  # include <math.h>\nint total;",
    };
    expect((await verdict(rules, files)).message.split("\n")).toEqual([
      "b.h:3 includes math.h, which is not allowed.",
      "b.h:4 has the global variable total, which is not allowed.",
      "a.c:15 uses a loop, which is not allowed.",
      "a.c:16 uses recursion, which is not allowed: f calls itself.",
    ]);
  });

  test("code that defeats the grammar is a grader error only where a rule depends on it", async () => {
    const files = { "a.c": "int f(int n) <% while (n) n--; return n; %>" };
    expect((await verdict("file: a.c, forbidConstructs: goto", files)).status).toBe("passed");
    expect((await verdict("file: a.c, forbidConstructs: recursion", files)).status).toBe("error");
  });

  testWith("g++")("<bits/stdc++.h> includes every header", async () => {
    const files = { "a.cpp": "#include <bits/stdc++.h>\n#include <cmath>\n#include <string>" };
    const { message } = await verdict("file: a.cpp, mustNotImport: [math.h, string.h]", files);
    expect(message.split("\n")).toEqual([
      "a.cpp:1 includes bits/stdc++.h, and so math.h, which is not allowed.",
      "a.cpp:2 includes cmath, which is not allowed.",
    ]);
  });
});

test.each([
  ["file: a.py, forbidConstructs: [goto]", 'Python has no construct "goto"'],
  ["file: a.py, noWarnings: true", "only for C and C++"],
  ["file: a.cpp, mustNotUse: list.sort", "not a name in C++"],
  ["file: a.txt, mustNotUse: a", "not a source file"],
  ["file: a.go, forbidConstructs: loop, requireConstructs: for", "no code can have"],
])("`%s` is refused", async (rules, message) => {
  await expect(loadAssignment(folderWith({ "assignment.yaml": yamlOf(rules) }))).rejects.toThrow(
    message,
  );
});

test("an export has the grammars that it needs, and grades with them", async () => {
  const rules = "file: a.py, mustNotImport: os, forbidConstructs: loop, requireConstructs: try";
  const out = join(folderWith({}), "out");
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": yamlOf(rules) }));
  await exportStudent(assignment, out, { runner: true });
  expect(readdirSync(join(out, "casegrade-runner/dist/grammars")).sort()).toEqual([
    "python.wasm",
    "runtime.wasm",
  ]);
  const run = () =>
    execFileSync("node", [
      join(out, "run-tests.mjs"),
      folderWith({ "a.py": "while 1: import os" }),
    ]);
  expect(run).toThrow(
    expect.objectContaining({
      status: 1,
      stdout: expect.toSatisfy((text) => /imports os[\s\S]*a loop[\s\S]*use try/.test(text)),
    }),
  );
});
