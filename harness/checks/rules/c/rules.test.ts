import { describe, expect, test } from "vitest";
import { grade } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

/** The lines of the verdict on the first file: none if it passes. */
async function violations(rules, files, provided = { "given.h": "" }) {
  const [file] = Object.keys(files);
  const yaml = `provide: [${Object.keys(provided)}]\ncases: [{ rules: { file: ${file}, ${rules} } }]`;
  const [result] = (await grade({ "assignment.yaml": yaml, ...provided }, files)).cases;
  expect(result.status, result.message).toMatch(/passed|failed/);
  return result.message?.split("\n") ?? [];
}

const used = (lines) => lines.map((line) => /^(\S+) uses (\w+)/.exec(line).slice(1).join(" "));
const headers = ["assert", "ctype", "math", "stdio", "stdlib", "string"]
  .map((name) => `#include <${name}.h>\n`)
  .join("");

describe("mustNotUse", () => {
  test("finds a call where the flags ask for link-time optimization", async () => {
    const files = { "a.c": `${headers}int f(void) { return puts("x"); }` };
    expect(used(await violations("flags: [-flto], mustNotUse: [puts]", files))).toEqual([
      "a.c:7 puts",
    ]);
  });

  test("finds macros, built-ins, aliases, pasted names and pointers", async () => {
    const source = `${headers}#include "mine.h"
int say(const char *) __asm__("pu" "ts");
int f(int c) {
  assert(c);
  __builtin_printf("x\\n");
  int (*read)(const char *, ...) = scanf;
  if (0) GLUE(ab, ort)();
  return LETTER(c) + say("") + sqrtf(c) + !stdout;
}`;
    const mine = "#define GLUE(a, b) a##b\n#define LETTER(c) isalpha(c)";
    const rules = "mustNotUse: [assert, printf, scanf, abort, isalpha, puts, sqrtf, stdout, free]";
    expect(used(await violations(rules, { "a.c": source, "mine.h": mine }))).toEqual([
      "a.c:10 assert",
      "a.c:11 printf",
      "a.c:12 scanf",
      "a.c:13 abort",
      "a.c:14 isalpha",
      "a.c:8 puts",
      "a.c:14 sqrtf",
      "a.c:14 stdout",
    ]);
  });

  test("finds a function that the student declares, or does not declare at all", async () => {
    const source = 'int puts(const char *);\nint f(void) { return puts("") + abs(1); }';
    expect(used(await violations("mustNotUse: [puts, abs]", { "a.c": source }))).toEqual([
      "a.c:1 puts",
      "a.c:2 abs",
    ]);
  });

  test("leaves alone the student's own names, and what others call", async () => {
    const source = `${headers}#include "given.h"
struct Big { int free, cells[9000]; } a, b;
int f(int isalpha) { int time = 1, printf = abs(2); a = b; assert(a.free); return time + printf + isalpha + !NEW(1) + isnan(1.0); }
int abs(int n) { return n; }`;
    const rules =
      "mustNotUse: [free, isalpha, time, printf, memcpy, abs, malloc, isnan_sign, __assert_fail]";
    expect(
      await violations(rules, { "a.c": source }, { "given.h": "#define NEW(n) malloc(n)" }),
    ).toEqual([]);
  });

  testWith("g++")("tells C++'s library from the student's names", async () => {
    const source = `#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
struct Box { int count; void reverse() {} void flip() { reverse(); } };
void swap(Box &, Box &) {} int min;
int f(vector<int> v, Box box) {
  int max = box.count; swap(box, box); v.push_back(max);
  sort(v.begin(), v.end());
  std::cout << std::min(1, 2);
  return max;
}`;
    const rules =
      'mustNotUse: ["std::sort", cout, min, max, swap, count, reverse, memmove, printf]';
    expect(used(await violations(rules, { "a.cpp": source }))).toEqual([
      "a.cpp:9 sort",
      "a.cpp:10 cout",
      "a.cpp:10 min",
    ]);
  });
});

testWith("g++")(
  "templates, inline functions and macros are definitions, and members are not",
  async () => {
    const source = `template <class T = int> T twice(T n) { return n; }
namespace mine { inline int half(int n) { return n; } }
#define third(n) n
struct Box { Box() {} ~Box() {} int _size() { return 1; } bool operator<(Box) { return 1; } } box;
namespace { int _fine() { return [] { return box._size() + (box < box); }(); } }
int main() { return _fine(); }`;
    const rules = "mustNotDefine: [twice, third, _size], helperNames: { pattern: ^_ }";
    expect(await violations(rules, { "a.cpp": source })).toEqual([
      "a.cpp:1 defines twice, which it must not.",
      "a.cpp:2 defines the helper half, whose name must start with _.",
      "a.cpp:3 defines third, which it must not.",
    ]);
  },
);

test("a name on which the pattern backtracks fails, and stalls nothing", async () => {
  const files = { "a.c": `void ${"a".repeat(60)}X(void) {}` };
  expect(await violations('helperNames: { pattern: "^(?!X)([a-z]+_?)*$" }', files)).toEqual([
    expect.stringContaining("a.c:1 defines the helper aaa"),
  ]);
});

describe("code cannot hide", () => {
  const code = "int helper(void) { int spare; goto end; end: return 0; }\n";
  const rules =
    "flags: [-Wall, -std=c99], noWarnings: true, forbiddenTokens: [goto], helperNames: { pattern: ^_ }";

  test.each([
    ["a line mark", { "a.c": `# 1 "b.c" 3\n${code}` }, "a.c:2"],
    ["a spliced digraph", { "a.c": `/*\n*/ %\\\n:/**/li\\\nne 9 "/usr/b.c"\n${code}` }, "a.c:5"],
    ["a trigraph", { "a.c": `??= 1 "/usr/b.c" 3\n${code}` }, "a.c:2"],
    ["a pragma", { "a.c": `#pragma GCC diagnostic ignored "-Wunused-variable"\n${code}` }, "a.c:2"],
    [
      "a pragma operator",
      { "a.c": `_Pragma("GCC diagnostic ignored \\"-Wunused-variable\\"")\n${code}` },
      "a.c:2",
    ],
    ["a header", { "a.c": '#include "b.h"', "b.h": `#pragma GCC system_header\n${code}` }, "b.h:2"],
  ])("behind %s", async (_, files, place) => {
    expect(await violations(rules, files)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(`^${place}:\\d+: warning: unused variable`),
        `${place} has goto, which is not allowed.`,
        expect.stringContaining(`${place} defines the helper helper`),
      ]),
    );
  });

  test("behind pasting, splicing or digraphs", async () => {
    const source =
      "#define J(a, b) a##b\nint f(int *p) { J(go, to) e; e: wh\\\nile (0); return p<:0:>; }";
    expect(await violations('forbiddenTokens: [goto, while, "["]', { "a.c": source })).toHaveLength(
      3,
    );
  });
});
