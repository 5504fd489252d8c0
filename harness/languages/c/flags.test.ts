import { describe, expect, test } from "vitest";
import { grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const largest = `#include <stdio.h>
int main(void) {
  int n, x, best;
  if (scanf("%d", &n) != 1) return 1;
  for (int i = 0; i < n; i++) {
    if (scanf("%d", &x) != 1) return 1;
    if (i == 0 || x > best) best = x;
  }
  printf("%d\\n", best);
}`;

const suiteOf = (flags, file = "a.c") => `program: { entry: ${file}, flags: [${flags}] }
cases:
  - { name: plain, stdin: &in "2 3 4", expect: &out { stdout: "4\\n" } }
  - { name: probed, closeFiles: true, stdin: *in, expect: *out }
  - { name: sanitized, memoryCheck: true, stdin: *in, expect: *out }`;
const all = (outcome) => ({ plain: outcome, probed: outcome, sanitized: outcome });

describe("the assignment's flags alone decide whether code builds", () => {
  test("a warning that only optimising finds is no error", async () => {
    expect(outcomes(await grade(suiteOf("-Wall, -Werror"), { "a.c": largest }))).toEqual(
      all("passed"),
    );
  });

  test.each([
    ["a wrong format", "-Wall, -Werror", largest.replace('"%d\\n"', '"%ld\\n"')],
    ["a POSIX function", "-std=c99, -Werror", largest.replace("int n,", "fileno(stdin); int n,")],
    [
      "a variable as a label",
      "-std=c99",
      largest.replace("int n,", "const int k = 1; switch (0) { case k:; } int n,"),
    ],
  ])("%s stays an error", async (_, flags, source) => {
    expect(outcomes(await grade(suiteOf(flags), { "a.c": source }))).toEqual(all("build"));
  });

  test("a built-in function makes a constant", async () => {
    const source = `#include <math.h>\ndouble root = sqrt(2.0);\n${largest}`;
    expect(outcomes(await grade(suiteOf(""), { "a.c": source }))).toEqual(all("passed"));
  });
});

describe("a failed build", () => {
  test.each([
    ["program: { entry: a.c, flags: [-Wall] }", "gcc -g -o a a.c -Wall -lm"],
    ["program: { entry: a.c, flags: [-Wall] }\nmemoryCheck: true", "gcc -Wall -c a.c"],
    ["build: gcc a.c\nrun: ./a.out", "gcc a.c"],
    ["program: a.js", "node --check a.js"],
  ])("shows its command: %s", async (head, reproduce) => {
    const report = await grade(`${head}\ncases: [{ expect: { exit: 0 } }]`, {
      "a.c": "(",
      "a.js": "(",
    });
    expect(report.cases[0]).toMatchObject({ kind: "build", reproduce });
  });

  testWith("gcc")("does not show the flags of a limited case", async () => {
    const yaml = `program: { entry: a.c, flags: [-DKEY=4711] }
cases: [{ feedback: limited, expect: { exit: 0 } }]`;
    const shown = JSON.stringify(await grade(yaml, { "a.c": "(" }, { view: "student" }));
    expect(shown).toContain("The build failed");
    expect(shown).not.toContain("4711");
  });
});
