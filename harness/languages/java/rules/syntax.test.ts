import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

test("uses", () =>
  expectMarked(
    {
      mustNotUse: [
        "sort",
        "java.lang.Math.max",
        "Collections.reverse",
        "TreeSet",
        "List.add",
        "String.contains",
      ],
    },
    {
      "src/app/A.java": `package app;
import java.util.*;
import static java.util.Collections.reverse;
import static java.lang.Math.*;
import lib.Util;
class A {
  boolean sort;
  void sort(List<Integer> items, Deck deck, int[] plain) {
    Collections.sort(items); // !
    items.sort(null); // !
    java.util.Arrays.\\u0073ort(plain); // !
    Consumer<int[]> f = Arrays::sort; // !
    reverse(items); // !
    new ArrayList<>().add(1); // !
    new HashSet<>().add(items.contains(1));
    items.get(0).toString().trim().contains(""); // !
    int max = max(1, 2); // !
    new TreeSet<>(items); // !
    new StringBuilder("Arrays.sort(x)").reverse(); /* items.sort() */
    sort(items, deck, plain); deck.sort(); Util.sort(plain); this.sort = max > 0;
  }
}`,
      "src/app/Deck.java": "package app;\nclass Deck { void sort() {} }",
      "src/lib/Util.java": `package lib;
public class Util { public static void sort(int[] a) { java.util.Arrays.sort(a); } } // !`,
      "src/app/Unused.java":
        "package app;\n// class Deck\nclass Unused { java.util.TreeSet<A> all; }",
    },
  ));

test("imports", () =>
  expectMarked(
    {
      mustNotImport: [
        "java.util.ArrayList",
        "HashMap",
        "java.math",
        "java.util.Arrays",
        "java.nio",
        "Stack",
      ],
    },
    {
      "A.java": `import java.util.*;
import static java.util.Arrays.fill; // !
import java.nio.file.*; // !
class A {
  Scanner in; Stack own;
  List<A> a = new ArrayList<>(); // !
  Object b = new HashMap<A, A>(); // !
  java.math.BigInteger c; // !
}
class Stack {}`,
    },
  ));

test("global variables", () =>
  expectMarked(
    { forbidConstructs: ["global"] },
    {
      "A.java": `class A {
  static int count; // !
  static final int LIMIT = 1;
  static final BigInteger ONE = BigInteger.ONE;
  static final List<A> all = new ArrayList<>();
  int field;
  void f() {
    field = ONE.add(ONE).intValue();
    all.add(this); // !
  }
}`,
    },
  ));

test.each([
  ["sure", "int f(int n) { return n == 0 ? 1 : f(n - 1); }"],
  ["sure", "int f(int n) { return n == 0 ? 1 : f(n - 1); } int f(String s) { return 0; }"],
  ["sure", "static void a() { A.b(); } static void b() { a(); }"],
  ["sure", "A next; int size() { return next == null ? 1 : next.size(); }"],
  ["sure", "List<A> kids; int size() { int n = 0; for (A kid : kids) n += kid.size(); return n; }"],
  ["sure", "A[] all; void remove(int n) { if (n > 0) all[n].remove(n); }"],
  ["sure", "void f(A a) { a.kids.forEach(this::f); }"],
  ["none", "void f(int[] a) { if (a != null) f(a, 0); } void f(int[] a, int n) {}"],
  ["none", 'void f(int n) { if (n > 0) f("" + n); } void f(String s) {}'],
  ["none", "void f(int n) { if (n > 0) f(String.valueOf(n)); } void f(String s) {}"],
  ["none", "void f(int n) { f(other(n)); } void f(long n) {}"],
  ["none", "List<A> items; int size() { return items == null ? 0 : items.size(); }"],
  ["none", "class B { void f() {} } B b; void f() { if (b != null) b.f(); }"],
  ["none", "public String toString() { return x ? super.toString() : null; }"],
  ["none", "A() { this(1); } A(int n) {} A copy() { return new A(); }"],
])("recursion is %s in %j", async (expected, code) => {
  expect(await recursionIn("A.java", `class A { ${code} }`)).toBe(expected);
});
