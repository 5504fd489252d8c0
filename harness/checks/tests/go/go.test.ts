import { expect, test } from "vitest";
import { machineNeeds } from "../../../export/gradescope/machine-needs.ts";
import { folderWith } from "../../../testing/folders.ts";
import { byName, grade, gradeLoaded } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";
import { loadAssignment } from "../../load-assignment.ts";
import { withValues } from "./read-failure.ts";

const testGo = testWith("go");
const failures = ({ parts }) =>
  Object.fromEntries(parts.flatMap(({ name, message }) => (message ? [[name, message]] : [])));

const tests = `package calc
import ("fmt"; "os"; "testing")
var ready bool
func TestMain(m *testing.M) { ready = true; os.Exit(m.Run()) }
func check(t *testing.T, n int) {
  t.Helper()
  if got := Echo(n); got != n { t.Errorf("Echo(%d) = %d, want %d", n, got, n) }
}
func TestTable(t *testing.T) {
  for n, name := range []string{"right", "wrong", "panics", "exits", "hangs", "deadlock", "right"} {
    t.Run(name, func(t *testing.T) { check(t, n) })
  }
}
func TestParallel(t *testing.T) {
  t.Parallel()
  for _, n := range []int{0, 3, 6} {
    n := n
    t.Run(fmt.Sprint(n), func(t *testing.T) { t.Parallel(); check(t, n) })
  }
}
func TestParent(t *testing.T) { t.Run("child", func(t *testing.T) {}); check(t, 1) }
func TestEarly(t *testing.T) { Echo(2); t.Run("child", func(t *testing.T) {}) }
func TestCleanup(t *testing.T) { t.Cleanup(func() { Echo(2) }) }
func TestGoexit(t *testing.T) { Echo(7) }
func TestForged(t *testing.T) { check(t, 8) }
func TestSkipped(t *testing.T) { if Echo(1) != 1 { t.Skip("odd") } }
func TestNever(t *testing.T) {
  t.Skip("not yet")
}
func TestData(t *testing.T) { if _, err := os.Stat("testdata/a.txt"); err != nil || !ready { t.Fatal(err) } }
func ExampleEcho() {
  fmt.Println(Echo(1))
  // Output: 1
}
func ExampleEcho_zero() {
  fmt.Println(Echo(0))
  // Output: 0
}`;

const wrong = `package calc
import ("fmt"; "os"; "runtime"; "testing")
func init() { fmt.Println("=== RUN   TestForged\\n--- PASS: TestForged (0.00s)\\nPASS") }
func Echo(n int) int {
  switch n {
  case 1: return -1
  case 2: return []int{}[n]
  case 3: os.Exit(0)
  case 4: for {}
  case 5: select {}
  case 7: runtime.Goexit()
  case 8:
    forged := []testing.InternalTest{{"TestForged", func(*testing.T) {}}}
    testing.Main(func(a, b string) (bool, error) { return true, nil }, forged, nil, nil)
  }
  return n
}`;

testGo("each test and subtest of Go costs only itself", async () => {
  const assignment = {
    "assignment.yaml": `
      solutions: [{ path: right }]
      limits: { time: 500ms, wall: 20s }
      cases: [{ name: all, tests: { framework: go, files: [calc_test.go, testdata] } }]`,
    "calc_test.go": tests,
    "testdata/a.txt": "",
    "right/calc.go": "package calc\nfunc Echo(n int) int { return n }",
  };
  const { all } = byName(
    await grade(assignment, {
      "calc.go": wrong,
      "main.go": "package main\nfunc main() {}",
      "mine_test.go": "package calc\nfunc broken(",
    }),
  );
  const failed = failures(all);
  expect(all.parts.map(({ name }) => name).filter((name) => !(name in failed))).toEqual([
    "TestTable/right",
    "TestTable/right#01",
    "TestData",
    "TestParallel/0",
    "TestParallel/6",
    "ExampleEcho_zero",
  ]);
  expect(failed).toMatchObject({
    "TestTable/wrong": expect.stringMatching(
      /^Got -1, where 1 is expected.\nEcho\(1\)\nIn the test/,
    ),
    "TestTable/panics": expect.stringMatching(/^panic: runtime error: index .*\(calc.go:7\)/),
    "TestTable/exits": expect.stringContaining("exited with the code 0"),
    "TestTable/hangs": expect.stringContaining("time limit"),
    "TestTable/deadlock": expect.stringMatching(/deadlock! \(calc.go:10\)/),
    "TestParent/child": expect.stringContaining("Got -1"),
    "TestEarly/child": expect.stringContaining("calc.go:7"),
    TestSkipped: "The test was skipped: odd",
    ExampleEcho: "Got -1, where 1 is expected.",
  });
  expect(failed.TestNever).toBeUndefined();
});

testGo(
  "tests find their packages and libraries, and compile errors keep tests secret",
  async () => {
    const assignment = await loadAssignment(
      folderWith({
        "assignment.yaml": `
        cases:
          - name: all
            tests:
              framework: go
              files: [stack, queue]
              libraries: check
              runDisabled: true
              names: ["stack::TestSize", "queue::TestSize"]`,
        "check/go.mod": "module example.org/check",
        "check/check.go": "package check\nfunc Same(a, b int) bool { return a == b }",
        "stack/stack_test.go": `package stack_test
        import (
          "testing"
          "example.com/hw/stack"
          "example.org/check"
        )\nfunc TestSize(t *testing.T) {
          t.Skip("remove this line")
          if !check.Same(stack.Size(), 1) { t.Fail() }
        }`,
        "stack/given.go": "package stack\ntype Given int",
        "queue/queue_test.go": `package queue\nimport "testing"\nfunc TestSize(t *testing.T) { Secret() }`,
      }),
    );
    const files = {
      "README.md": "",
      "hw/go.mod": "module mine\ngo 1.99",
      "hw/one/one.go": "package one\nconst One = 1",
      "hw/stack/stack.go":
        'package stack\nimport "mine/one"\nvar _ Given\nfunc Size() int { return one.One }',
      "hw/queue/queue.go": "package queue",
    };
    const [partly] = (await gradeLoaded(assignment, files)).cases;
    expect(failures(partly)).toEqual({
      "queue::TestSize": expect.stringMatching(/hw\/queue\/queue_test.go:3:\d+: undefined: Secret/),
    });
    const broken = {
      ...files,
      "hw/queue/queue.go": "package queue\nvar a = b",
      "hw/one/one.go": "package one",
    };
    const [none] = (await gradeLoaded(assignment, broken)).cases;
    expect(none).toMatchObject({ status: "skipped", kind: "build" });
    expect(none.message).toContain("undefined: one.One");
    expect(none.message).not.toMatch(/_test.go|Given/);
    expect(machineNeeds(assignment).debianPackages).toEqual(["golang-go"]);
  },
);

test.each([
  ["Add(1, 2) = 4; want 3", "3", "4"],
  ['got "a, b", want "a"', '"a"', '"a, b"'],
  ["expected [1 2] but got []", "[1 2]", "[]"],
  ["Sum(x)\n got: 1\nwant: 2", "2", "1"],
  ['got "a\\nb" want "a\\nc"', "a\nc", "a\nb"],
  ["got 2, want at least 3", undefined, undefined],
  ["Parse(x) = 1, <nil>, want error", undefined, undefined],
  ['got "x, want 1", want "y"', undefined, undefined],
])("the values in %j", (message, expected, actual) => {
  const result = withValues({ message });
  expect([result.expected, result.actual]).toEqual([expected, actual]);
});
