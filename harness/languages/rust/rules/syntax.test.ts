import { expect, test } from "vitest";
import { expectMarked, recursionIn } from "../../../testing/rules.ts";

test("uses", () =>
  expectMarked(
    { mustNotUse: ["sort", "std::cmp::max", "dbg", "unwrap"] },
    {
      "src/main.rs": `use std::cmp::{self, max as larger}; // !
mod util;
macro_rules! tidy { ($($v:expr),*) => { $($v.unwrap();)* } } // !
struct Deck { cards: Vec<u8>, unwrap: bool }
impl Deck { fn sort(&mut self) { self.cards.sort() } } // !
fn sort(items: &mut [u8], deck: &mut Deck) {
    items.sort(); // !
    Vec::sort(items); // !
    cmp::max(1, 2); // !
    println!("{}", format!("{:?}", items.first().unwrap())); // !
    vec![larger(1, 2); 3]; // !
    dbg!(1); // !
    let dbg = "items.sort()"; /* dbg!() */
    println!("{} {unwrap}", dbg, unwrap = deck.unwrap);
    deck.sort(); sort(items, deck); util::sort(); crate::util::sort();
}
#[cfg(test)]
mod tests { fn f() { vec![1].sort() } }`,
      "src/util.rs": "pub fn sort() {\nSome(1).unwrap(); // !\n}",
    },
  ));

test("imports, loops and global variables", () =>
  expectMarked(
    { mustNotImport: ["HashMap", "std::fs", "rand"], forbidConstructs: ["loop", "global"] },
    {
      "a.rs": `use std::{collections::*, io};
extern crate rand as r; // !
static mut COUNT: u8 = 0; // !
thread_local! { static SEEN: Cell<u8> = Cell::new(0); } // !
static NAME: &str = "for";
impl Clone for A {}
fn f() {
    HashMap::new(); // !
    HashSet::new();
    std::fs::read("a"); // !
    assert!({ loop {} }); // !
}`,
    },
  ));

test.each([
  ["sure", 'fn f(n: u8) { println!("{}", f(n - 1)) }'],
  ["sure", "impl A { fn f(n: u8) { Self::f(n) } }"],
  [
    "sure",
    "enum L { C(Box<L>) } impl L { fn depth(&self) { match self { L::C(l) => l.depth() } } }",
  ],
  ["sure", "mod m { pub fn a() { super::b() } } fn b() { m::a() }"],
  [
    "none",
    "struct A { v: Vec<u8> } impl A { fn len(&self) { if x { self.v.len() } } fn new() { Vec::new() } }",
  ],
  ["none", "fn f() {} impl A { fn f(&self) { f() } }"],
  ["none", "fn max(a: u8) { let max = |n| n; max(a); a.max(1); }"],
])("recursion is %s in %j", async (expected, code) => {
  expect(await recursionIn("a.rs", code)).toBe(expected);
});
