import { expect } from "vitest";
import { grade } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const [right, lying] = ["int main(void) { return 0; }", "#error cannot find -lm"];

const rows = [
  ["error", "program: { entry: a.c, flags: [-lno-such-library] }", right],
  ["error", "program: { entry: a.c, flags: [-std=c3000] }", right],
  ["error", "build: gcc a.c -lno-such-library 2>&1\nrun: ./a.out", right],
  ["error", "build: no-such-cc a.c 2>&1\nrun: ./a.out", right],
  ["failed", "program: { entry: a.c, flags: [-lm] }", lying],
  ["failed", "build: gcc a.c -L. -ltheirs\nrun: ./a.out", right],
  ["failed", "run: sh a.c apple", 'echo "$1: not found" >&2; exit 1'],
];

for (const [status, keys, source] of rows) {
  testWith("gcc")(`${JSON.stringify(keys)} ends as ${status}`, async () => {
    const report = await grade(`${keys}\ncases: [{ expect: { exit: 0 } }]`, { "a.c": source });
    expect([report.status, report.score]).toEqual([status, status === "error" ? null : 0]);
  });
}
