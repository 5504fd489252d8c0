import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

test.each(["a.js", "a.ts"])("uses in %s", (file) =>
  expectMarked(
    { mustNotUse: ["sort", "Math.max", "parseInt", "Array.prototype.reverse"] },
    {
      [file]: `import { sort as order } from "lodash"; // !
const { max } = Math; // !
function sort(items, options) {
  items.sort((a, b) => a - b); // !
  [...items]?.["sort"](); // !
  Array.prototype.sort.call(items); // !
  items.reverse(); // !
  const { sort: how } = options, order2 = options.sort;
  items.sort.call(items); // !
  const f = items.sort; f.call(items); // !
  const M = Math;
  M.max(1); // !
  console.log(\`sort() \${items.map(parseInt)}\`); // !
  console.log("items.sort()", /sort/, options.max, items["sort"]); /* parseInt() */
  { const parseInt = Number; parseInt(1); }
  return sort(items, { parseInt: 1 });
}
module.exports = { sort };`,
    },
  ),
);

test("the student's methods, also in other files", () =>
  expectMarked(
    { mustNotUse: ["sort", "push"] },
    {
      "a.ts": `import Stack, { sort } from "./lib/stack.js";
import * as all from "./lib/stack";
function f(own: Stack, items: number[], other) {
  own.push(1); new Stack().push(1); other.push(1); sort(items); all.sort(items);
  items.push(1); // !
}`,
      "lib/stack.ts": `export default class Stack {
  constructor(private items: Array<number> = []) {}
  push(item: number) { this.items.push(item); } // !
}
export const sort = (items) => items;`,
    },
  ));

test("imports", () =>
  expectMarked(
    { mustNotImport: ["fs", "lodash", "heap"] },
    {
      "a.js": `import * as files from "node:fs/promises"; // !
export { sortBy } from 'lodash'; // !
const _ = require(\`lodash/fp\`); // !
await import("fs"); // !
const load = require;
load("fs"); // !
require("fs-extra"), require("./heap"), console.log("fs");`,
      "heap.js": "",
    },
  ));

test("global variables", () =>
  expectMarked(
    { forbidConstructs: ["global"] },
    {
      "a.js": `const LIMIT = 1, memo = new Map(), fs = require("fs");
let count = 0, fixed = 2;
for (let i = 0; i < 3; i++) console.log(i);
function f(n) {
  count++; // !
  memo.set(n, 1); // !
  forgotten = 1; // !
  globalThis.x = 1; // !
  let local = LIMIT + fixed; local++; process.exitCode = 1;
}`,
    },
  ));

test("only a break that leaves a loop is a break", () =>
  expectMarked(
    { forbidConstructs: ["break"] },
    {
      "a.js": "a: for (;;) {\nswitch (x) { case 1: break;\ncase 2: break a; } // !\nbreak; // !\n}",
    },
  ));

test.each([
  ["sure", "const f = (n) => (n ? f(n - 1) : 0);"],
  ["sure", "const f = function g(n) { return n && g(n - 1); };"],
  ["sure", "function f(x) { return x.flatMap(f); }"],
  ["sure", "function f(x) { x.forEach((y) => f(y)); }"],
  ["sure", "class A { #a(n) { return n && this.b(n); } b(n) { return this.#a(n - 1); } }"],
  ["sure", "const o = { f(n) { return n && this.f(n - 1); } };"],
  ["sure", "function A() {} A.prototype.f = function (n) { return n && this.f(n - 1); };"],
  ["sure", "exports.f = (n) => n && exports.f(n - 1);"],
  ["possible", "function ask() { rl.question('', () => ask()); }"],
  ["none", "function map(x, f) { return x && x.map(f); } module.exports = { map };"],
  ["none", "class A { items = []; push(x) { if (x) this.items.push(x); } }"],
  ["none", "function f() {} class A { f() { f(); } }"],
])("recursion is %s in %j", async (expected, code) => {
  expect(await recursionIn("a.js", code)).toBe(expected);
});
