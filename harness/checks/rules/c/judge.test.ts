import { expect, test } from "vitest";
import { byName, grade } from "../../../testing/grade.ts";

const suite = `
cases:
  - { name: warnings, rules: { file: a.c, flags: [-Wall, -Wno-comment], noWarnings: true } }
  - { name: symbols, rules: { file: a.c, mustNotDefine: main, mustNotUse: [printf, scanf, stdout] } }
  - { name: tokens, rules: { file: a.c, forbiddenTokens: ["'X'", goto, "while (1)"] } }
  - { name: helpers, rules: { file: a.c, helperNames: { pattern: ^_, except: [area] } } }
`;

test("comments, strings, headers and code under #if 0 trip no rule", async () => {
  const source = `#include <stdio.h>
#include "b.h"
/* int main(void) { printf("x"); goto end; }
# 1 "a.c"
   'X' */
// it's 'X' \\
   goto
static const char *_name(void) { return "printf 'X' \\" goto /*"; }
#if 0
int main(void) { goto end; }
#endif
int area(int gotos) { return *_name() + gotos + WALL + inHeader(); }
`;
  const report = await grade(suite, {
    "a.c": source,
    "b.h": "#define WALL 'X'\nstatic int inHeader(void) { return 1; }",
  });
  expect(report.cases.filter(({ status }) => status !== "passed")).toEqual([]);
});

test("each violation is named with its line", async () => {
  const source = `#include <stdio.h>
#define WALL 'X'
#define SAY printf
static inline int unused(void) { return 1; }
int main(void) {
  int n, spare;
  SAY("hello\\n");
  while(1) scanf("%d", &n);
}
`.replaceAll("\n", "\r\n");
  const { warnings, symbols, tokens, helpers } = byName(await grade(suite, { "a.c": source }));
  expect(warnings).toMatchObject({
    kind: "rule",
    message: expect.stringMatching(/a.c:6:10: warning: unused variable/),
  });
  expect(symbols.message.split("\n")).toEqual([
    "a.c:5 defines main, which it must not.",
    "a.c:7 uses printf, which is not allowed.",
    "a.c:8 uses scanf, which is not allowed.",
  ]);
  expect(tokens.message).toBe(
    "a.c:2 has 'X', which is not allowed.\na.c:8 has while (1), which is not allowed.",
  );
  expect(helpers.message).toBe("a.c:4 defines the helper unused, whose name must start with _.");
});

test("a file that does not compile keeps no rule", async () => {
  const { cases } = await grade(suite, { "a.c": "int area(" });
  expect(cases.map(({ status, kind }) => `${status} ${kind}`)).toEqual(
    Array(4).fill("skipped build"),
  );
});
