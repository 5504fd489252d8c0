import { join } from "node:path";
import { expect, test } from "vitest";
import { matches } from "../compare/matches.ts";
import { exactly } from "../model/assignment.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { grade } from "../testing/grade.ts";

const crash = "sh -c 'kill -SEGV $$'; exit $?";
const table = [
  ["exit 3", "exit: nonzero", "passed"],
  ["exit 255", "exit: any", "passed"],
  ["exit 0", "exit: any", "passed"],
  ["exit 2", "exit: [1, 2]", "passed"],
  ["exit 0", "exit: nonzero", "exit code 0, where a code other than 0 is expected"],
  ["exit 3", "exit: [1, 2]", "exit code 3, where 1 or 2 is expected"],
  ["kill -SEGV $$", "exit: any", "crashed with SIGSEGV"],
  [crash, "exit: nonzero", "crashed with SIGSEGV"],
  [crash.replace("SEGV", "BUS"), "exit: any", "crashed with SIGBUS"],
  [["sh", "-c", crash], "exit: nonzero", "crashed with SIGSEGV"],
  ["yes", "exit: any", "output limit"],
  ["true; /dev/null", "exit: nonzero", "a command could not be started"],
  ["echo MemoryError >&2; exit 1", "exit: nonzero", "ran out of memory"],
  ["echo a b", "stdout: { allOf: [{ contains: a }, { not: { regex: c } }] }", "passed"],
  [
    "seq 50000",
    'stdout: { allOf: [{ regex: "^1" }, { not: { contains: "49999" } }] }',
    "not allowed",
  ],
  ["echo a", "stdout: { not: { not: { contains: a } } }", "passed"],
  [
    "echo a b",
    "stdout: { allOf: [{ contains: a }, { contains: c }, { not: { contains: b } }] }",
    'does not contain "c".\nIt also contains "b", which is not allowed.\nIt meets 1 of 3 conditions.',
  ],
  [
    "echo oops >&2",
    "stderr: { not: { anyOf: [{ contains: no }, { regex: o+ps }] } }",
    "Standard error matches /o+ps/, which is not allowed.",
  ],
  ["true", 'stdout: { not: "" }', "The output is empty, which is not allowed."],
  ["true", "files: { out: { not: x } }", "The file out was not written."],
  ["echo 1 >out", "files: { out: { allOf: [{ not: { submitted: b } }] } }", 'out is "1'],
];

test("exit codes, allOf and not give the same verdicts before and after an export", async () => {
  const cases = table.map(
    ([run, wanted]) => `  - { run: ${JSON.stringify(run)}, expect: { ${wanted} } }`,
  );
  const hw = folderWith({ "assignment.yaml": `cases:\n${cases.join("\n")}` });
  const [out, work] = [join(folderWith(), "out"), folderWith({ a: "", b: "1\n" })];
  await casegrade(["export", "student", hw, "--out", out]);
  for (const assignment of [hw, out]) {
    const { report } = await gradeToJson(assignment, work);
    expect(report.cases.map(({ status, message }) => message ?? status)).toEqual(
      table.map(([, , said]) => expect.stringContaining(said)),
    );
  }
});

test.each([
  ["exit: nonzeor", /from 0 to 255, a list of them, nonzero or any/],
  ["exit: []", /at least one item/],
  ["exit: [1, 256]", /from 0 to 255/],
  ["stdout: { allOf: [] }", /at least one item/],
  ["stdout: { not: a, contains: b }", /exactly one of/],
])("%s is refused", async (wanted, said) => {
  const error = await grade(`cases: [{ run: "true", expect: { ${wanted} } }]`).catch((e) => e);
  expect(`${error.message} ${error.hint}`).toMatch(said);
});

test("a search that runs out of time passes no `not`", () => {
  const not = { kind: "not", text: { kind: "regex", pattern: "a" } };
  for (const text of [not, { kind: "not", text: not }])
    expect(matches(text, Buffer.from("b"), exactly, () => undefined)).toBe(false);
});
