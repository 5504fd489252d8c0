import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("rustc", "cc");

test("Rust builds with its modules, and a panic gives its place", async () => {
  const { stdout, trace } = await run({
    "-my main.rs": fromWindows(`mod last;
      fn main() { println!("{}", std::env::args().nth(1).unwrap()); last::of(&[]); }`),
    "last.rs": "pub fn of(items: &[u8]) -> u8 {\n  *items.last().unwrap()\n}",
  });
  expect(stdout).toBe("é\n");
  expect(trace).toEqual([{ file: "last.rs", line: 2 }]);
});

test("Rust errors name the student's files", async () => {
  expect(await buildError({ "src/main.rs": "fn main() { oops() }" })).toMatch("src/main.rs:1:13");
});
