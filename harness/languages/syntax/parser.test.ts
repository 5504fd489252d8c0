import { expect, test } from "vitest";
import { languages } from "../languages.ts";
import { parserFor } from "./parser.ts";

const programs = {
  C: "int main(void) { return 0; }",
  "C++": "template <class T> T same(T it) { return it; }",
  Go: "package main\nfunc main() {}",
  Java: "record Point(int x) {}",
  JavaScript: "const f = async () => 1;",
  Python: "def f():\n    return 'é'",
  Ruby: "3.times { |n| puts n }",
  Rust: "fn main() { let _ = 1; }",
  TypeScript: "const n: number = 1;",
};

test.each(languages)("$name has a grammar", async (language) => {
  const parse = await parserFor(language);
  const hasError = (text) => parse(text, (root) => root.hasError);
  expect([hasError(programs[language.name]), hasError("} (")]).toEqual([false, true]);
});
