import { expect, test } from "vitest";
import { grade } from "../testing/grade.ts";

const assignment = {
  "assignment.yaml": `program: { entry: ["*.js", "*.py"] }
provide: given.js
cases: [{ expect: { stdout: "1\\n" } }]`,
  "given.js": "",
};
const right = "console.log(1);";

test.each([
  ["any name [1].js", { "any name [1].js": right, "other.py": "" }],
  ["Main.js", { "a.js": "function main() {}", "Main.js": right }],
  ["b.js", { "a.js": "", "b.js": `function main() { ${right} } main();` }],
])("a glob picks %s", async (entry, files) => {
  expect(await grade(assignment, files)).toMatchObject({ status: "passed", programs: [{ entry }] });
});

test.each([
  [{ "a.js": right, "b.js": right }, /not clear .* a.js and b.js/],
  [{ "notes.txt": "" }, /None of \*.js or \*.py/],
])("a glob does not guess among %j", async (files, message) => {
  const [result] = (await grade(assignment, files)).cases;
  expect(result).toMatchObject({ kind: "missing-file", message: expect.stringMatching(message) });
});
