import { expect, test } from "vitest";
import { imported, passes } from "../../testing/imports.ts";

const suiteOf = (tests) => ({
  ".github/classroom/autograding.json": JSON.stringify({ tests }, null, "\t"),
});

test("each comparison accepts and rejects what Classroom does", async () => {
  const long = "x".repeat(3000);
  const rows = [
    ["exact", " a.\r\nb\n", "\n a.\nb \n\n", true],
    ["exact", "a\nb", "a\r\nb", true],
    ["exact", "a\nb", "a \nb", false],
    ["exact", "a.", "ab", false],
    ["exact", "a", "A", false],
    ["exact", "", " \n", true],
    ["exact", "", "a", false],
    ["exact", long, ` ${long}\n`, true],
    ["exact", long, `${long}x`, false],
    [undefined, " 42\n", "is 421", true],
    ["included", "a\nb", "-a\r\nb-", true],
    ["included", "a\nb", "a\n\nb", false],
    ["included", "a b", "a  b", false],
    ["regex", "^a\\n\\d+$", " a\r\n12 \n\n", true],
    ["regex", "^\\d+$", "a\n12", false],
    ["regex", "Total: 5\n", "Total: 57", false],
    ["regex", "Total: 5\n", "Total: 5\r\nBye\n", true],
    ["regex", " 5 ", "a 57 b", false],
    ["regex", "a\\ ", "a b", true],
    ["regex", " ", "ab", false],
    ["regex", "a\r\nb", "a\r\nb", false],
    ["exact", "a", "b\na", false],
    ["exact", "a", "a\nb", false],
  ];
  const tests = rows.map(([comparison, output, input]) => ({
    name: "same",
    run: "cat",
    comparison,
    output,
    input,
  }));
  const { grade, notices } = await imported("classroom", suiteOf(tests));
  expect(passes(await grade())).toEqual(rows.map((row) => row[3]));
  expect(notices).toMatch(/^(.*: this pattern ends in a line break.*\n?){2}$/);
});

test("setups, exit codes, timeouts and points carry over", async () => {
  const { grade, assignment, notices } = await imported(
    "classroom",
    suiteOf([
      {
        name: "../a",
        setup: "cp work made",
        run: "cat made",
        output: "hi",
        points: 5,
        timeout: 0.5,
      },
      { name: "fails", setup: "false", run: "true", points: 2, colour: "red" },
      { name: "later", setup: "", run: "cat made | cat", output: "hi", points: 3 },
      { name: "exit", run: "echo hi; exit 1", output: "hi", points: null },
      { name: "exit too", run: "echo hi; exit 1", output: "hi", comparison: "regex" },
      { name: "bytes", run: "wc -c", input: "a\r\n", output: "3" },
    ]),
  );
  const report = await grade({ work: "hi" });
  expect(passes(report)).toEqual([true, false, true, false, false, true]);
  expect([report.score, report.maxScore]).toEqual([8, 10]);
  expect(assignment.groups[0].cases.map(({ task }) => task.limits.wall)).toEqual([
    3e4, 6e4, 6e4, 6e4, 6e4, 6e4,
  ]);
  expect(notices).toMatch(/autograding.json:\d+:4: "colour" is not carried over/);
});

test("reads UTF-16 with CRLF, and names a setup that installs", async () => {
  const json = '\ufeff{\r\n"tests": [{"name": "é", "setup": "sudo pip3 install x", "run": "x"}]}';
  const files = { "autograding.json": Buffer.from(json, "utf16le") };
  const { assignment, notices } = await imported("classroom", files);
  expect(assignment.groups[0].cases[0].name).toBe("é");
  expect(notices).toContain("autograding.json:2:34: this seems to need the network");
});

test.each([
  ['{"tests": [\n{"run": "a"}, {"run": "b"},]}', /json:2:28: not valid JSON/],
  ['{"tests": [\n{"run" "a"}]}', /json:2:8: not valid JSON/],
  ['{"tests": []}', /there are no tests/],
  ['{"tests": [{"name": "a"}]}', /json:1:12: this test has no "run"/],
  ['{"tests": [{"run": "a", "comparison": "same"}]}', /json:1:39: "comparison" cannot be/],
  ['{"tests": [{"run": "a", "comparison": "regex", "output": "("}]}', /json:1:58: Invalid regular/],
  ['{"tests": [{"run": "a", "points": -1}]}', /json:1:35: "points" must be a number/],
])("refuses %s", async (json, error) => {
  await expect(imported("classroom", { "autograding.json": json })).rejects.toThrow(error);
});
