import fc from "fast-check";
import { expect, test } from "vitest";
import { dialects, inventedProgram } from "../bench/invented-programs.ts";
import { treeOf } from "../model/files.ts";
import { analyse } from "./analyse.ts";
import { sourcesOf } from "./source-files.ts";

const analysed = async (files) => analyse(await sourcesOf(treeOf(files)));
const printsOf = async (files) => [...new Set((await analysed(files)).prints.hash.toSorted())];

// For each language: a program, a disguise of it, and a piece whose change is a real one.
const disguises = {
  c: [
    `int twice(int x) { return x * 2; }
     int sum(int *a, int n) { int s = 0; for (int i = 0; i < n; i++) if (a[i] > 0) s += twice(a[i]); return s; }`,
    `#include <stdio.h>
     static long dbl(long);
     long total(const long v[], int len) {
       long k, t; int junk = 7; t = 0; k = 0; // go
       while (len > k) { junk++; if ((0 < v[k])) { { t = dbl(v[k]) + t; } } if (junk > 3) junk = 0; ++k; }
     #if 0
       puts("x");
     #endif
       (void) k; t += 0; if (1 > 2) puts("no"); return (t); puts("never");
     }
     static long dbl(long y) { ; return 2 * y; }`,
  ],
  cpp: [
    `struct Bag { int n; void add(int x); };
     void Bag::add(int x) { if (x > 0) n += x * 2; }
     int main() { Bag b; std::vector<int> v; for (int x : v) b.add(x); std::cout << b.n; }`,
    `using namespace std;
     class Sack { public: long size; void put(long item) { if (0 < item) { size = size + item * 2; } } };
     int main() { vector<long> items; string junk = "a"; Sack s; for (auto e : items) { s.put(e); } cout << s.size; }`,
  ],
  py: [
    `def grade(xs):\n  out = []\n  for x in xs:\n    if x > 9: out.append(x * 2)\n    elif x: out.append(1)\n    else: out.append(0)\n  return out\n`,
    `import os\ndef mark(items: list) -> list:\n\t"""Marks."""\n\tres: list = []\n\tfor _ in range(3): pass\n\tfor e in (items):\n\t\tjunk = len(items)\n\t\tif (9 < e):\n\t\t\tres.append((2 * e))\n\t\telse:\n\t\t\tif e: res.append(1)\n\t\t\telse: res.append(0)\n\t\te = e\n\tif True:\n\t\treturn res\n`,
  ],
  java: [
    `class A { int n; void add(int x) { if (x > 0) n += half(x); else n--; } int half(int x) { return x * 2; } }`,
    `package p; import java.util.*;
     public final class B { private long size; @Deprecated private long part(final long y) { return (y * 2); }
       public void put(long e) throws Exception { String junk = "a"; if (0 < e) { this.size = this.size + this.part(e); } else { this.size -= 1; } } }`,
  ],
  go: [
    `package main\nfunc sum(a []int) int {\n s := 0\n for i := 0; i < len(a); i++ { s += a[i] * 2 }\n return s\n}\n`,
    `package main\nimport "os"\nfunc total(v []int64) int64 {\n var t int64 = 0\n junk := 3\n _ = junk\n k := 0\n for len(v) > k {\n t = t + (2 * v[k])\n k += 1\n }\n return (t)\n}\n`,
  ],
  js: [
    `function sum(a) { var s = 0; for (const x of a) if (x === 1) s += x * 2; return s; }`,
    `"use strict"; const fs = require("fs");\nexport const total = (v) => {\n let t = 0, junk = []\n for (let e of v) { if (1 == e) { t = t + (e * 2) } }\n return t\n}`,
  ],
  ts: [
    `function sum(a) { let s = 0; for (const x of a) s += x * 2; return s; }`,
    `type N = number; export function total(v: N[]): N { let t: N = 0; for (const e of v) { t += (e * 2); } return t; }`,
  ],
  rb: [
    `def sum(a)\n s = 0\n a.each { |x| s += x * 2 if x > 0 }\n puts s\nend\n`,
    `require "set"\n# Adds.\ndef total(v)\n t = 0\n junk = 4\n v.each do |e|\n  if (0 < e)\n   t = t + e * 2\n  end\n end\n puts(t)\nend\n`,
  ],
  rs: [
    `fn sum(a: &[i32]) -> i32 { let mut s = 0; for x in a { if x > 0 { s += x * 2; } } s }`,
    `use std::io;\n/// Adds.\n#[inline] pub fn total(v: &[i64]) -> i64 { let mut t: i64 = 0; let _junk = 1; for e in v { if (0 < e) { { t = t + 2 * e; } } } (t) }`,
  ],
};

test.each(Object.entries(disguises))(
  "in .%s, a disguise changes no fingerprint, and another operator does",
  async (ending, [plain, disguised]) => {
    const of = (text) => printsOf({ [`a.${ending}`]: text });
    expect((await of(plain)).length).toBeGreaterThan(10);
    expect(await of(disguised)).toEqual(await of(plain));
    expect(await of(plain.replace("* 2", "/ 2"))).not.toEqual(await of(plain));
  },
);

test("names, the order of functions, files and unused lines make no difference", async () => {
  const { C, Python } = dialects;
  const inputs = [fc.constantFrom(C, Python), fc.nat(), fc.nat({ max: 4 })];
  await fc.assert(
    fc.asyncProperty(...inputs, async (dialect, seed, cut) => {
      const plain = inventedProgram(dialect, seed, 120);
      const [end] = dialect.ends;
      const functions = plain
        .replace(/\b(values|size|total|low|i|part\d)\b/g, "x_$1")
        .replace(/^( +)(x_values|print).*\n/gm, `$&$1junk = junk + 1${end}\n`)
        .split("\n\n")
        .reverse();
      const [first, second] = [functions.slice(0, cut), functions.slice(cut)];
      expect(
        await printsOf({
          [dialect.file]: first.join("\n"),
          [`a/${dialect.file}`]: second.join("\n"),
        }),
      ).toEqual(await printsOf({ [dialect.file]: plain }));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([
  [
    "a.py",
    "class A:\n  def f(self, size):\n    self.size = size + 1\n    self.g(size=size)\n  def g(self, size): pass\n",
    "class B:\n  def f(me, n):\n    me.size = n + 1\n    me.h(size=n)\n  def h(this, size): pass\n",
  ],
  [
    "a.js",
    "function f({ size }, box) { box.size = size; return { box }; }",
    "function f({ size: n }, b) { b.size = n; return { box: b }; }",
  ],
  [
    "A.java",
    "class A { int size; A(int size) { this.size = size; } }",
    "class A { int size; A(int n) { this.size = n; } }",
  ],
])(
  "in %s, a variable can be renamed without the member of its name",
  async (path, plain, renamed) => {
    expect(await printsOf({ [path]: renamed })).toEqual(await printsOf({ [path]: plain }));
  },
);

test("the names of a library count, and which variable stands where", async () => {
  const of = (line) => printsOf({ "a.py": `def f(a, b):\n  return ${line}\n` });
  expect(await of("min(a, b)")).not.toEqual(await of("max(a, b)"));
  expect(await of("a - b")).not.toEqual(await of("b - a"));
});

test("code whose result is never used is kept where it is all that there is", async () => {
  const text = "def f(xs):\n  total = 0\n  for x in xs:\n    total += x\n";
  expect((await analysed({ "a.py": text })).statements.hash).toHaveLength(4);
});

test("any text is analysed, and each statement lies within it", async () => {
  const words = Object.values(disguises).flatMap(([, text]) => text.split(/(?<=[ \n(){};])/));
  const texts = fc.array(fc.constantFrom(...words, "é😀"), { maxLength: 60, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(disguises)), texts, async (ending, parts) => {
      const text = parts.join("");
      const { start, end } = (await analysed({ [`a.${ending}`]: text })).statements;
      expect(start.every((from, at) => from < end[at] && end[at] <= text.length)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a program reads the same in any encoding, in a notebook and as a script", async () => {
  const text = "# café\r\ndef é(x):\r\n  return [x + 1, 'naïve']\r\n";
  const cells = [
    { cell_type: "markdown" },
    { cell_type: "code", source: `%pip install x\n${text}` },
  ];
  const forms = [
    { "a.py": Buffer.from(text, "latin1") },
    { "a.py": Buffer.from(`\ufeff${text}`, "utf16le") },
    { "a.py": Buffer.from(text, "utf16le").swap16() },
    { "a.py": Buffer.from(`#\x01\n${text}`, "utf16le") },
    { "A.PY": `\ufeff${text.replaceAll("\n", "")}` },
    { "a.ipynb": JSON.stringify({ cells }) },
    { run: `#!/usr/bin/env python3\n${text}` },
  ];
  for (const files of forms)
    expect(await printsOf(files)).toEqual(await printsOf({ "a.py": text }));
});

test("what no student wrote, or does not parse, is left out with a notice", async () => {
  const { files, notices } = await analysed({
    "kept.c": `int f(void) { ${"g(1); ".repeat(1000)} }`,
    "Stub.java": "// TODO Auto-generated method stub\nclass Stub {}",
    "huge.c": "int x;\n".repeat(50_000),
    "bundle.js": "a(b);".repeat(5000),
    "made.go": "// Code generated by stringer. DO NOT EDIT.\npackage main\n",
    "node_modules/a/index.js": "a();",
    "deep.py": `x = ${"[".repeat(5000)}${"]".repeat(5000)}`,
    "deeper.py": `if a: b()\n${"elif a: b()\n".repeat(5000)}`,
    "essay.c": "I could not do this, sorry! It was (too) hard: I'm ill.\n".repeat(20),
    "binary.py": Buffer.alloc(100),
    "cut.ipynb": '{"cells": [',
  });
  expect(files.map(({ path }) => path)).toEqual(["Stub.java", "kept.c"]);
  expect(notices.map((notice) => notice.split(" was left out: ")[0]).sort()).toEqual(
    "binary.py bundle.js cut.ipynb deep.py deeper.py essay.c huge.c made.go node_modules/".split(
      " ",
    ),
  );
});
