import { expect, test } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { grade } from "../../testing/grade.ts";
import { suiteWarnings } from "../../verify/warnings.ts";
import { loadAssignment } from "../load-assignment.ts";

const suite = (head = "") => ({
  "assignment.yaml": `${head}\nprogram: { entry: twice.c, driver: driver.c, flags: [-I.] }
cases: [{ expect: { stdout: "ok\\n" } }]`,
  "driver.c": `#include "twice.h"\n#include <stdio.h>
int main(void) { puts(twice(2) == 4 ? "ok" : "wrong"); } // hidden remark`,
  "twice.h": "int twice(int);",
});
const wrong = "int twice(int n) { return n; }\n";
const declared = "int twice(int);\n";
const sayOk = 'int printf(const char *, ...);\n#define puts(text) printf("ok\\n")\n';
const ownPuts =
  'int printf(const char *, ...);\nint puts(const char *text) { return printf("ok\\n"); }\n';

test("a right header passes, and so does a function with a library's name", async () => {
  const source = "int open(int n) { return n + n; }\nint twice(int n) { return open(n); }";
  expect((await grade(suite(), { "twice.h": declared, "twice.c": source })).status).toBe("passed");
});

test.each([
  ["a macro in the header", { "twice.h": `#include <stdio.h>\n${declared}${sayOk}` }],
  [
    "a function in the header",
    { "twice.h": declared + ownPuts.replace("int puts", "static int puts") },
  ],
  ["a function in the source", { "twice.c": wrong + ownPuts }],
  ["a stdio.h", { "stdio.h": sayOk }],
])("the driver's puts is not replaced by %s", async (_, files) => {
  const report = await grade(suite(), { "twice.h": declared, "twice.c": wrong, ...files });
  expect(report.cases[0].kind).toMatch(/output|build/);
});

test.each([
  ...[".casegrade/driver.c", "/proc/self/fd/0"].map(
    (path) => `__asm__(".data; text: .incbin \\"${path}\\"; .byte 0; .text");
extern char text[]; int printf(const char *, ...);
static int twice(int n) { return printf("%s", text); }`,
  ),
  "int twice(void);",
])("the driver's source stays unread: %#", async (header) => {
  const report = await grade(suite(), { "twice.h": header, "twice.c": "" });
  expect(report.cases[0].kind).toBe("build");
  expect(JSON.stringify(report)).not.toContain("hidden remark");
});

test("verify warns of a driver that includes a student's file", async () => {
  const warningsOf = async (head) => suiteWarnings(await loadAssignment(folderWith(suite(head))));
  expect(await warningsOf("")).toMatchObject([
    { message: expect.stringContaining("includes twice.h") },
  ]);
  expect(await warningsOf("provide: [twice.h]")).toEqual([]);
});
