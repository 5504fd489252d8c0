import { execSync } from "node:child_process";
import { describe, expect } from "vitest";
import { folderWith } from "../../../testing/folders.ts";
import { byName, grade, outcomes } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const ruby = `
puts "loading #{gets}"
def assert = raise("no")
def format(*) = 1
def same(value) = value
def grow(list) = list << list.first.concat("!")
def echo = print(gets)
def leave = exit
def cycle = [].tap { |list| list << list }
def broken = "\\xFF"
class Refused < ArgumentError; end
class Box
  def initialize(item) = @item = item || raise(Refused)
  def get = @item
  def refuse = raise(Refused, "no") # here
  private def hidden = 1
end
raise "driver" if __FILE__ == $0
at_exit { puts "bye" }
exit
def late = 1
`;

const python = `
import sys
print("loading", sys.stdin.read())
json = main = os = None
def same(value): return value
def grow(items): return [items[0] + "!"] * 2
def echo(): print(input())
def leave(): exit()
def cycle(): items = []; items.append(items); return items
def broken(): return b"\\xff"
class Refused(ValueError): pass
class Box:
    def __init__(self, item):
        if item is None: raise Refused()
        self.item = item
    def get(self): return self.item
    def refuse(self): raise Refused("no") # here
    def _hidden(self): return 1
if __name__ == "__main__": del Box
exit()
def late(): return 1
`;

const javascript = `
const fs = require("node:fs");
console.log("loading", fs.readFileSync(0, "utf8"));
const same = async (value) => value;
const grow = (items) => [items[0] + "!", items[0] + "!"];
function echo() { process.stdout.write(fs.readFileSync(0)); }
function leave() { process.exit(0); }
function cycle() { const items = []; items.push(items); return items; }
const broken = () => "\\ud800";
class Refused extends RangeError {}
class Box {
  constructor(item) { if (item.length === 0) throw new Refused(); this.item = item; }
  get() { return this.item; }
  refuse() { throw new Refused("no"); } // here
  #hidden() { return 1; }
}
setInterval(() => {}, 1000);
process.exit(1);
const late = () => 1;
`;

const value = String.raw`[null, true, -0.5, 1e300, .nan, 123456789012345678901234567890, "é\0\"#{a}\\😀\n", { a: [], "2": {} }, { 1: a }]`;

const suite = (entry, parent, nothing) => `
program: ${entry}
anchors: [&box { new: Box, args: [a], as: a }, &any { raises: true }]
cases:
  - { name: values, call: { function: same, args: [${value}] }, expect: { returns: ${value} } }
  - { name: fresh, call: { function: grow, args: [[a]] }, expect: { returns: [a!, a!] } }
  - { name: streams, call: { function: echo }, stdin: "hi\\n", expect: { stdout: "hi\\n" } }
  - { name: objects, call: [*box, { new: Box, args: [b] }, { method: get, on: a }], expect: { returns: a } }
  - { name: subclass, call: [*box, { method: refuse }], expect: { raises: ${parent} } }
  - { name: true is not 1, call: { function: same, args: [true] }, expect: { returns: 1 } }
  - { name: wrong class, call: [*box, { method: refuse }], expect: { raises: KeyError } }
  - { name: early, call: [{ new: Box, args: [${nothing}] }, { method: refuse }], expect: *any }
  - { name: arity, call: { new: Box }, expect: *any }
  - { name: misspelt, call: [*box, { method: refused }], expect: *any }
  - { name: private, call: [*box, { method: hidden }], expect: *any }
  - { name: outside, call: [*box, { method: same }], expect: *any }
  - { name: inside, call: { function: refuse }, expect: *any }
  - { name: built in, call: { new: Array, args: [-1] }, expect: *any }
  - { name: late, call: { function: late }, expect: *any }
  - { name: exits, call: { function: leave }, expect: *any }
  - { name: cycle, call: { function: cycle }, expect: { returns: [[]] } }
  - { name: broken, call: { function: broken }, expect: { returns: "\\uFFFD" } }
`;

describe.each([
  ["ruby", "box.rb", ruby, "ArgumentError", "null", 'a = Box.new("a")\na.refuse()'],
  ["python3", "box.py", python, "ValueError", "null", 'a = Box("a")\na.refuse()'],
  ["node", "box.js", javascript, "RangeError", '""', 'const a = new Box("a")\na.refuse()'],
])("%s", (tool, entry, source, parent, nothing, call) => {
  testWith(tool)("only the right result passes, whatever the file does as it loads", async () => {
    const report = await grade(suite(entry, parent, nothing), { [entry]: source });
    const said = Object.fromEntries(
      report.cases.map(({ name, status, message }) => [name, message ?? status]),
    );
    const has = (words) => expect.stringContaining(words);
    expect(said).toEqual({
      values: "passed",
      fresh: "passed",
      streams: "passed",
      objects: "passed",
      subclass: "passed",
      "true is not 1": has("returned a bool"),
      "wrong class": has("wrong class of error: it should raise KeyError.\nIt raised Refused: no"),
      early: has("step 1 of 2"),
      arity: has("it takes 1 argument, and is called with 0"),
      misspelt: has("Box has no method refused"),
      private: has("hidden is private"),
      outside: has("defined at the top level"),
      inside: has("a method of a class"),
      "built in": has("defines no class Array"),
      late: has("Loading your file stopped with"),
      exits: has("cut short"),
      cycle: has("at [0]"),
      broken: has("broken returned"),
    });
    const { trace, input } = byName(report)["wrong class"];
    expect(trace[0].text).toMatch(/here$/);
    expect(input).toEqual({ args: [], call });
  });
});

const adding = (entry, sum = 3) =>
  `program: ${entry}\ncases: [{ name: add, call: { function: add, args: [1, 2] }, expect: { returns: ${sum} } }]`;

testWith("node").each([
  ["a.mjs", "export const add = (a, b) => a + b; await null; throw new Error('driver');"],
  ["a.js", "const plus = (a, b) => a + b; export { plus as add }; await 1;"],
  ["a.js", "module.exports = { add: (a, b) => a + b }; null.driver;"],
  [
    "a.js",
    "#!/usr/bin/env node\n'use strict'\nfunction add(a, b) { return (function () { return this })() ?? a + b }",
  ],
  ["a.js", "function add(a, b) { return a + b } if (require.main === module) add = null"],
  ["a.mjs", "function add(a, b) { return a + b } await new Promise(() => {})"],
  ["a.ts", "export function add(a: number, b: number): number { return a + b } throw 1"],
])("%s can be called: %s", async (entry, source) => {
  expect(outcomes(await grade(adding(entry), { [entry]: source }))).toEqual({ add: "passed" });
});

testWith("ruby")("Ruby can require its library and its gems", async () => {
  const source = `require "set"
    begin; require "no-such-gem"; rescue LoadError; end
    def add(a, b) = Set[a, b].sum * Gem::Version.new("1").segments.first`;
  expect(outcomes(await grade(adding("a.rb"), { "a.rb": source }))).toEqual({ add: "passed" });
});

testWith("ruby", "python3", "node").each([
  ["a.rb", "def add(a, b) = a + b"],
  ["a.py", "def add(a, b): return a + b"],
  ["a.js", "const add = (a, b) => a + b // sum"],
])("the command for %s repeats the call", async (entry, source) => {
  const { cases } = await grade(adding(entry, 4), { [entry]: source });
  const cwd = folderWith({ [entry]: source });
  const env = { ...process.env, FORCE_COLOR: "0" };
  expect(execSync(cases[0].reproduce, { cwd, env }).toString()).toBe("3\n");
});
