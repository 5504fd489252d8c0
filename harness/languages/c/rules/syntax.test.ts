import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

test("global variables", () =>
  expectMarked(
    { forbidConstructs: ["global"] },
    {
      "a.cpp": `int count; // !
static char *names[3]; // !
int (*handler)(int); // !
namespace n { std::vector<int> all; } // !
struct A { int field; static const int most = 1;
  static int made; }; // !
const int limit = 1; constexpr int other = 2; char *const fixed = 0; enum { One };
const char *title = "x", *current;
extern int errno; int *f(int); typedef int T;
void g() { static int calls; int local;
  current = title; } // !`,
    },
  ));

test.each([
  ["sure", "a.c", "static int b(int); int a(int n) { return b(n); } int b(int n) { return a(n); }"],
  ["sure", "a.c", "fact(n) { return n ? n * fact(n - 1) : 1; }"],
  ["sure", "a.c", "int f(); int f(n) int n; { return f(n); }"],
  ["sure", "a.c", "char *f(char *s, long n) { return f(s + 1, 0); }"],
  ["none", "a.c", "int f(int (*f)(void)) { return f(); }"],
  ["none", "a.c", "void draw(struct S *s) { if (s) s->draw(s); }"],
  ["sure", "a.cpp", "template <class T> T f(T n) { return n ? f<T>(n - 1) : 0; }"],
  ["sure", "a.cpp", "struct A { int f(int n = 0); }; int A::f(int n) { return n ? f() : 0; }"],
  [
    "sure",
    "a.cpp",
    "struct A { std::unique_ptr<A> next; int size() { return next ? next->size() : 0; } };",
  ],
  ["sure", "a.cpp", "int main() { std::function<int(int)> f = [&](int n) { return f(n); }; }"],
  [
    "sure",
    "a.cpp",
    "int main() { auto f = [](auto &self, int n) -> int { return self(self, n); }; f(f, 1); }",
  ],
  ["sure", "a.cpp", "namespace n { int f(int); } int n::f(int x) { return x ? n::f(x) : 0; }"],
  ["none", "a.cpp", "void f(int a, int b) {} void f(int a) { if (a) f(a, 0); }"],
  ["none", "a.cpp", "void f(double a) {} void f(int a) { if (a) f(a * 1.0); }"],
  ["none", "a.cpp", "void sort(V &a, V &b) { if (a) std::sort(a, b); }"],
  ["none", "a.cpp", "struct B { int x; }; void swap(B &a, B &b) { if (a.x) swap(a.x, b.x); }"],
  ["none", "a.cpp", "struct A { std::vector<int> v; int size() { return 1 ? v.size() : 0; } };"],
  [
    "none",
    "a.cpp",
    "struct B { virtual void f() {} }; struct A : B { void f() { if (1) B::f(); } };",
  ],
])("recursion is %s in %s: %j", async (expected, file, code) => {
  expect(await recursionIn(file, code)).toBe(expected);
});
