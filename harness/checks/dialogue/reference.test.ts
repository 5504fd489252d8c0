// Dialogues that the reference answers or generates, in grading, `verify` and `export student`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { casegrade } from "../../testing/cli.ts";
import { folderWith } from "../../testing/folders.ts";
import { byName, grade, gradeLoaded, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { loadAssignment } from "../load-assignment.ts";

// The task: double numbers until 0. The end of the input gives exit code 1.
const right =
  'while printf "> "; read n || exit 1; [ $n != 0 ]; do echo $((2 * n)); done; echo bye';
const wrongAtSeven = right.replace("2 * n", "n == 7 ? 0 : 2 * n");

const moduleWith = (answering: string): string => `
  import { defineReference, fc } from "casegrade";
  const numbers = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 8, maxLength: 12 });
  export default defineReference({
    ${answering},
    generators: {
      plain: numbers.map((all) => ({ dialogue: [...all.map(String), { send: "0" }] })),
      own: numbers.map((all) => ({ dialogue: [
        ...all.map((n) => ({ send: "" + n, expect: { anyOf: [2 * n + "\\n"] } })),
        { send: "1", then: "waits" },
      ] })),
      impossible: fc.constant({ dialogue: [{ send: { eof: true } }, "1"] }),
    },
  });`;

const talking = moduleWith(`async dialogue({ print, readLine }) {
  for (;;) {
    print("Number: ");
    const line = await readLine();
    if (line === undefined) return { exit: 1 };
    if (line === "0") return print("bye\\n");
    print((line === "555" ? "fives" : 2 * Number(line)) + "\\n");
  }
}`);

const running = moduleWith(`run({ stdin }) {
  const lines = stdin.split("\\n").slice(0, -1);
  const answers = lines.slice(0, lines.indexOf("0") >>> 0).map((n) => 2 * Number(n) + "\\nNumber: ");
  const hasEnd = lines.includes("0");
  return { stdout: "Number: " + answers.join("") + (hasEnd ? "bye\\n" : ""), exit: hasEnd ? 0 : 1 };
}`);

const held = `
  - { name: ends, dialogue: [{ send: 7 }, { send: 0 }] }
  - { name: ends before the last line, dialogue: [{ send: 0 }, { send: 1 }] }
  - { name: goes on, dialogue: [{ send: 1 }] }
  - { name: no more input, dialogue: [{ send: 1 }, { send: { eof: true } }] }`;

function assignmentWith(name: string, source: string, cases: string): Record<string, string> {
  const yaml = `reference: ${name.split("/")[0]}\nrun: sh a.sh\nprompts: ignore\ncases:${cases}`;
  return { "assignment.yaml": yaml, [name]: source };
}

test.each([
  ["a module's dialogue", "ref.ts", talking],
  ["a module's run", "ref.ts", running],
  ["a program", "right/a.sh", right.replace("> ", "Number: ")],
])("%s gives the answers", async (_, name, source) => {
  const files = assignmentWith(name, source, held);
  const assignment = await loadAssignment(folderWith(files));
  const kinds = async (script: string) =>
    Object.values(outcomes(await gradeLoaded(assignment, { "a.sh": script })));
  expect(await kinds(right)).toEqual(["passed", "passed", "passed", "passed"]);
  expect(await kinds(wrongAtSeven.replace("exit 1", "exit 0"))).toEqual([
    "output",
    "passed",
    "passed",
    "exit",
  ]);
  expect((await kinds(`${right}; read n`))[0]).toBe("dialogue");
});

test("a module's run may loop for ever on input that is cut short", async () => {
  const source = `export default { run({ stdin }) {
    const lines = stdin.split("\\n");
    let at = 0;
    while (lines[at] !== "0") at++;
    return { stdout: "bye\\n" };
  } };`;
  const files = assignmentWith("ref.ts", source, " [{ dialogue: [{ send: 0 }] }]");
  expect((await grade(files, { "a.sh": right })).status).toBe("passed");
});

test("of a module's run, a prompt is left out, and the start of an answer is not", async () => {
  const source = `export default { run({ args, stdin }) {
    const lines = stdin.split("\\n").slice(0, -1);
    if (args[0] === "asks") return { stdout: "n: ".repeat(lines.length + 1).slice(0, 6) };
    return { stdout: "Words: " + lines.slice(0, 1).join() + "\\n" };
  } };`;
  const cases = `
  - { args: [asks], dialogue: [{ send: a }] }
  - { args: [lists], dialogue: [{ send: a }] }`;
  const script = 'while printf "? "; read x; [ $1 = asks ]; do :; done; echo "Words: $x"';
  const report = await grade(assignmentWith("ref.ts", source, cases), { "a.sh": script });
  expect(Object.values(outcomes(report))).toEqual(["passed", "passed"]);
});

test("generated dialogues shrink to the fewest turns", async () => {
  const cases = `
  - { name: plain, generate: plain, count: 5 }
  - { name: own, generate: own, count: 5 }
  - { name: impossible, generate: impossible }
  - { name: a plain run, stdin: "1\\n0\\n", compare: { mode: tokens } }`;
  const assignment = await loadAssignment(folderWith(assignmentWith("ref.ts", talking, cases)));
  const samePrompts = { "a.sh": right.replace("> ", "Number: ") };
  expect(outcomes(await gradeLoaded(assignment, samePrompts))).toEqual({
    plain: "passed",
    own: "passed",
    impossible: "error",
    "a plain run": "passed",
  });
  const { plain, own, impossible } = byName(
    await gradeLoaded(assignment, { "a.sh": wrongAtSeven }),
  );
  expect(plain).toMatchObject({ input: { stdin: "7\n" }, generated: { shrunk: true } });
  expect(own.message).toMatch(/^After "7", the output has "0"/);
  expect(impossible.message).toContain("turn 1 is impossible");
});

test("verify finds a turn that disagrees with the reference, and one that nobody can pass", async () => {
  const cases = `${held}
  - { name: typo, dialogue: [{ send: 3, expect: "7\\n" }, { send: 0 }] }
  - { name: unfinished, dialogue: [{ send: 3, expect: "6" }, { send: 0 }] }`;
  const { stdout, stderr, exitCode } = await casegrade([
    "verify",
    folderWith(assignmentWith("ref.ts", talking, cases)),
  ]);
  expect(stdout).toMatch(/"typo" expects disagrees[\s\S]*Number: ‹3›/);
  expect(stderr).toContain('expects the unfinished line "6"');
  expect([exitCode, stdout.includes("2 problems")]).toEqual([1, true]);
});

test("verify warns of a program that ignores what is typed, and --mutate writes a dialogue", async () => {
  const source = talking
    .replace('"555"', '"7"')
    .replace(
      /generators: .*/s,
      "generators: { one: fc.nat(9).map((n) => ({ dialogue: [n] })) } });",
    );
  const cases = [1, 2, 3, 4].map((n) => `\n  - { dialogue: [{ send: ${n}, then: waits }] }`);
  const folder = folderWith(
    assignmentWith("ref.ts", source, cases.join("") + held.replace("send: 7", "send: 1")),
  );
  const { stdout, stderr } = await casegrade(["verify", folder, "--mutate", "--jobs", "1"]);
  expect(stderr).toMatch(
    /ignores its input earns 6 of 8 points\s+How: it always reads 2 lines and prints/,
  );
  expect(stdout).toMatch(/dialogue: \[.*\{ send: "7" \}/);
});

testWith("bwrap")("students get the turns with their answers, and no reference", async () => {
  const cases = `${held}
  - { name: plain, generate: plain, count: 2 }
  - { name: own, generate: own, count: 2 }
  - { name: only ends, prompts: check, dialogue: [{ send: 0, then: exits }] }
  - { name: a long line, dialogue: [{ send: "${"0".repeat(3000)}7", then: waits }] }
  - { name: HUSH, feedback: none, dialogue: [{ send: 4242 }] }`;
  const out = join(folderWith(), "out");
  const folder = folderWith(assignmentWith("ref.ts", talking, cases));
  expect((await casegrade(["export", "student", folder, "--out", out])).exitCode).toBe(0);
  expect(readFileSync(join(out, "assignment.yaml"), "utf8")).not.toMatch(/HUSH|4242|reference/);
  const exported = await loadAssignment(out);
  const passing = await gradeLoaded(exported, { "a.sh": right });
  expect([passing.status, passing.cases.length]).toEqual(["passed", 10]);
  expect(
    outcomes(await gradeLoaded(exported, { "a.sh": `${wrongAtSeven}; read n` })),
  ).toMatchObject({
    ends: "output",
    "goes on": "passed",
    "only ends": "dialogue",
  });
});

test("the answers of a module's run are handed out for all turns together", async () => {
  const out = join(folderWith(), "out");
  const folder = folderWith(assignmentWith("ref.ts", running, held));
  await casegrade(["export", "student", folder, "--out", out]);
  const report = await gradeLoaded(await loadAssignment(out), { "a.sh": wrongAtSeven });
  expect(Object.values(outcomes(report))).toEqual(["output", "passed", "passed", "passed"]);
});
