import fc from "fast-check";
import { expect, test } from "vitest";
import { treeOf } from "../../../model/files.ts";
import { readOutput } from "./read-output.ts";

function placesIn(output, source = "") {
  const shown = { files: treeOf({ "src/a.x": source }), root: "/work", listsFiles: false };
  return readOutput(output, shown).findings.map(({ file, line }) => `${file}:${line}`);
}

test.each([
  ["pylint", "************* Module a\nsrc/a.x:3:0: C0114: Missing (missing)\n\nYour code has"],
  ["mypy", "src/a.x:3: error: Wrong  [return-value]\nsrc/a.x:3: note: See the manual"],
  ["cpplint", "./src/a.x:3:  Missing space  [whitespace/braces] [5]"],
  ["clang-tidy", "/work/src/a.x:3:1: warning: w [a]\n/usr/include/b.h:1:1: warning: w [b]"],
  ["old cppcheck", "[src/a.x:3]: (style) Unused"],
  ["tsc", "src/a.x(3,1): error TS2322: Wrong"],
  ["eslint", "\n/work/src/a.x\n  3:1  error  Unexpected var  no-var\n\n✖ 1 problem"],
  ["clippy", "warning: unused\n --> src/a.x:3:1\n  |\nnote: defined here\n --> src/a.x:1:1"],
  ["rustfmt", "Diff in /work/src/a.x:2:\n same\n-old\n+new\n+newer\n "],
  ["diff -u", "--- src/a.x\t2020\n+++ -\n@@ -2,2 +2,2 @@\n same\n--- src/a.x\n+new\n"],
])("the form of %s is read", (_, output) => {
  expect(placesIn(output)).toEqual(["src/a.x:3"]);
});

test("whatever the source says, quoted or not, the findings are the linter's", () => {
  const lines = ["src/a.x:1:1: bad", "src/a.x:2:1: bad", "src/a.x:9:9: fake", "code", "  ^", ""];
  const sources = fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 6 });
  const property = fc.property(sources, fc.boolean(), (source, quotes) => {
    const output = source.flatMap((text, at) => [
      `src/a.x:${at + 1}:1: bad`,
      ...(quotes ? [text, "^"] : []),
    ]);
    const expected = source.map((_, at) => `src/a.x:${at + 1}`);
    expect(placesIn(output.join("\n"), source.join("\n"))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
