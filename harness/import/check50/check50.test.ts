import { expect, test } from "vitest";
import { imported, passes } from "../../testing/imports.ts";
import { testWith } from "../../testing/tools.ts";

const suiteOf = (checks) => ({
  ".cs50.yml": `check50:\n  checks:\n${checks.replace(/^/gm, "    ")}`,
});

testWith("bash")("a step accepts and rejects what check50 does", async () => {
  const rows = [
    ["run: echo say hi there, stdout: hi", true],
    ["run: echo Hi, stdout: hi", false],
    ["run: echo abc, stdout: a.c", false],
    ["run: echo hi >&2, stdout: hi", true],
    ["run: cat, stdin: [a, b], stdout: [a, b, '']", true],
    ["run: printf hi, stdout: hi\\n", false],
    ["run: echo hi, stdout: hi\\n", true],
    ["run: echo 1.5, stdout: 1.50", true],
    ["run: echo 1.5, stdout: '1.50'", false],
    ["run: echo A, stdout: '\\x41'", true],
    ["run: echo 1000 5 0.5, stdout: 1_000", true],
    ["run: echo 5, stdout: +5", true],
    ["run: echo 1.5, stdout: .5", false],
    ["run: exit 3", true],
    ["run: exit 3, exit: 3", true],
    ["run: exit 3, exit: 0", false],
    ["run: kill -SEGV $$", false],
    ["run: no-such-tool a, stdout: a", "error"],
  ];
  const checks = rows.map(([step], index) => `c${index}: [{ ${step} }]`).join("\n");
  const { grade, notices } = await imported("check50", suiteOf(checks));
  expect(passes(await grade())).toEqual(rows.map((row) => row[1]));
  expect(notices).toContain("check50 reads 1.50 as 1.5");
});

testWith("bash")("steps share a folder, and a check is all or nothing", async () => {
  const { grade } = await imported(
    "check50",
    suiteOf(`keeps:
  - { run: sh save.sh, stdin: it's, exit: 0 }
  - { run: cat saved, stdout: it's }
apart:
  - { run: test -e saved, exit: 1 }`),
  );
  expect((await grade({ "save.sh": "cat > saved" })).score).toBe(2);
  expect((await grade({ "save.sh": "cat > saved; exit 1" })).score).toBe(1);
});

test("takes the list of files, and names other keys", async () => {
  const yaml = `check50:
  files: [!exclude "*", !require a.c, !include "*.h"]
  dependencies: [x]
  checks: { a: [{ run: ./a, prompt: x }], b: [] }`;
  const { assignment, notices } = await imported("check50", { ".cs50.yml": yaml });
  expect(assignment.submit).toEqual(["a.c", "**/*.h"]);
  expect(notices).toMatch(/3:3: "dependencies".*\n.*4:29: "prompt".*\n.*"b" is left out/);
});

test.each([
  ["check50: true", /yml:1:10: the checks are written in Python/],
  ["check50: { checks: mine.py }", /Python \(mine.py\)/],
  ["check50: { checks: { a: [{ stdout: a }] } }", /yml:1:26: this step has no "run"/],
  ["check50: { checks: { a: [{ run: a, exit: x }] } }", /yml:1:42: "exit" must be/],
])("refuses %s", async (yaml, error) => {
  await expect(imported("check50", { ".cs50.yml": yaml })).rejects.toThrow(error);
});
