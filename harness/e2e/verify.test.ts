import { describe, expect, test } from "vitest";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";

const header = 'import { defineReference, fc } from "casegrade";\n';

function verify(files, ...flags) {
  return casegrade(["verify", ".", ...flags], { cwd: folderWith(files) });
}

/** The cases start on line 4. */
function suite(reference, cases, prelude = "") {
  return {
    "ref.ts": `${header}${prelude}\nexport default defineReference({ ${reference} });`,
    "assignment.yaml": `reference: ref.ts\nrun: sh main.sh\ncases:\n${cases.map((each) => `  - ${each}\n`).join("")}`,
  };
}

const problemLines = ({ stdout }) => stdout.match(/^assignment\.yaml:\d+:\d+: .*/gm) ?? [];

describe("the reference", () => {
  test("a written expectation is judged by its own comparison, on what the reference gives", async () => {
    const result = await verify(
      suite("run: ({ stdin }) => ({ stdout: stdin })", [
        '{ name: loose, stdin: "a  b", compare: tokens, expect: { stdout: a b } }',
        "{ name: wrong, stdin: cat, expect: { stdout: cot } }",
        "{ name: more, stdin: a, expect: { stdout: a, stderr: oh, files: { log: x } } }",
        "{ name: code, stdin: a, expect: { exit: 3 } }",
        "{ name: own, stdin: a, expect: { stdout: { submitted: mine.txt } } }",
      ]),
    );
    expect(result.exitCode).toBe(1);
    expect(problemLines(result)).toEqual([
      'assignment.yaml:5:5: what "wrong" expects disagrees with the reference',
      'assignment.yaml:7:5: what "code" expects disagrees with the reference',
    ]);
    expect(result.stdout).toMatch(/cot.*cat/s);
  });

  test("its own answer must pass the checker", async () => {
    const reference = `run: ({ stdin }) => ({ stdout: stdin }),
      checkers: { even: ({ actual }) => ({ pass: /[02468]$/.test(actual.stdout), message: "odd" }) }`;
    const cases = [2, 3].map((n) => `{ stdin: ${n}, compare: { checker: even } }`);
    const result = await verify(suite(reference, cases));
    expect(result.exitCode).toBe(1);
    expect(problemLines(result)).toEqual([expect.stringMatching(/:5:5: .*checker "even"/)]);
  });

  test.each([
    ["chance", "", "Math.random()"],
    ["a value fixed at load", "const at = Math.random();", "at"],
    ["state carried between answers", "let calls = 0;", "calls++"],
  ])("%s makes it answer differently, whatever the cache holds", async (_, prelude, value) => {
    const files = suite(`run: () => ({ stdout: String(${value}) })`, ["{ name: a }"], prelude);
    const cwd = folderWith({ ...files, "work/main.sh": "" });
    await casegrade(["test", ".", "work"], { cwd });
    const result = await casegrade(["verify", "."], { cwd });
    expect(result.exitCode).toBe(1);
    expect(problemLines(result)).toEqual([expect.stringMatching(/:4:5: .*asked twice/)]);
  });

  test("generated inputs are asked twice too, and generators must repeat", async () => {
    const reference = `run: ({ stdin }) => ({ stdout: stdin === "7" ? String(Math.random()) : "x" }),
      generators: {
        digits: fc.nat(9).map((n) => ({ stdin: String(n) })),
        loose: fc.nat().map(() => ({ stdin: String(Math.random()) })),
      }`;
    const result = await verify(suite(reference, ["{ generate: digits }", "{ generate: loose }"]));
    expect(problemLines(result)).toEqual([
      expect.stringMatching(/:4:5: .*asked twice/),
      expect.stringMatching(/:5:\d+: the generator "loose" gives different inputs/),
    ]);
  });

  test("one that throws is the grader's failure", async () => {
    const result = await verify(suite('run() { throw new Error("oops"); }', ["{ name: a }"]));
    expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("oops") });
  });
});

test("calls are held to the reference where it defines them, and must ask for something", async () => {
  const files = (cases) => ({
    "ref.ts":
      "export default { exports: { Box: class { half(n) { return n / 2; } clear() {} } } };",
    "assignment.yaml": `reference: ref.ts\nprogram: box.py\ncases:\n${cases
      .map(([step, result]) => `  - { call: [{ new: Box }, { ${step} }], expect: { ${result} } }\n`)
      .join("")}`,
  });
  const mixed = await verify(
    files([
      ["method: half, args: [4]", "returns: 2"],
      ["method: half, args: [3]", "returns: 1"],
      ["method: half, args: [a]", "raises: TypeError"],
      ["method: third, args: [3]", "returns: 1"],
    ]),
  );
  expect(problemLines(mixed).map((line) => line.split(":")[1])).toEqual(["5", "6"]);
  expect(problemLines(await verify(files([["method: clear", "returns: null"]])))).toEqual([
    expect.stringContaining("code that returns nothing would pass"),
  ]);
});

test("a suite that a silent program passes is a problem, whatever its bonus asks", async () => {
  const yaml = (bonus) => `run: ./never-run
cases:
  - { name: quiet, compare: tokens, expect: { stdout: "\\n" } }
  - { name: loud, bonus: ${bonus}, expect: { stdout: hello } }
`;
  const weak = await verify({ "assignment.yaml": yaml(true) });
  expect(weak.exitCode).toBe(1);
  expect(problemLines(weak)).toEqual([
    expect.stringMatching(/:3:5: a program that prints nothing/),
  ]);
  expect((await verify({ "assignment.yaml": yaml(false) })).exitCode).toBe(0);
});

describe("samples", () => {
  const samples = {
    "right/main.sh": ". ./lib.sh; answer $1",
    "right/lib.sh": "answer() { echo $1; }",
    "no-b/lib.sh": "answer() { echo $1 | tr bz xx; }",
  };
  const grouped = (solutions, run = "sh main.sh") => ({
    ...samples,
    "assignment.yaml": `solutions:\n${solutions.map((each) => `  - ${each}\n`).join("")}
run: ${run}
groups:
  - { name: first, cases: [{ args: [a], expect: { stdout: "a\\n" } }] }
  - name: second
    cases:
      - { args: [c], expect: { stdout: "c\\n" } }
      - { name: the letter b, args: [b], expect: { stdout: "b\\n" } }
  - { name: extra, bonus: true, cases: [{ args: [z], expect: { stdout: "z\\n" } }] }
`,
  });

  test("the table shows what catches each, and a bonus counts only where it is listed", async () => {
    const { exitCode, stdout } = await verify(
      grouped([
        "{ path: right }",
        "{ path: no-b, over: right, fails: [second] }",
        "{ path: no-b, over: right, fails: [second, extra] }",
      ]),
    );
    expect(exitCode).toBe(0);
    expect(stdout.split("\n").slice(0, 6)).toEqual([
      "       ┌ first",
      "       │ ┌ second",
      "       │ │ ┌ extra",
      "right  · · -",
      "no-b   · x -",
      "no-b   · x x",
    ]);
  });

  test("failing more or less than is listed is a problem", async () => {
    const result = await verify(
      grouped(["{ path: right, fails: [extra] }", "{ path: no-b, over: right, fails: [first] }"]),
    );
    expect(result.exitCode).toBe(1);
    expect(problemLines(result)).toEqual([
      'assignment.yaml:2:5: right passes "extra", which it should fail',
      'assignment.yaml:3:5: no-b passes "first", which it should fail',
      'assignment.yaml:3:5: no-b fails "second", which it should pass',
    ]);
    expect(result.stdout).toContain('"the letter b" on line 11');
  });

  test("a sample that lacks a file is pointed to `over`", async () => {
    const { stdout } = await verify({
      "assignment.yaml":
        "program: a.js\nsolutions: [{ path: part }]\ncases: [{ expect: { stdout: a } }]",
      "part/notes.txt": "",
    });
    expect(stdout).toContain("add `over: ");
  });

  test("in a flat suite every case is run and named, and too many for a grid make a list", async () => {
    const names = Array.from({ length: 40 }, (_, index) => `b${index}`);
    const cases = ["a", ...names].map(
      (name) => `  - { name: ${name}, args: [${name}], expect: { stdout: "${name}\\n" } }\n`,
    );
    const solutions = `solutions: [{ path: no-b, over: right, fails: [${names}] }]`;
    const { exitCode, stdout } = await verify({
      ...samples,
      "assignment.yaml": `run: sh main.sh\n${solutions}\ncases:\n${cases.join("")}`,
    });
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^no-b {2}fails b0, b1, .* b39\n/s);
    expect(stdout).not.toMatch(/^.{81}/m);
  });

  test("a missing sample is exit 2, and a missing tool is exit 3", async () => {
    expect(await verify(grouped(["{ path: gone }"]))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/assignment\.yaml:2:5: there is no sample at .*gone/),
    });
    const listed = "{ path: right, fails: [first, second] }";
    expect(await verify(grouped([listed], "no-such-tool main.sh"))).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("no-such-tool"),
    });
  });
});
