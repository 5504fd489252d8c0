import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";
import { expect } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { exportGradescope } from "../export/gradescope/export-gradescope.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { byName, grade, outcomes } from "../testing/grade.ts";
import { testWithPythonModule } from "../testing/tools.ts";

const test = testWithPythonModule("numpy");

const module = {
  "hw/assignment.yaml": `program: a.py
reference: reference.ts
cases:
  - { name: sorts, generate: lists, count: 4 }
  - { name: halves, generate: arrays, count: 1 }
  - { name: pairs, call: { function: pairs, args: [!set [1, 2]] } }
  - { name: refuses, call: { function: pairs, args: [!set []] } }
  - { name: written, call: { function: sort, args: [[1, 3]], kwargs: { down: true } }, expect: { arguments: [[3, 1]] } }`,
  "hw/reference.ts": `import { defineReference, fc, ndarray, raises, tuple } from "casegrade";
export default defineReference({
  exports: {
    sort(items: number[], { down }: { down: boolean }) {
      items.sort((a, b) => (down ? b - a : a - b));
    },
    halve: (items: number[]) => items.map((item) => item / 2),
    pairs(items: Set<number>) {
      if (items.size === 0) throw raises("ValueError", "empty");
      return new Set([...items].map((item) => tuple([item, item])));
    },
  },
  generators: {
    lists: fc.array(fc.nat(9), { minLength: 2 }).map((items) => ({
      call: { function: "sort", args: [items], kwargs: { down: false }, checkArguments: true },
    })),
    arrays: fc.constant({ call: { function: "halve", args: [ndarray([1, 4], "float")] } }),
  },
});`,
  "right/a.py": `def sort(items, down): items.sort(reverse=down)
def halve(items): items /= 2; return items
def pairs(items):
    if not items: raise ValueError("empty")
    return {(item, item) for item in items}`,
  "wrong/a.py": `def sort(items, down): sorted(items)
def halve(items): return items // 2
def pairs(items):
    if not items: raise ValueError("none")
    return [(item, item) for item in items]`,
};

test("a reference module gives them, and the exports keep them", async () => {
  const cwd = folderWith(module);
  const wrong = byName((await gradeToJson("hw", "wrong", [], { cwd })).report);
  expect(wrong.sorts.input.call).toMatch(/^sort\(\[\d, 0\], down=False\)$/);
  expect(wrong.sorts.message).toContain("must change it");
  expect(wrong.halves.input.call).toBe("halve(np.array([1.0, 4.0]))");
  expect(wrong.pairs.message).toContain("a list, where a set is expected");
  expect(wrong.refuses.message).toContain("wrong message");
  await casegrade(["export", "student", "hw", "--out", "public"], { cwd });
  const yaml = readFileSync(join(cwd, "public/assignment.yaml"), "utf8");
  expect(yaml).toContain("!set [!tuple [1, 1], !tuple [2, 2]]");
  expect(yaml).toContain("message: empty");
  expect((await gradeToJson("public", "right", [], { cwd })).exitCode).toBe(0);
  const { needs } = await exportGradescope(await loadAssignment(join(cwd, "hw")));
  expect(needs.debianPackages).toContain("python3-numpy");
});

test("`verify` holds the reference to written arguments, and mutants to theirs", async () => {
  const cwd = folderWith(module);
  const { stdout } = await casegrade(["verify", "hw", "--mutate"], { cwd });
  expect(stdout).toContain("no problems");
  expect(stdout).not.toContain("a - b");
  const yaml = module["hw/assignment.yaml"].replace("[[3, 1]]", "[[1, 3]]");
  const other = folderWith({ ...module, "hw/assignment.yaml": yaml });
  expect((await casegrade(["verify", "hw"], { cwd: other })).stdout).toContain(
    'what "written" expects disagrees',
  );
});

test("a reference program asks for its sets and arguments, but not its tuples or messages", async () => {
  const report = await grade(
    {
      "assignment.yaml": `program: a.py
reference: right/a.py
cases:
  - { name: tuple, call: { function: pair } }
  - { name: set, call: { function: pairs, args: [[1]] } }
  - { name: message, call: { function: pairs, args: [[]] } }
  - { name: unchecked, call: { function: sort, args: [[2, 1], false] } }
  - { name: checked, call: { function: sort, args: [[2, 1], false], checkArguments: true } }`,
      "right/a.py": `${module["right/a.py"]}\ndef pair(): return (1, 2)`,
    },
    { "a.py": `${module["wrong/a.py"]}\ndef pair(): return [1, 2]` },
  );
  expect(outcomes(report)).toEqual({
    tuple: "passed",
    set: "output",
    message: "passed",
    unchecked: "passed",
    checked: "output",
  });
});

test("a checker gets the arguments and the message", async () => {
  const { cases } = await grade(
    {
      "assignment.yaml": `program: a.py
compare: { checker: { file: tell.ts } }
cases: [{ call: { function: f, args: [!set [1]], kwargs: { by: 2 }, checkArguments: true } }]`,
      "tell.ts": `export default ({ input, actual }) => ({
  pass: false,
  message: [input.call[0].kwargs.by, actual.arguments[0].size, actual.message].join(),
});`,
    },
    { "a.py": "def f(items, by): items.clear(); raise ValueError('no')" },
  );
  expect(cases[0].message).toMatch(/^2,0,no\n/);
});

test("without numpy, a case with an array is a grader error, and `doctor` says so", async () => {
  const cwd = folderWith({
    "assignment.yaml": `program: a.py
cases:
  - { name: argument, call: { function: f, args: [!ndarray [1]] }, expect: { returns: 1 } }
  - { name: result, call: { function: f }, expect: { returns: !ndarray [1] } }
  - { name: neither, call: { function: f }, expect: { returns: 1 } }`,
    "work/a.py": "def f(*args): import numpy",
  });
  const bare = folderWith({});
  chmodSync(bare, 0o755);
  execaSync("python3", ["-m", "venv", "--without-pip", bare]);
  const env = { PATH: [join(bare, "bin"), process.env.PATH].join(delimiter) };
  const { report } = await gradeToJson(".", "work", [], { cwd, env });
  expect(outcomes(report)).toEqual({ argument: "error", result: "error", neither: "crash" });
  expect((await casegrade(["doctor"], { env })).stdout).toMatch(/✗ numpy +missing/);
});
