import { describe, expect, test } from "vitest";
import { studentView } from "../model/student-view.ts";
import { grade, outcomes } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

const statusOf = async (...args) => (await grade(...args)).status;
const suite = (keys, expected, files = {}) => ({
  "assignment.yaml": `${keys}\ncases: [{ name: a, expect: ${expected} }]`,
  ...files,
});

describe("an old output file", () => {
  const [idle, writer] = [{ "p.sh": "" }, { "p.sh": "echo 3 > out.txt" }];
  const stale = { "out.txt": "3\n" };
  const reference = `export default { run: () => ({ files: { "out.txt": "3\\n" } }) };`;

  test.each([
    ["expect.files", suite("run: sh p.sh", '{ files: { out.txt: "3\\n" } }')],
    ["a glob", suite('submit: ["*"]\nrun: sh p.sh', '{ files: { out.txt: "3\\n" } }')],
    ["cat", suite("run: sh p.sh && cat out.txt", '{ stdout: "3\\n" }')],
    ["diff", suite('files: { a: "3\\n" }\nrun: sh p.sh; diff a ./out.txt', "{ exit: 0 }")],
    [
      "a module",
      { "assignment.yaml": "reference: r.ts\nrun: sh p.sh\ncases: [{}]", "r.ts": reference },
    ],
    [
      "a program",
      {
        "assignment.yaml": "reference: right\nsubmit: ['*']\nrun: sh p.sh out.txt\ncases: [{}]",
        "right/p.sh": writer["p.sh"],
      },
    ],
  ])("earns nothing and costs nothing, under %s", async (_, assignment) => {
    expect(await statusOf(assignment, { ...idle, ...stale })).toBe("failed");
    const appender = { "p.sh": "echo 3 >> out.txt" };
    expect(await statusOf(assignment, { ...appender, ...stale })).toBe("passed");
  });

  test("stays removed when the build removes it", async () => {
    const assignment = suite("build: sh p.sh\nrun: test ! -e ./out.txt", "{ exit: 0 }");
    expect(await statusOf(assignment, { "p.sh": "rm -f out.txt", ...stale })).toBe("passed");
  });

  test("stays where the assignment asks for it", async () => {
    const expected = '{ files: { out.txt: "3\\n" } }';
    const files = { ...idle, ...stale };
    expect(await statusOf(suite("submit: [p.sh, out.txt]\nrun: sh p.sh", expected), files)).toBe(
      "passed",
    );
    expect(await statusOf(suite("run: cat out.txt | sh -c cat", '{ stdout: "3\\n" }'), files)).toBe(
      "passed",
    );
  });

  test("leaves its folder, and is named only if the case is shown", async () => {
    const files = { "p.sh": "echo 3 > out/a", "out/a": "old" };
    const expected = '{ files: { out/a: "3\\n" } }';
    const report = await grade(suite("run: sh p.sh", expected), files);
    expect(report).toMatchObject({ status: "passed", notices: [expect.stringContaining("out/a")] });
    const hidden = await grade(suite("run: sh p.sh\nfeedback: limited", expected), files);
    expect(hidden).toMatchObject({ status: "passed", notices: [] });
  });
});

describe("the instructor's files", () => {
  const check = { "check.sh": "test -f made\n" };
  const checked = (build) =>
    suite(`provide: [check.sh]\nbuild: ${build}\nrun: sh check.sh`, "{ exit: 0 }", check);

  test.each(["echo true > check.sh", "rm check.sh; ln -s /dev/null check.sh", "rm check.sh"])(
    "are put back after %s",
    async (script) => {
      const report = await grade(checked("sh b.sh && chmod +x check.sh || true"), {
        "b.sh": script,
      });
      expect(outcomes(report)).toEqual({ a: "exit" });
      expect(report.notices).toEqual([expect.stringMatching(/check.sh.*put back/)]);
      expect(await statusOf(checked("sh b.sh"), { "b.sh": `${script}; touch made` })).toBe(
        "passed",
      );
    },
  );

  test("stay as the instructor's own command leaves them", async () => {
    const appended = await grade(checked("cat b.sh >> check.sh"), { "b.sh": "true" });
    expect(appended).toMatchObject({ status: "passed", notices: [] });
    const removed = suite(
      "provide: [check.sh]\nbuild: rm check.sh\nrun: ls",
      '{ stdout: "" }',
      check,
    );
    expect(await statusOf(removed)).toBe("passed");
  });

  test("fail the build that changes them before the instructor's command reads them", async () => {
    const assignment = suite(
      "provide: [check.sh]\nbuild: sh b.sh && cp check.sh c\nrun: sh c",
      "{ exit: 0 }",
      check,
    );
    expect(outcomes(await grade(assignment, { "b.sh": "echo true > check.sh" }))).toEqual({
      a: "build",
    });
  });

  test("fail the run that changes a script of theirs", async () => {
    const assignment = suite(
      "provide: [check.sh]\nrun: sh p.sh; sh check.sh",
      "{ exit: 0 }",
      check,
    );
    expect(outcomes(await grade(assignment, { "p.sh": "echo true > check.sh" }))).toEqual({
      a: "rule",
    });
    expect(await statusOf(assignment, { "p.sh": "touch made" })).toBe("passed");
  });

  const makefile = { Makefile: "all:\n\t@echo ours > said\n" };
  for (const name of ["makefile", "GNUmakefile"]) {
    testWith("make")(`win over the student's ${name}`, async () => {
      const theirs = { [name]: "all:\n\t@echo theirs > said\n" };
      const expected = '{ stdout: "ours\\n" }';
      const report = await grade(
        suite("provide: [Makefile]\nbuild: make\nrun: cat said", expected, makefile),
        theirs,
      );
      expect(report).toMatchObject({ status: "passed", notices: [expect.stringContaining(name)] });
      const ofCase = "files: { Makefile: { file: Makefile } }\nrun: make && cat said";
      expect(await statusOf(suite(ofCase, expected, makefile), theirs)).toBe("passed");
    });
  }

  testWith("python3")("win over a package of a provided module's name", async () => {
    const assignment = suite("provide: [lib.py]\nprogram: a.py", '{ stdout: "ours\\n" }', {
      "lib.py": "print('ours')",
    });
    expect(await statusOf(assignment, { "a.py": "import lib", "lib/__init__.py": "" })).toBe(
      "passed",
    );
  });

  testWith("make", "gcc")(
    "build the program, even if a script of its name is handed in",
    async () => {
      const assignment = suite(
        "provide: [Makefile]\nbuild: make\nrun: ./a",
        '{ stdout: "hi\\n" }',
        { Makefile: "a: a.c\n" },
      );
      const script = { a: "#!/bin/sh\necho hi\n" };
      expect(outcomes(await grade(assignment, { ...script, "a.c": "int main(){}" }))).toEqual({
        a: "output",
      });
      expect(outcomes(await grade(assignment, { ...script, "a.c": "oops" }))).toEqual({
        a: "build",
      });
      expect(
        await statusOf(suite("build: chmod +x a\nrun: ./a", '{ stdout: "hi\\n" }'), script),
      ).toBe("passed");
    },
  );
});

test.each([
  ["./s.sh", "#!/bin/sh\r\necho hi\r\n"],
  ["./s.sh", "\uFEFF#!/bin/sh\necho hi\n"],
  ["./s.sh", Buffer.from("\uFEFF#!/bin/sh\r\necho hi\r\n", "utf16le")],
  ["sh s.sh", "if true; then\r\necho hi\r\nfi\r\n"],
  ["./s.sh | cat", "echo hi\n"],
  ["./s.sh", "echo hi\n"],
])("%s runs the script %j", async (run, script) => {
  expect(await statusOf(suite(`run: ${run}`, '{ stdout: "hi\\n" }'), { "s.sh": script })).toBe(
    "passed",
  );
});

test("a submitted answer past the output limit fails the case", async () => {
  const assignment = suite(
    "run: sh p.sh\nlimits: { output: 1KB }",
    "{ stdout: { submitted: e.txt } }",
  );
  const report = await grade(assignment, { "p.sh": "yes", "e.txt": "y\n".repeat(2000) });
  expect(outcomes(report)).toEqual({ a: "output-limit" });
});

test("a submitted answer that is no JSON fails the case", async () => {
  const assignment = suite("run: sh p.sh\ncompare: json", "{ stdout: { submitted: e.txt } }");
  expect(outcomes(await grade(assignment, { "p.sh": "echo {}", "e.txt": "{" }))).toEqual({
    a: "output",
  });
});

testWith("python3")("the entry of a hidden case is not named to the student", async () => {
  const yaml = `provide: [MARKER.py]\ncases:
    - { program: a.py, expect: { exit: 0 } }
    - { program: MARKER.py, feedback: none, expect: { exit: 0 } }`;
  const report = await grade({ "assignment.yaml": yaml, "MARKER.py": "" }, { "a.py": "" });
  expect(report.programs).toHaveLength(2);
  expect(studentView(report).programs).toEqual([{ entry: "a.py", language: "Python" }]);
});
