import { describe, expect, test } from "vitest";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const bugs = `#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char *make(void) { return malloc(8); }
static int deep(int n) { return n < 0 ? 0 : deep(n + 1) + deep(n + 2); }
int main(int argc, char **argv) {
  char *block = make(), *volatile nothing = NULL;
  const char *bug = argv[1];
  if (!strcmp(bug, "leak")) return 0;
  if (!strcmp(bug, "overrun")) block[6 + argc] = 1;
  if (!strcmp(bug, "null")) *nothing = 1;
  if (!strcmp(bug, "overflow")) printf("%d", INT_MAX - 1 + argc);
  if (!strcmp(bug, "recursion")) return deep(argc);
  if (!strcmp(bug, "unset") && block[argc] == 7) puts("seven");
  if (!strcmp(bug, "quote")) fputs("==1==ERROR: AddressSanitizer: heap-use-after-free\\n", stderr);
  free(block);
  if (!strcmp(bug, "dangling")) return block[0];
  if (!strcmp(bug, "twice")) free(block);
}
`;

const suite = (head, names) =>
  `${head}\ncases:\n${names.map((name) => `  - { name: ${name}, args: [${name}], expect: { exit: 0 } }\n`).join("")}`;
const placeOf = ({ trace }) => `${trace[0].file}:${trace[0].line}`;

describe("the sanitizer", () => {
  test("names each fault and the student's line", async () => {
    const names = [
      "none",
      "quote",
      "leak",
      "overrun",
      "null",
      "overflow",
      "recursion",
      "dangling",
      "twice",
    ];
    const report = await grade(suite("program: src/bugs.c\nmemoryCheck: true", names), {
      "src/bugs.c": bugs,
    });
    expect(outcomes(report)).toEqual({
      none: "passed",
      quote: "passed",
      leak: "leak",
      overrun: "memory-error",
      null: "crash",
      overflow: "memory-error",
      recursion: "crash",
      dangling: "memory-error",
      twice: "memory-error",
    });
    const cases = byName(report);
    expect(cases.leak.message).toBe(
      "Memory was leaked: 8 bytes in 1 block, allocated at src/bugs.c:5.",
    );
    expect(cases.leak.trace.map((frame) => frame.function)).toEqual(["make", "main"]);
    expect(cases.overrun.message).toMatch(
      /wrote memory outside a heap block at src\/bugs.c:11.\n.*8 bytes.*bugs.c:5/,
    );
    expect(cases.null.message).toMatch(/SIGSEGV at src\/bugs.c:12: it used a NULL pointer/);
    expect(cases.overflow.message).toMatch(/bugs.c:13: signed integer overflow/);
    expect(cases.recursion.message).toMatch(/bugs.c:6: it ran out of stack/);
    expect(cases.dangling.message).toMatch(
      /already freed at src\/bugs.c:18[\s\S]*freed at src\/bugs.c:17/,
    );
    expect(cases.twice.trace[0].text).toBe('if (!strcmp(bug, "twice")) free(block);');
  });

  testWith("make")("joins a Makefile's build", async () => {
    const report = await grade(
      suite("build: make -C src bugs\nrun: src/bugs\nmemoryCheck: sanitizer", ["none", "leak"]),
      { "src/bugs.c": bugs },
    );
    expect(outcomes(report)).toEqual({ none: "passed", leak: "leak" });
    expect(placeOf(byName(report).leak)).toBe("src/bugs.c:5");
  });

  test("cannot be switched off by the program", async () => {
    const source = `${bugs}int __lsan_is_turned_off(void) { return 1; }`;
    const report = await grade(suite("program: bugs.c\nmemoryCheck: true", ["leak"]), {
      "bugs.c": source,
    });
    expect(outcomes(report)).toEqual({ leak: "leak" });
  });

  testWith("g++")("checks C++", async () => {
    const source =
      "struct Box { int *p = new int[4];\n  ~Box() { delete p; } };\nint main() { Box box; }";
    const [result] = (
      await grade(suite("program: box.cpp\nmemoryCheck: true", ["x"]), { "box.cpp": source })
    ).cases;
    expect(result).toMatchObject({
      kind: "memory-error",
      hint: expect.stringContaining("delete[]"),
    });
    expect(result.trace[0]).toMatchObject({ file: "box.cpp", line: 2, function: "Box::~Box()" });
  });

  testWith("bwrap")("that does not work on the machine is a grader error", async () => {
    const yaml = suite("program: bugs.c\nmemoryCheck: true\nbuildLimits: { processes: 1 }", [
      "none",
    ]);
    expect(await grade(yaml, { "bugs.c": bugs }, { isolation: "sandbox" })).toMatchObject({
      status: "error",
      score: null,
    });
  });
});

testWith("valgrind")("valgrind also finds values that were never set", async () => {
  const names = ["none", "leak", "overrun", "unset", "null"];
  const report = await grade(suite("program: bugs.c\nmemoryCheck: valgrind", names), {
    "bugs.c": bugs,
  });
  expect(outcomes(report)).toEqual({
    none: "passed",
    leak: "leak",
    overrun: "memory-error",
    unset: "memory-error",
    null: "crash",
  });
  expect(report.cases.slice(1).map(placeOf)).toEqual([
    "bugs.c:5",
    "bugs.c:11",
    "bugs.c:15",
    "bugs.c:12",
  ]);
});

test.each(["program: bugs.c", "build: gcc -O1 -o bugs bugs.c\nrun: ./bugs"])(
  "without a memory check, a crash still points at its line: %s",
  async (head) => {
    const report = await grade(suite(head, ["leak", "null"]), { "bugs.c": bugs });
    expect(outcomes(report)).toEqual({ leak: "passed", null: "crash" });
    expect(placeOf(byName(report).null)).toBe("bugs.c:12");
    expect(byName(report).null.message).toMatch(/SIGSEGV[\s\S]*NULL pointer/);
  },
);

testWith("gcc")("a forgotten #include does no more harm than in a plain build", async () => {
  const yaml = `program: { entry: a.c, flags: [-std=gnu89, -Wimplicit] }
memoryCheck: sanitizer
cases: [{ name: runs, expect: { exit: 0 } }]`;
  const source = "int main(void) { char *p = malloc(1); *p = 0; free(p); return 0; }";
  expect(outcomes(await grade(yaml, { "a.c": source }))).toEqual({ runs: "passed" });
});
