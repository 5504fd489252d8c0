import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

test("uses and imports", () =>
  expectMarked(
    { mustNotUse: ["sort.Ints", "Sqrt", "append", "Push"], mustNotImport: ["heap", "os"] },
    {
      "a.go": `package main
import (
  s "sort"
  . "math"
  _ "container/heap" // !
  "os/exec" // !
  "example.com/work/util"
)
type Stack struct{ append int }
func f(items []int, stack *Stack) {
  s.Ints(items) // !
  s.Strings(nil) // append
  Sqrt(2) // !
  append := append(items, 1) // !
  print(append, Stack{append: 1}, stack.append, "Sqrt(2)")
  stack.Push(1); util.Sqrt(2)
}`,
      "stack.go": "package main\nfunc (s *Stack) Push(n int) { append(nil, n) } // !",
      "other.go": "package main\nfunc unused() { append(nil, 1) }",
      "util/util.go": "package util\nfunc Sqrt(n int) { append(nil, n) } // !",
    },
  ));

test("global variables", () =>
  expectMarked(
    { forbidConstructs: ["global"] },
    {
      "a.go": `package main
const limit = 1
var count int // !
var errEmpty, names, memo = errors.New(""), []string{"a"}, map[int]int{}
func f() {
  var local = names[0]
  memo[1] = 1 // !
}`,
    },
  ));

test.each([
  ["sure", "func f(n int) int { return f(n - 1) }"],
  ["sure", "func f[T any](n T) { f[T](n) }"],
  ["sure", "func f() { var g func(int); g = func(n int) { g(n - 1) } }"],
  ["sure", "type T struct{ next *T }\nfunc (t *T) Len() int { return t.next.Len() }"],
  [
    "none",
    "type T struct{ l list.List }\nfunc (t *T) Len() int { if t != nil { return t.l.Len() } }",
  ],
  ["none", "type T int\nfunc (t T) f() { f() }\nfunc f() {}"],
  ["none", 'import "strings"\nfunc Split(s string) { strings.Split(s) }'],
])("recursion is %s in %j", async (expected, code) => {
  expect(await recursionIn("a.go", `package main\n${code}\n`)).toBe(expected);
});
