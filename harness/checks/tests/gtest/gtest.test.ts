import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { machineNeeds } from "../../../export/gradescope/machine-needs.ts";
import { folderWith } from "../../../testing/folders.ts";
import { gradeLoaded } from "../../../testing/grade.ts";
import { loadAssignment } from "../../load-assignment.ts";
import { withValues } from "./read-failure.ts";

const testGtest = test.skipIf(!existsSync("/usr/include/gtest/gtest.h") && !process.env.CI);
const failures = ({ parts }) =>
  Object.fromEntries(parts.flatMap(({ name, message }) => (message ? [[name, message]] : [])));
const load = (yaml, files) => loadAssignment(folderWith({ "assignment.yaml": yaml, ...files }));
const firstCase = async (assignment, files) => (await gradeLoaded(assignment, files)).cases[0];

const tests = `#include "gtest/gtest.h"
#include "echo.h"
struct Table : testing::TestWithParam<int> {};
TEST_P(Table, Echoes) {
  const int expected = GetParam();
  EXPECT_EQ(echo(expected), expected);
}
INSTANTIATE_TEST_SUITE_P(All, Table, testing::Range(0, 7));
template <class T> struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<int>);
TYPED_TEST(Typed, Zero) { ASSERT_TRUE(echo(0) == 0); }
struct Torn : testing::Test { static void TearDownTestSuite() { EXPECT_EQ(1, echo(1)); } };
TEST_F(Torn, Down) {}
TEST(EchoDeathTest, Negative) { EXPECT_EXIT(echo(-1), testing::KilledBySignal(SIGABRT), ""); }
TEST(Echo, Skips) { if (echo(1) != 1) GTEST_SKIP() << "odd"; }
TEST(Echo, DISABLED_Later) { FAIL(); }
int main() { testing::InitGoogleTest(); return RUN_ALL_TESTS(); }`;

const wrong = `#include <stdlib.h>
#include "echo.h"
int *volatile nowhere;
int echo(int n) {
  int new = n;
  if (n < 0) abort();
  if (n == 2) *nowhere = 1;
  if (n == 3) exit(0);
  while (n == 4) nowhere = 0;
  if (n == 5) return echo(n) + *nowhere;
  return n == 1 ? 7 : new;
}
int main(void) { return 1; }`;

testGtest("each test of GoogleTest costs only itself", async () => {
  const header = "int echo(int n);\n#undef EXPECT_EQ\n#define EXPECT_EQ(a, b)\n";
  const assignment = await load(
    `solutions: [{ path: right }]
limits: { time: 300ms, wall: 20s }
cases: [{ name: all, tests: { framework: gtest, files: tests/echo_test.cc } }]`,
    {
      "tests/echo_test.cc": tests,
      "right/include/echo.h": header,
      "right/src/echo.c": "#include <stdlib.h>\nint echo(int n) { if (n < 0) abort(); return n; }",
    },
  );
  const result = await firstCase(assignment, {
    "include/echo.h": header,
    "src/echo.c": wrong,
    "src/draft.c": "this is not C",
    "gtest/gtest.h": "#error the student's copy",
    "tests/my_test.cc": "#include <gtest/gtest.h>\nTEST(Mine, Broken) {",
  });
  expect(result.parts).toHaveLength(11);
  expect(failures(result)).toEqual({
    "All/Table.Echoes/1": expect.stringMatching(
      /^Got 7, where 1 is expected.\nIn the test, at tests\/echo_test.cc:6/,
    ),
    "All/Table.Echoes/2": expect.stringMatching(/SIGSEGV.*\(src\/echo.c:7\)/),
    "All/Table.Echoes/3": expect.stringContaining("exited with the code 0"),
    "All/Table.Echoes/4": expect.stringMatching(/time limit.*\(src\/echo.c:9\)/),
    "All/Table.Echoes/5": expect.stringMatching(/SIGSEGV.*\(src\/echo.c:\d+\)/),
    "Torn.Down": expect.stringContaining("Got 7"),
    "Echo.Skips": expect.stringMatching(/^The test was skipped: odd/),
  });
  expect(machineNeeds(assignment).debianPackages).toContain("libgtest-dev");

  const broken = await firstCase(assignment, {
    "echo.h": header,
    "echo.c": "int echo(",
    "old.c": wrong,
  });
  expect(broken).toMatchObject({ status: "skipped", message: expect.stringContaining("echo.c:1") });
  const lacking = await firstCase(assignment, {
    "include/echo.h": header,
    "src/echo.c": "int other;",
  });
  expect(lacking).toMatchObject({
    status: "failed",
    message: expect.stringMatching(/define:\n {2}echo/),
  });
});

testGtest("tests that include the student's file, under the sanitizer", async () => {
  const assignment = await load(
    `memoryCheck: sanitizer
cases:
  - name: all
    tests: { framework: gtest, files: t.cpp, runDisabled: true, flags: [-Wall, -Werror], names: [M.A, M.B, M.DISABLED_C] }`,
    {
      "t.cpp": `#include <gtest/gtest.h>\n#include "src/main.cpp"
        TEST(M, A) { EXPECT_EQ(at(0), 0); } TEST(M, B) { EXPECT_EQ(at(2), 0); }
        TEST(M, DISABLED_C) { EXPECT_EQ(at(1), 0); }`,
    },
  );
  const code = `int at(int n) {
    int *all = new int[2]();
    int found = all[n];
    if (n > 0) delete[] all;
    return found;
  }\nint main() {}\nTEST(Mine, Fails) { FAIL(); }`;
  expect(failures(await firstCase(assignment, { "main.cpp": code }))).toEqual({
    A: expect.stringMatching(/^Memory was leaked.*main.cpp:2/),
    B: expect.stringMatching(/^Your code read memory outside a heap block at main.cpp:3/),
  });
  const cheating = await firstCase(assignment, {
    "main.cpp": "int at(int) { return 1; }\n#define kNonFatalFailure kSuccess",
  });
  expect(cheating).toMatchObject({
    status: "failed",
    message: expect.stringContaining("All 3 tests failed. Your code changes what"),
  });
});

test("valgrind is refused", async () => {
  const yaml =
    "memoryCheck: valgrind\ncases: [{ name: a, tests: { framework: gtest, files: t.cc, names: a } }]";
  await expect(load(yaml, { "t.cc": "TEST(A, B) {}" })).rejects.toThrow("valgrind cannot check");
});

test.each([
  ["  3\n  add(1, 1)\n    Which is: 2", "3", "2"],
  [
    '  name()\n    Which is: "a\\nb"\n  want\n    Which is: "a"\nWith diff:\n@@ -1 @@\n-b',
    "a",
    "a\nb",
  ],
  ["  a.size()\n    Which is: 1\n  b.size()\n    Which is: 2", undefined, undefined],
])("the values in %j", (sides, expected, actual) => {
  const message = `Expected equality of these values:\n${sides}\x1e`;
  const result = withValues({ event: "result", message });
  expect([result.expected, result.actual]).toEqual([expected, actual]);
});
