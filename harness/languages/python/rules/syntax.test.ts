import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

const noSorting = { mustNotUse: ["sorted", "sort", "heapq.heappush", "max"] };

test("every way to reach a forbidden name is found", () =>
  expectMarked(noSorting, {
    "a.py": `import builtins, heapq as h
from builtins import sorted as s # !
from heapq import heappush, heappop
def sort(items):
    items.sort() # !
    list.sort(items) # !
    f = sorted # !
    f(items)
    s(items) # !
    builtins.sorted(items) # !
    getattr(items, "sort")() # !
    __builtins__["sorted"] # !
    ｓorted(items) # !
    h.heappush(items, 1) # !
    heappush(items, 1) # !
    heappop(items)
    alias = h
    alias.heappush(items, 1) # !
    return f"{sorted(items)!r:>9}" # !
def g(sorted=sorted): # !
    return [max for max in max(1, 2)] # !
def h2(items):
    return max(items) # !
max = max(1, 2) # !
print(max)
class Solution:
    sorted = False
    def sort(self, items):
        items.sort() # !
        return sorted(items) # !`,
  }));

test("text and the student's own names are left alone", () =>
  expectMarked(noSorting, {
    "a.py": `"""sorted(x)"""
import argparse, sys
def sort(items, *, sorted=False):  # items.sort()
    print("sorted(x)", f"sort {{sorted}}", sorted, dict(max=1))
    return sort(items, sorted=True)
def f(pairs, args, node) -> max:
    for max, (a, *sorted) in pairs:
        print(max, sorted, lambda: sorted)
    argparse.ArgumentParser().add_argument("--sort")
    return args.sort, node.max, sys.float_info.max
def g(x):
    match x:
        case [max, *sorted]: return max, sorted
        case P(max=1): pass
def heappush(x):
    with x as max: print(max, [(sorted := y) for y in x], sorted)
class Deck:
    def __init__(self): self.cards, self.sorted = [], False
    def sort(self):
        self.cards.sort() # !
        return self.sorted
    def copy(self): return Deck()
def h():
    items = []
    items = items.copy()
    items.sort() # !
class Hand(Deck):
    def tidy(self, other, items):
        self.sort(), super().sort(), Deck().sort(), other.sort(), heappush(1)
        items.append(1)
        items.sort() # !`,
  }));

test("on an unknown object, the student's method is meant only if it fits", () =>
  expectMarked(noSorting, {
    "a.py": `class Bubble:
    def __init__(self, data): self.data = data
    def sort(self, limit=None):
        self.data.sort() # !
class Options:
    sort: bool
class Items(list):
    def tidy(self): self.sort() # !
def run(sorter, items):
    sorter.sort(limit=1)
    items.sort(key=len) # !`,
  }));

test("a line between brackets may have any indentation", () =>
  expectMarked(noSorting, { "a.py": "def f(x):\n    y = ('(', x.\n  sort()) # !\n    max = max" }));

test("the student's other files are followed, if they are imported", () =>
  expectMarked(noSorting, {
    "src/a.py": "from util import *\nimport pack.deep\nsort(1), pack.deep.max(1)",
    "src/util.py": "def sort(x):\n    return sorted(x) # !",
    "src/pack/__init__.py": "from . import other",
    "src/pack/other.py": "[].sort() # !",
    "src/pack/deep.py": "def max(x): pass",
    "src/test_a.py": "sorted([])",
  }));

test("imports", () =>
  expectMarked(
    { mustNotImport: ["heapq", "os.path", "time", "xml"] },
    {
      "a.py": `import sys, heapq as h # !
from heapq import * # !
import xml.dom.minidom # !
from datetime import time
import heapq2, os, importlib
from importlib import import_module as load
from . import heapq
os.path.join("import heapq") # !
os.getcwd()
__import__("heapq") # !
importlib.import_module("xml.dom") # !
load(name="time") # !`,
      "heapq.py": "",
    },
  ));

test("constants and a script's own variables are not global variables", () =>
  expectMarked(
    { forbidConstructs: ["global"] },
    {
      "a.py": `import numpy as np
LIMIT, rate = 10, 0.2
TABLE = {}
TABLE["a"] = 1
memo, seen, total, count = {}, [], 0, 0
for line in open(0):
    total += 1
def f(n):
    global count # !
    memo[n] = 1 # !
    seen.append(n) # !
    print(total) # !
    print(line) # !
    return LIMIT * rate * TABLE["a"] * np.append(n, 1)
def g(seen):
    memo = {}
    memo[1] = seen.append(1)`,
    },
  ));

test("loops and tokens", async () => {
  const code = (mark) => `for x in y: pass # !\nwhile  True: "for" # !\n[x for x in y] ${mark}`;
  await expectMarked({ forbidConstructs: ["loop"] }, { "a.py": code("# !") });
  await expectMarked(
    { forbidConstructs: ["loop"], requireConstructs: ["comprehension"] },
    { "a.py": code("") },
  );
  await expectMarked(
    { forbiddenTokens: ["[::-1]", "while True", "'X'", "*"] },
    {
      "a.py": `a[ : : -1] # !\nwhileTrue = "while True * [::-1]" ** 2\nb = "X" # !\nf"{a * 2}" # !`,
    },
  );
});

test("definitions", () =>
  expectMarked(
    { mustNotDefine: ["main", "Node"], helperNames: { pattern: "^_", except: ["area"] } },
    {
      "a.py": `def area(main):
    Node = 1
def _fine(): pass
def helper(): pass # !
main = 1 # !
class Node: # !
    def __init__(self): pass`,
    },
  ));

test.each([
  ["sure", "def f(n): return n and f(n - 1)"],
  ["sure", "def a(n): return b(n)\ndef b(n): return n and a(n - 1)"],
  ["sure", "def f(x):\n def go(n): return n and go(n - 1)\n return go(x)"],
  ["sure", "f = lambda n: n and f(n - 1)"],
  ["sure", "def f(x): return sum(map(f, x))"],
  ["sure", "def f(x): return max(x, key=lambda y: f(y))"],
  ["sure", "class A:\n def f(self, n): return n and self.f(n - 1)"],
  ["sure", "class A:\n @staticmethod\n def f(n): return n and A.f(n - 1)"],
  ["sure", "class A:\n def depth(self): return max(c.depth() for c in self.kids)"],
  ["sure", "class A:\n @property\n def depth(self): return self.parent and self.parent.depth"],
  [
    "sure",
    "class A:\n def insert(self, v):\n  if self.left: self.left.insert(v)\n  else: self.left = A()",
  ],
  ["possible", "def tick(): root.after(1, tick)"],
  ["none", "def sort(x):\n if x: x.sort()"],
  ["possible", "class A:\n def emit(self):\n  if self.on: self.sink.emit()"],
  ["none", "class A:\n def pop(self): return self.items and self.items.pop()"],
  [
    "none",
    "class B:\n def __init__(s, b): s.b = b\n def go(s): s.b.go()\nclass A(B):\n def __init__(s): B.__init__(s, x)",
  ],
  ["sure", "class A:\n def drop(s):\n  if s.left: s.left = s.left.drop()\n  return s.left"],
  ["sure", "class A:\n def add(s):\n  s.a = s.a.add() if s.a else A()\n  return s"],
  ["none", "def f(f): return f()"],
  ["none", "def f():\n def f(): pass\n f()"],
  ["none", "import math\ndef sqrt(x): return x and math.sqrt(x)"],
  ["none", "def f(): pass\nclass A:\n def f(self): f()"],
  [
    "none",
    "class A:\n def __init__(self): self.x = []\n def pop(self): return self.x and self.x.pop()",
  ],
  ["none", "class A:\n def run(self): self.inner.run()"],
  ["none", "class B:\n def f(self): pass\nclass A(B):\n def f(self): super().f(); B.f(self)"],
  [
    "none",
    "class B:\n def go(s): pass\nclass A:\n def __init__(s, b): s.b = b\n def go(s): s.b and s.b.go()\nA(b=B())",
  ],
])("recursion is %s in %j", async (expected, code) => {
  expect(await recursionIn("a.py", code)).toBe(expected);
});
