// Ways in which other graders have given a wrong verdict, each through the whole command.
import { describe, expect, test } from "vitest";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { byName, outcomes } from "../testing/grade.ts";

function run(yaml, files = {}, flags = []) {
  return gradeToJson(folderWith({ "assignment.yaml": yaml, ...files }), folderWith(), flags);
}

function show(yaml, files = {}, flags = []) {
  return casegrade([
    "test",
    folderWith({ "assignment.yaml": yaml, ...files }),
    folderWith(),
    ...flags,
  ]);
}

test("a program that prints for ever fails at the output limit, in a short report", async () => {
  const { report, exitCode, stdout } = await run("run: 'yes'\ncases: [{ expect: { stdout: y } }]");
  expect(exitCode).toBe(1);
  expect(report.cases[0]).toMatchObject({
    kind: "output-limit",
    message: expect.stringContaining("8MB"),
  });
  expect(stdout.length).toBeLessThan(5000);
});

test("a checker that throws is a grader error", async () => {
  const reference = `import { defineReference } from "casegrade";
export default defineReference({ checkers: { broken() { throw new Error("oops"); } } });`;
  const { report, exitCode, stderr } = await run(
    "reference: ref.ts\nrun: echo 1\ncases: [{ compare: { checker: broken } }]",
    { "ref.ts": reference },
  );
  expect({ exitCode, ...report }).toMatchObject({ exitCode: 3, status: "error", score: null });
  expect(stderr).toMatch(/ref.ts:2.*oops|oops[\s\S]*ref.ts:2/);
});

test("a crash is a crash, whatever was expected or printed", async () => {
  const source =
    '#include <signal.h>\n#include <stdio.h>\nint main(void) { puts("ok"); fflush(stdout); raise(SIGSEGV); }';
  const yaml = `
build: gcc -o crash crash.c
run: ./crash
cases:
  - { name: exit 1, expect: { exit: 1 } }
  - { name: right text, expect: { stdout: "ok\\n" } }
  - { name: in a script, run: ./crash < /dev/null; exit $?, expect: { stdout: "ok\\n" } }
  - { name: only an exit code, run: exit 139, expect: { exit: 139 } }
`;
  const { report } = await gradeToJson(
    folderWith({ "assignment.yaml": yaml }),
    folderWith({ "crash.c": source }),
  );
  expect(Object.values(outcomes(report))).toEqual(["crash", "crash", "crash", "passed"]);
  for (const { message } of report.cases.slice(0, 3)) expect(message).toContain("SIGSEGV");
});

test("near misses fail", async () => {
  const tolerant = "compare: { mode: tokens, tolerance: 1e-6 }";
  const rows = [
    ["1\\n", "15\\n", "", "output"],
    ["1\\n", "1\\nNone\\n", "", "output"],
    ["1", "15", "compare: tokens", "output"],
    ["1\\n", "1\\nNone\\n", "compare: lines", "output"],
    ["1.5", "nan", tolerant, "output"],
    ["inf", "0", tolerant, "output"],
    ["0", "", tolerant, "output"],
    ["inf", "inf", tolerant, "passed"],
    ["1000000007 0.5", "1000000008 0.5", tolerant, "output"],
    ["1000000007 0.5", "1000000007 0.5000001", tolerant, "passed"],
  ];
  const cases = rows.map(
    ([expected, actual, compare]) =>
      `  - { stdin: "${actual}", expect: { stdout: "${expected}" }, ${compare} }\n`,
  );
  const { report } = await run(`run: cat\ncases:\n${cases.join("")}`);
  expect(Object.values(outcomes(report))).toEqual(rows.map((row) => row[3]));
});

test.each([
  ["no cases", "run: cat\ncases: []", []],
  [
    "an --only that matches nothing",
    "run: cat\ncases: [{ expect: { exit: 0 } }]",
    ["--only", "zzz"],
  ],
  ["a misspelt key", "run: cat\ncases: [{ expcet: { exit: 0 } }]", []],
  ["a case with nothing to check", "run: cat\ncases: [{ stdin: a }]", []],
])("%s is exit 2, with no score and no stack", async (_, yaml, flags) => {
  const { exitCode, stdout, stderr } = await run(yaml, {}, flags);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: "" });
  expect(stderr).toMatch(/^error: .*\nhint: .*\n$/);
});

test("invisible differences show without colour", async () => {
  const shown = await Promise.all(
    ["# \\n", "#\\n\\n", "#", "#\\r\\n"].map(async (actual) => {
      const { stdout, exitCode } = await show(
        `run: cat\ncases: [{ stdin: "${actual}", expect: { stdout: "#\\n" } }]`,
      );
      expect(exitCode).toBe(1);
      expect(stdout).not.toContain("\x1b");
      return stdout
        .split("\n")
        .filter((line) => line.includes("│"))
        .join("\n");
    }),
  );
  expect(shown[0]).toMatch(/yours .*#[^\s]/);
  expect(shown[1]).toMatch(/yours +2 /);
  expect(shown[2]).toMatch(/no newline/i);
  expect(shown[3]).toContain("#\\r");
});

test("bytes that are not text are compared as bytes, and shown escaped", async () => {
  const { report } = await run(
    "run: cat\ncases: [{ stdin: { file: fe }, expect: { stdout: { file: ff } } }]",
    {
      fe: Buffer.from([0xfe]),
      ff: Buffer.from([0xff]),
    },
  );
  const [row] = report.cases[0].diffs[0].rows;
  expect([row.expected.text, row.actual.text, report.cases[0].input.stdin]).toEqual([
    "\\xFF",
    "\\xFE",
    "\\xFE",
  ]);
});

test("100,000 reversed lines give a short report that says so", async () => {
  const lines = Array.from({ length: 100_000 }, (_, n) => `${n}\n`);
  const { stdout } = await show(
    "run: cat\ncases: [{ stdin: { file: in }, expect: { stdout: { file: out } } }]",
    {
      in: lines.toReversed().join(""),
      out: lines.join(""),
    },
  );
  expect(stdout).toMatch(/order/);
  expect(stdout.split("\n").length).toBeLessThan(70);
});

test.each(["terminal", "json", "junit", "tap", "html"])(
  "escapes and markup stay text in %s",
  async (format) => {
    const yaml = `run: tee /dev/stderr\ncases: [{ stdin: "\\e[2J<script>alert(1)</script>]]>\\0\\n", expect: { stdout: a } }]`;
    const { stdout } = await show(yaml, {}, ["--format", format]);
    expect(stdout).toContain("alert(1)");
    expect(stdout).not.toContain("\x1b");
    expect(stdout).not.toContain("\0");
    if (format === "html" || format === "junit") expect(stdout).not.toMatch(/<script|\]\]>/);
  },
);

test("249 of 250 is never shown as full marks", async () => {
  const cases = `${"      - { expect: { exit: 0 } }\n".repeat(249)}      - { expect: { exit: 1 } }`;
  const { stdout } = await show(
    `run: 'true'\ngroups:\n  - name: g\n    points: 1\n    cases:\n${cases}`,
  );
  expect(stdout).toContain("0.99 / 1");
  expect(stdout).not.toContain("100%");
});

test("files saved with CRLF or a BOM work as clean ones, and raw bytes stay possible", async () => {
  const yaml = `
run: cat
cases:
  - { name: input, stdin: { file: saved }, expect: { stdout: "a\\n" } }
  - { name: expected, stdin: "a\\n", expect: { stdout: { file: saved } } }
  - { name: raw, stdin: { file: saved, raw: true }, expect: { stdout: "\\uFEFFa\\r\\n" } }
`;
  const { exitCode } = await run(yaml, { saved: "\uFEFFa\r\n" });
  expect(exitCode).toBe(0);
});

describe("an error of the grader is exit 3, and never a score", () => {
  const reference = (body) => ({
    "ref.ts": `import { defineReference } from "casegrade";\nexport default defineReference({ run() { ${body} } });`,
  });

  test.each([
    [
      "a missing compiler",
      "build: no-such-cc -o a a.c\nrun: ./a\ncases: [{ expect: { exit: 0 } }]",
      {},
      /no-such-cc is not installed/,
    ],
    [
      "one in a script",
      "build: no-such-cc a.c && mv a.out a\nrun: ./a\ncases: [{ expect: { exit: 0 } }]",
      {},
      /no-such-cc is not installed/,
    ],
    [
      "a missing interpreter",
      "run: no-such-vm | sort\ncases: [{ expect: { stdout: a } }]",
      {},
      /no-such-vm is not installed/,
    ],
    [
      "an answer that is past the output limit",
      `run: yes\nlimits: { output: 1KB }\ncases: [{ expect: { stdout: ${"y".repeat(2000)} } }]`,
      {},
      /past this case's output limit of 1KB/,
    ],
    [
      "a reference that throws",
      "reference: ref.ts\nrun: cat\ncases: [{}]",
      reference('throw new Error("oops");'),
      /oops/,
    ],
    [
      "a reference that hangs",
      "reference: ref.ts\nrun: cat\ncases: [{}]",
      reference("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0);"),
      /10 ?s/,
    ],
    [
      "a reference that does not parse",
      "reference: ref.ts\nrun: cat\ncases: [{}]",
      reference("(("),
      /ref.ts:2/,
    ],
  ])("%s", async (_, yaml, files, message) => {
    const { report, exitCode, stderr } = await run(yaml, files);
    expect({ exitCode, ...report }).toMatchObject({ exitCode: 3, status: "error", score: null });
    expect(stderr).toMatch(message);
  });

  test("but a program cannot claim one for itself", async () => {
    const yaml =
      "run: echo 'sh:' '1:' 'gcc:' not found >&2; exit 127\ncases: [{ name: a, expect: { exit: 0 } }]";
    expect(byName((await run(yaml)).report).a).toMatchObject({ status: "failed", kind: "exit" });
  });
});
