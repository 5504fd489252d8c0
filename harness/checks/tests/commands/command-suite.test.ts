import { expect, test } from "vitest";
import { byName, grade } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";

const failedIn = ({ parts }) =>
  parts.flatMap((part) => (part.status === "passed" ? [] : part.name));
const withRight = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`right/${path}`, text]));

testWith("perl", "python3")("real frameworks report through TAP and XML", async () => {
  const assignment = {
    "assignment.yaml": `
      solutions: [{ path: right }]
      cases:
        - name: node tap
          run: [node, --test, --test-reporter=tap, add.test.mjs]
          tests: { framework: tap, files: add.test.mjs }
        - name: node xml
          run: [node, --test, --test-reporter=junit, --test-reporter-destination=r.xml, add.test.mjs]
          tests: { framework: junit-xml, report: r.xml, files: add.test.mjs }
        - name: perl
          run: [perl, add.t]
          tests: { framework: tap, files: add.t }
        - name: pytest
          run: pytest-3 -q --junitxml=out/r.xml test_add.py
          tests: { framework: junit-xml, report: "out/*.xml", files: test_add.py }`,
    "add.test.mjs": `import { describe, it } from "node:test"; import assert from "node:assert";
      import { add } from "./add.mjs";
      describe("add", () => {
        it("zero", () => assert.strictEqual(add(1, 0), 1));
        it("small", () => assert.strictEqual(add(1, 2), 3));
        it("negative", () => assert.strictEqual(add(-1, 0), -1));
        it("list", () => assert.deepStrictEqual([add(1, 2)], [3]));
        it.todo("later");
      });`,
    "add.t": `use Test::More; require "./add.pl"; is(add(1, 0), 1);
      subtest more => sub { is(add(1, 2), 3, "small"); is(add(2, 0), 2, "zero") };
      is("a\\n" . add(1, 2), "a\\n3", "lines"); is(add(-1, 0), -1, "negative"); done_testing;`,
    "test_add.py": "from add import add\ndef test_small(): assert add(1, 2) == 3\n",
    ...withRight({
      "add.mjs": "export const add = (a, b) => a + b;",
      "add.pl": "sub add { $_[0] + $_[1] } 1;",
      "add.py": "def add(a, b): return a + b",
    }),
  };
  const cases = byName(
    await grade(assignment, {
      "add.mjs": "export function add(a, b) {\n  if (a < 0) null.sign;\n  return a - b;\n}",
      "add.pl": 'sub add {\n die "no sign" if $_[0] < 0;\n $_[0] - $_[1] } 1;',
      "add.py": "def sum(a, b): return a + b",
    }),
  );
  for (const name of ["node tap", "node xml"]) {
    expect(failedIn(cases[name])).toEqual(["add/small", "add/negative", "add/list"]);
    expect(cases[name].parts[1].message).toMatch(/^Got -1, where 3 is expected./);
    expect(cases[name].parts[3].message).toMatch(/^The result has " {2}-1" on line 2/);
    expect(cases[name].parts[2].message).toMatch(/^TypeError: Cannot read .* \(add\.mjs:2\)/);
  }
  expect(failedIn(cases.perl)).toEqual(["more/small", "lines", "negative"]);
  expect(cases.perl.parts[3].message).toMatch(/^The result has "-1" on line 2/);
  expect(cases.perl.parts[4].message).toMatch(/^The tests ended early.*\(add\.pl:2\)/);
  expect(cases.perl.message).toContain("Got '-1', where '3' is expected.");
  expect(cases.pytest.message).toContain("ImportError: cannot import name 'add'");
});

test("only what this run of this case reports counts", async () => {
  const passing = '<testsuite><testcase name="a"/></testsuite>';
  const xml = (report) => `tests: { framework: junit-xml, report: "${report}", names: a }`;
  const assignment = {
    "assignment.yaml": `
      cases:
        - { name: handed in, run: "true", ${xml("r.xml")} }
        - { name: from the build, build: cp r.xml b.xml, run: touch b.xml, ${xml("*.xml")} }
        - { name: written again, run: "test -f pom.xml && cp r.txt r.xml", ${xml("*.xml")} }
        - { name: no tool, run: [no-such-runner], ${xml("r.xml")} }
        - { name: no tool in a script, run: "no-such-runner > r.xml", ${xml("r.xml")} }
        - name: hangs
          run: "echo ok 1 - a; while :; do :; done"
          limits: { time: 200ms }
          tests: { framework: tap, names: [a, b] }
        - name: with files
          build: cp secret.txt built.txt
          run: cat built.txt
          tests: { framework: tap, files: secret.txt, names: a }
        - name: without files
          build: cp secret.txt built.txt
          run: cat built.txt
          tests: { framework: tap, names: a }`,
    "secret.txt": "ok 1 - a\n",
  };
  const report = await grade(assignment, { "r.xml": passing, "r.txt": passing, "pom.xml": "<p/>" });
  expect(report.cases.map(({ status }) => status).join(" ")).toBe(
    "failed failed passed error error failed passed skipped",
  );
  const cases = byName(report);
  expect(cases["handed in"].message).toContain("The tests wrote no report to r.xml.");
  expect(cases["no tool"].message).toContain("no-such-runner is not installed");
  expect(failedIn(cases.hangs)).toEqual(["b"]);
});
