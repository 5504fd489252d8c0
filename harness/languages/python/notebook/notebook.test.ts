import { expect } from "vitest";
import { renderReport } from "../../../api.ts";
import { byName, grade, outcomes } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const test = testWith("python3");

/** Its first cell is text, so the code starts at cell 2. */
function notebook(...sources) {
  const outputs = [{ output_type: "stream", name: "stdout", text: ["saved\n"] }];
  const code = sources.map((source) => ({
    cell_type: "code",
    source: source.split(/(?<=\n)/),
    outputs,
  }));
  return JSON.stringify({
    nbformat: 4,
    metadata: {},
    cells: [{ cell_type: "markdown", source: "# Lab" }, ...code],
  });
}

test("a run takes the cells in order, and stops at the first that fails", async () => {
  const lab = notebook(
    "%matplotlib inline\n!pip install numpy\nfrom IPython.display import HTML, display\nimport helper",
    "%%writefile made.py\nword = 'é😀'",
    "%%capture\nprint('hidden')\nimport asyncio, made\nawait asyncio.sleep(0)",
    "%%time\nn = int(input())\ndisplay(HTML('<b>'))\nn",
    "def share(n):\n    return helper.total // n",
    "if __name__ == '__main__':\n    print(share(n), made.word)",
    "if n == 2:\n    while True: print(n)\nif n == 3:\n    __import__('time').sleep(9)",
  );
  const report = await grade(
    `program: lab.ipynb
cases:
  - { name: right, stdin: "1", expect: { stdout: "6 é😀\\n" } }
  - { name: raises, stdin: "0", expect: { stdout: "0" } }
  - { name: floods, stdin: "2", expect: { stdout: "3" }, limits: { time: 1s, output: 1KB } }
  - { name: sleeps, stdin: "3", expect: { stdout: "2" }, limits: { wall: 1s } }`,
    { "lab.ipynb": lab, "helper.py": "total = 6" },
  );
  const { right, raises, floods, sleeps } = byName(report);
  expect(right).toMatchObject({ status: "passed" });
  expect(raises.trace).toEqual([
    { file: "lab.ipynb", cell: 6, line: 2, function: "share", text: "return helper.total // n" },
    { file: "lab.ipynb", cell: 7, line: 2, text: "print(share(n), made.word)" },
  ]);
  expect(floods.trace).toMatchObject([{ cell: 8, line: 2 }]);
  expect(sleeps.trace).toMatchObject([{ cell: 8, line: 4 }]);
  expect(await renderReport(report, "terminal")).toContain("lab.ipynb, cell 6, line 2, in share");
});

test("for calls, a cell that fails costs only what it would have defined", async () => {
  const lab = notebook(
    "print('trying')\nname = input()\nrate = 2",
    "def broken(:\n    pass",
    "exit()",
    "def right(): return input()\ndef late(): return rate\ndef wrong(): return 0\ndef slow():\n    while True: pass",
  );
  const cases = ["right", "broken", "late", "wrong", "absent", "slow"].map(
    (name) =>
      `  - { name: ${name}, stdin: a, call: { function: ${name} }, expect: { returns: a, stdout: "" } }`,
  );
  const yaml = `program: { entry: [lab.py, lab.ipynb] }\nlimits: { time: 1s }\ncases:\n${cases.join("\n")}`;
  const { right, broken, late, wrong, absent, slow } = byName(
    await grade(yaml, { "lab.ipynb": lab }),
  );
  expect(right.status).toBe("passed");
  expect(broken.message).toMatch(/^Cell 3 stopped with SyntaxError/);
  expect(broken.trace).toMatchObject([{ cell: 3, line: 1, text: "def broken(:" }]);
  expect(late.message).toContain("line 2 of cell 2 stopped with EOFError");
  expect(wrong.message + absent.message).not.toMatch(/cell/i);
  expect(slow).toMatchObject({ kind: "time", trace: [{ cell: 5, line: 5, function: "slow" }] });
});

test("a notebook that cannot be run is a failed build", async () => {
  const files = {
    "is empty": "",
    "cut short": notebook("x = 1").slice(0, 40),
    "not JSON": "print(1)",
    "no list of cells": "null",
    "cell 1 cannot be read": '{ "cells": [{ "cell_type": "code", "source": [1] }] }',
    "not for Python": '{ "cells": [], "metadata": { "kernelspec": { "language": "R" } } }',
  };
  const names = Object.keys(files);
  const cases = names.map(
    (name, at) => `{ name: ${name}, program: a${at}.ipynb, expect: { exit: any } }`,
  );
  const report = await grade(
    `cases: [${cases}]`,
    Object.fromEntries(names.map((name, at) => [`a${at}.ipynb`, files[name]])),
  );
  expect(new Set(Object.values(outcomes(report)))).toEqual(new Set(["build"]));
  for (const { name, message } of report.cases) expect(message).toContain(name);
});
