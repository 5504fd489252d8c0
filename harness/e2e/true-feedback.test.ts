// What a failure says must be true of the run, and must name the cause where that can be known.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { renderReport } from "../report/render.ts";
import { folderWith } from "../testing/folders.ts";
import { grade } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

const oneCase = 'cases: [{ expect: { stdout: "done\\n" } }]';
const firstCase = async (yaml, files) => (await grade(yaml, files)).cases[0];

describe("a program that prints, and then crashes or hangs, shows its last lines", () => {
  const printing = (then) =>
    `#include <stdio.h>\nint main(void) { for (int i = 1; i <= 9; i++) printf("step %d\\n", i); ${then} }`;
  const programs = {
    "C, crash": ["main.c", printing("*(volatile int *)0 = 1;")],
    "C, loop": ["main.c", printing("for (;;);")],
    "Python, loop": ["main.py", 'for i in range(1, 10): print("step", i)\nwhile True: pass'],
  };

  testWith("gcc", "python3").each(Object.keys(programs))("%s", async (name) => {
    const [file, source] = programs[name];
    const yaml = `program: ${file}\nlimits: { time: 400ms }\n${oneCase}`;
    const report = await grade(yaml, { [file]: source });
    expect(report.cases[0].stdout).toBe("…\nstep 5\nstep 6\nstep 7\nstep 8\nstep 9\n");
    expect(await renderReport(report, "terminal")).toMatch(/Its last output:\n.*step 9/s);
  });
});

describe("the opening of a report names the cause", () => {
  const openingOf = async (cases, script) => {
    const report = await grade(`run: [sh, main.sh]\ncases: [${cases}]`, { "main.sh": script });
    const text = await renderReport(report, "terminal", { width: 80 });
    return text.split("\n").slice(0, 8).join(" ").replace(/ +/g, " ");
  };

  test.each([
    [
      "on standard output, where only the exit code is checked",
      "{ expect: { exit: 0 } }",
      "echo starting; echo FAIL: add; exit 1",
      "exit code 1, where 0 is expected. Its last output: FAIL: add",
    ],
    [
      "in an answer that is split over both streams",
      '{ expect: { stdout: "hi\\n" } }',
      "printf hi; echo >&2",
      'lacks part of the answer: the "\\n" went to standard error',
    ],
    [
      "in a file that was appended to",
      '{ files: { a: "old\\n" }, expect: { files: { a: "new\\n" } } }',
      "echo new >> a",
      "still has its old content",
    ],
    [
      "in debugging lines, with the number of cases",
      [1, 2, 3].map((n) => `{ args: [${n}], expect: { stdout: "${n}\\n" } }`),
      "echo DEBUG $1; echo $1",
      'before the answer: "DEBUG 1", and likewise elsewhere: that would pass 3 cases',
    ],
  ])("%s", async (_, cases, script, cause) => {
    expect(await openingOf(cases, script)).toContain(cause);
  });
});

test("no change is promised where an input that was not tried may still fail", async () => {
  const reference = `import { defineReference, fc } from "casegrade";
export default defineReference({
  run: () => ({ stdout: "a\\n" }),
  generators: { any: fc.nat().map((n) => ({ args: [String(n)] })) },
});`;
  const yaml = `reference: r.ts\nrun: [sh, main.sh]\ncases: [{ name: written }, { name: more, generate: any }]`;
  const report = await grade(
    { "assignment.yaml": yaml, "r.ts": reference },
    { "main.sh": "printf a" },
  );
  expect(report.cases.map(({ cause, change }) => [cause, change])).toEqual([
    [1, 'End the last line with "\\n"'],
    [1, undefined],
  ]);
});

describe("a file that `submit` left out", () => {
  const needs = {
    "a Python program opens": ["main.py", 'open("mine.txt")', "mine.txt"],
    "a Python program imports": ["main.py", "import helper", "helper.py"],
    "a C program includes": ["main.c", '#include "mine.h"\nint main(void) {}', "mine.h"],
    "a C program opens unchecked": [
      "main.c",
      '#include <stdio.h>\nint main(void) { return fgetc(fopen("mine.txt", "r")); }',
      "mine.txt",
    ],
  };

  testWith("gcc", "python3").each(Object.keys(needs))("is named, if %s it", async (name) => {
    const [file, source, other] = needs[name];
    const yaml = `program: ${file}\nsubmit: [${file}]\n${oneCase}`;
    const { message, reproduce } = await firstCase(yaml, { [file]: source, [other]: "" });
    expect(message.split("\n")[0]).toContain(`${other}, which was left out`);
    expect(reproduce).toBeUndefined();
  });

  testWith("python3")("is not named, if the program does not use it", async () => {
    const files = { "main.py": "1 / 0", "mine.txt": "" };
    const { message } = await firstCase(`program: main.py\nsubmit: [main.py]\n${oneCase}`, files);
    expect(message).not.toContain("left out");
  });
});

testWith("gcc").each(["", "submit: [m.c]\n"])(
  "an executable named m.c is said to be compiled (%j)",
  async (submit) => {
    const files = { "m.c": readFileSync("/bin/true") };
    const { message } = await firstCase(`${submit}program: m.c\n${oneCase}`, files);
    expect(message).toBe("m.c is a compiled file, and not source code.");
  },
);

describe.each([
  [
    "rb",
    "class GameBoard\n  def initialize(rows) = @rows = rows\n  def word(NAME, *cells) = nil.upcase\nend",
  ],
  [
    "py",
    "class GameBoard:\n  def __init__(self, rows): self.rows = rows\n  def word(self, NAME, *cells): return None.upper()",
  ],
])("in a .%s file, a parameter before the rest", (ending, source) => {
  const yaml = `program: a.${ending}
cases:
  - call: [{ new: GameBoard, args: [[]] }, { method: word, args: [[0, 0], [0, 1]] }]
    expect: { returns: ab }`;
  const headline = async (name) =>
    (await firstCase(yaml, { [`a.${ending}`]: source.replace("NAME", name) })).message.split(
      "\n",
    )[0];

  testWith("ruby", "python3")("is one too many if it names the object or its data", async () => {
    for (const name of ["board", "rows"]) {
      expect(await headline(name)).toContain(`a parameter too many: ${name}`);
    }
    expect(await headline("first")).not.toContain("too many");
  });
});

testWith("go").each([{}, { "go.mod": "module m\ngo 1.19\nrequire github.com/a/b v1.0.0\n" }])(
  "Go says that packages are not downloaded (%#)",
  async (files) => {
    const source = 'package main\nimport _ "github.com/a/b"\nfunc main() {}\n';
    const { message } = await firstCase(`program: main.go\n${oneCase}`, {
      "main.go": source,
      ...files,
    });
    expect(message).toMatch(/github.com\/a\/b .*packages are not downloaded/);
    expect(message).not.toContain("GOPROXY");
  },
);

test.each(["seq 30000", "yes same | head -30000"])(
  "the lines of `%s` on standard error add up",
  async (command) => {
    const report = await grade(`run: [sh, main.sh]\n${oneCase}`, {
      "main.sh": `${command} >&2; exit 1`,
    });
    const text = await renderReport(report, "terminal");
    const lines = text.split("Standard error:\n")[1].match(/^ +│ .*/gm);
    const amounts = lines.map((line) =>
      Number(/… \D*([\d,]+)/.exec(line)?.[1].replace(",", "") ?? 1),
    );
    expect(amounts.reduce((sum, amount) => sum + amount)).toBe(30_000);
  },
);

test.each([
  ["expect: { stdout: { noneOf: [a] } }", undefined],
  ["expect: { stdout: { notContains: a } }", "not"],
  ["rules: { file: a.c, mustUse: puts }", undefined],
  ["rules: { file: a.c, mustNotUses: puts }", "mustNotUse"],
  ["expect: { stdout: { allof: [a] } }", "allOf"],
])("a suggestion for `%s` keeps the meaning", async (keys, suggestion) => {
  const folder = folderWith({ "assignment.yaml": `run: cat\ncases: [{ ${keys} }]` });
  const { hint } = await loadAssignment(folder).catch((error) => error);
  expect(/Did you mean "(\w+)"/.exec(hint)?.[1]).toBe(suggestion);
});
