import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

test("uses", () =>
  expectMarked(
    { mustNotUse: ["sort", "max", "rand", "Array#reverse", "Math.sqrt"] },
    {
      "a.rb": `require_relative "lib/b"
def sort(items, max: 1)
  items.sort # !
  items&.sort! { |a, b| a <=> b } # !
  items.map(&:sort) # !
  items.send(:sort) # !
  items.reverse # !
  "text".reverse
  Math::sqrt(2) # !
  puts "#{rand}" # !
  puts "rand", :sort, %w[sort], { sort: max }, 'x.sort' # rand
  items.each { |rand| puts rand }
  sort(items, max: 2)
end
rand = 1
def f = rand # !
def g(x)
  case x
  in [rand, *max] then rand + max
  end
end`,
      "lib/b.rb": `class Range2
  attr_accessor :max
  def initialize; @items = []; end
  def top(other) = max + self.max + other.max
  def best = @items.max # !
end`,
    },
  ));

test("imports, loops and global variables", () =>
  expectMarked(
    { mustNotImport: ["set", "net"], forbidConstructs: ["loop", "global"] },
    {
      "a.rb": `require 'set' # !
require "net/http" # !
require "settings"
LIMIT, SEEN = 1, []
$count = 0 # !
$stdout = $stderr
3.times { |n| n } # !
n += 1 until n > 3 # !
[1].map { |n| LIMIT << n }
def f(n) = SEEN << n # !`,
    },
  ));

test("many mixins do not multiply the work", () => {
  const mixins = [..."ABCDEFGHIJKLMNOP"].map((name) => `include ${name}::X\n`).join("");
  return expectMarked({ mustNotUse: ["rand"] }, { "a.rb": `${mixins}rand # !` });
});

test.each([
  ["sure", "def f(n) = n.zero? ? 1 : f(n - 1)"],
  ["sure", "def menu\n menu if gets\nend"],
  ["sure", "class A\n def self.f(n) = n && A.f(n - 1)\nend"],
  ["sure", "class A\n def depth = @kids.map(&:depth).max\nend"],
  ["sure", "f = ->(n) { n && f.call(n - 1) }"],
  ["sure", "f = lambda { |n| n && f[n - 1] }"],
  ["none", "def sum(x)\n sum = 0\n x.each { |n| sum += n }\n sum\nend"],
  ["none", "def reverse(x) = x && x.reverse"],
  ["none", "class A\n def initialize = @a = []\n def size = @a && @a.size\nend"],
])("recursion is %s in %j", async (expected, code) => {
  expect(await recursionIn("a.rb", code)).toBe(expected);
});
