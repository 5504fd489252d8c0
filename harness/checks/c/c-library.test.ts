// A small C library, graded through a driver: faults, forbidden calls, the student's own test.
import { describe, expect, test } from "vitest";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const header = `#include <stdbool.h>
typedef struct { char *left, *right; } Pair;
Pair *pair_new(int size);
void pair_free(Pair *pair);
bool save(const char *path);
`;

const right = `#include <stdio.h>
#include <stdlib.h>
#include "pair.h"
Pair *pair_new(int size) {
  Pair *pair = calloc(1, sizeof *pair);
  if (!pair) return NULL;
  pair->left = malloc(size);
  pair->right = realloc(NULL, size);
  if (!pair->left || !pair->right) {
    pair_free(pair);
    return NULL;
  }
  pair->right[0] = 0;
  return pair;
}
void pair_free(Pair *pair) {
  free(pair->left);
  free(pair->right);
  free(pair);
}
bool save(const char *path) {
  FILE *file = fopen(path, "w");
  if (!file) return false;
  fputs("saved", file);
  return fclose(file) == 0;
}
`;

const driver = `#include <stdio.h>
#include <stdlib.h>
#include "pair.h"
int main(int argc, char **argv) {
  free(malloc(1));
  if (argv[1][0] == 's') return printf("%s\\n", save("out") ? "true" : "false") < 0;
  Pair *pair = pair_new(4);
  puts(pair ? "a pair" : "NULL");
  if (pair) pair_free(pair);
}
`;

const assignment = (yaml) => ({
  "assignment.yaml": `provide: [pair.h]\nprogram: { entry: pair.c, driver: driver.c }\n${yaml}`,
  "pair.h": header,
  "driver.c": driver,
  "right.c": right,
});

describe("faults and calls", () => {
  const suite = assignment(`
memoryCheck: true
closeFiles: true
forbidCalls: { pair_new: [free, pair_free, printf] }
cases:
  - { name: new, args: [new], expect: { stdout: "a pair\\n" } }
  - { name: save, args: [save], expect: { stdout: "true\\n" } }
  - { name: allocation, args: [new], fault: allocation, expect: { stdout: "NULL\\n" } }
  - { name: open, args: [save], fault: open, expect: { stdout: "false\\n" } }
  - { name: disk, args: [save], fault: full-disk, expect: { stdout: "false\\n" } }
`);

  async function failuresWith(from, to) {
    expect(right).toContain(from);
    const report = await grade(suite, { "pair.c": right.replace(from, to) });
    const failed = report.cases.filter(({ status }) => status !== "passed");
    return Object.fromEntries(
      failed.map(({ name, kind, message }) => [name, `${kind}: ${message}`]),
    );
  }

  test("a right library passes, with a main of its own too", async () => {
    expect(await failuresWith("bool save", "int main(void) { return 1; }\nbool save")).toEqual({});
  });

  test("an unchecked allocation is named, with the line that then crashed", async () => {
    expect(await failuresWith(" || !pair->right", "")).toEqual({
      allocation: expect.stringMatching(
        /^crash: When allocation 3 failed \(realloc at pair.c:8\), your program crashed .* at pair.c:13/,
      ),
    });
  });

  test("a leak on the error path is found", async () => {
    expect(await failuresWith("    pair_free(pair);", "    free(pair);")).toEqual({
      allocation: expect.stringMatching(
        /^leak: When allocation 2 failed \(malloc at pair.c:7\).*allocated at pair.c:8/,
      ),
    });
  });

  test("success on a full disk, and an unchecked open", async () => {
    const careless = 'fputs("saved", file);\n  fclose(file);\n  return true;';
    expect(await failuresWith(/if \(!file\)[\s\S]*== 0;/.exec(right)[0], careless)).toEqual({
      open: expect.stringMatching(/^crash: When fopen failed at pair.c:22/),
      disk: expect.stringMatching(/^output: When the disk was full/),
    });
  });

  test("a file left open", async () => {
    const { save } = await failuresWith("fclose(file)", "fflush(file)");
    expect(save).toBe("leak: The file that fopen opened at pair.c:22 was never closed.");
  });

  test.each([
    ["free(malloc(1));", "free"],
    ["pair_free(calloc(1, sizeof *pair));", "pair_free"],
  ])("a forbidden call: %s", async (call, name) => {
    const failures = await failuresWith("  return pair;", `  ${call}\n  return pair;`);
    expect(failures.new).toMatch(
      new RegExp(`^rule: pair_new must not call ${name}, and did at pair.c:14`),
    );
    expect(failures.save).toBeUndefined();
  });

  test("a missing function costs only the cases that call it", async () => {
    const missing = "build: Your code does not define save.";
    expect(await failuresWith("bool save", "bool sav")).toEqual({
      save: missing,
      open: missing,
      disk: missing,
    });
  });

  test("code that does nothing does not pass for code that copes", async () => {
    const { allocation } = await failuresWith(
      "  Pair *pair = calloc",
      "  return NULL;\n  Pair *pair = calloc",
    );
    expect(allocation).toMatch(/allocated no memory/);
  });

  test("code that does not compile gets the compiler's words, and its cases are skipped", async () => {
    const report = await grade(suite, { "pair.c": right.replace("return pair;", "return pear;") });
    expect(new Set(report.cases.map(({ status, kind }) => `${status} ${kind}`))).toEqual(
      new Set(["skipped build"]),
    );
    expect(report.cases[0].message).toMatch(/^pair.c:14:10: error/m);
  });

  test("a driver that does not compile is a grader error", async () => {
    const report = await grade({ ...suite, "driver.c": "int main( {" }, { "pair.c": right });
    expect(report).toMatchObject({ status: "error", score: null });
  });
});

test("the last of thousands of allocations is failed too", async () => {
  const source = `#include <stdlib.h>
int main(void) {
  for (int i = 0; i < 3000; i++) if (!malloc(1)) return 1;
  return malloc(1) ? 0 : 2;
}`;
  const yaml = "program: many.c\ncases: [{ fault: allocation, expect: { exit: 1 } }]";
  const [result] = (await grade(yaml, { "many.c": source })).cases;
  expect(result.message).toMatch(/^When allocation 3001 failed \(malloc at many.c:4\)/);
});

describe("the student's own test", () => {
  const suite = assignment(`
groups:
  - name: library
    cases:
      - { name: new, args: [new], expect: { exit: 0 } }
      - { name: save, args: [save], expect: { exit: 0 } }
  - name: tests
    program: { entry: test.c, sources: [pair.c] }
    cases:
      - { name: own, expect: { stdout: { submitted: expected.txt } } }
      - { name: right, program: { entry: test.c, secret: right.c }, expect: { stdout: { submitted: expected.txt } } }
      - { name: lines, coverage: pair.c }
`);
  const testOf = (body) => `#include <stdio.h>\n#include "pair.h"\nint main(void) { ${body} }`;
  const thorough = testOf('pair_free(pair_new(1)); printf("%d\\n", save("x"));');
  const passed = { new: "passed", save: "passed", own: "passed", right: "passed", lines: "passed" };

  test("passes without reaching the error paths, and with CRLF in its expected output", async () => {
    const report = await grade(suite, {
      "pair.c": right,
      "test.c": thorough,
      "expected.txt": "1\r\n",
    });
    expect(outcomes(report)).toEqual(passed);
  });

  test("is told the lines that it missed, and that it expects a wrong answer", async () => {
    const files = {
      "pair.c": right.replace("== 0", "!= 0"),
      "test.c": testOf('printf("%d\\n", save("x"));'),
      "expected.txt": "0\n",
    };
    const report = await grade(suite, files);
    expect(outcomes(report)).toEqual({ ...passed, right: "output", lines: "rule" });
    const { message } = byName(report).lines;
    expect(message).toContain("pair.c:7  pair->left = malloc(size);");
    expect(message).not.toMatch(/pair.c:(10|11|22) /);
  });

  test("costs only its own cases when it is missing", async () => {
    const missing = { own: "missing-file", right: "missing-file", lines: "missing-file" };
    expect(outcomes(await grade(suite, { "pair.c": right, "expected.txt": "" }))).toEqual({
      ...passed,
      ...missing,
    });
  });
});

testWith("g++")("a C++ driver may include the student's header", async () => {
  const report = await grade(
    {
      "assignment.yaml":
        "program: { entry: twice.cpp, driver: main.cpp }\nforbidCalls: { twice: [abs] }\ncases: [{ name: a, args: [a], expect: { exit: 4 } }, { name: b, args: [b, c], expect: { exit: 6 } }]",
      "main.cpp": '#include "twice.h"\nint main(int argc, char **) { return twice(argc); }',
    },
    {
      "twice.h": "int twice(int);",
      "twice.cpp": "#include <stdlib.h>\nint twice(int n) { return n == 2 ? 4 : abs(n) * 2; }",
    },
  );
  expect(outcomes(report)).toEqual({ a: "passed", b: "rule" });
});
