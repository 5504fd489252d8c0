import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { byName, outcomes } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

const sum =
  '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
const fiveLines =
  'build: gcc -o sum sum.c\nrun: ./sum\ncases:\n  - stdin: 1 2\n    expect: { stdout: "3\\n" }\n';

describe("a five-line assignment", () => {
  test("grades the current folder, and leaves it as it was", async () => {
    const folder = folderWith({ "assignment.yaml": fiveLines, "sum.c": sum });
    const { exitCode, stdout } = await casegrade(["test", "."], { cwd: folder });
    expect(exitCode).toBe(0);
    expect(stdout).toContain("1 / 1");
    expect(readdirSync(folder).sort()).toEqual(["assignment.yaml", "sum.c"]);
  });

  test("grades a single file, and an archive with a wrapping folder and junk", async () => {
    const assignment = folderWith({ "assignment.yaml": fiveLines });
    const work = folderWith({ "hw/sum.c": sum, "__MACOSX/hw/._sum.c": "", ".DS_Store": "" });
    const archive = join(folderWith(), "work.tgz");
    await execa("tar", ["czf", archive, "."], { cwd: work });
    for (const path of [join(work, "hw/sum.c"), archive]) {
      expect((await gradeToJson(assignment, path)).report.status).toBe("passed");
    }
  });

  test.each(["Sum.c", "src/sum.c"])("says that it found %s in place of sum.c", async (found) => {
    const work = folderWith({ [found]: sum, "notes.txt": "" });
    const { report, exitCode } = await gradeToJson(
      folderWith({ "assignment.yaml": fiveLines }),
      work,
    );
    expect(exitCode).toBe(1);
    expect(report.cases[0]).toMatchObject({
      status: "skipped",
      kind: "missing-file",
      message: expect.stringContaining(found),
    });
  });

  test("writes its report to a file, and nothing to standard output", async () => {
    const folder = folderWith({ "assignment.yaml": fiveLines, "sum.c": sum });
    const out = join(folderWith(), "new/report.tap");
    const { stdout } = await casegrade(["test", folder, folder, "--format", "tap", "--out", out]);
    expect(stdout).toBe("");
    expect(readFileSync(out, "utf8")).toMatch(/^TAP version 14\n/);
  });
});

test("the command that a failure offers really repeats it", async () => {
  const yaml = `
run: sh show.sh
env: { GREETING: "it's me" }
cases:
  - args: ["a b", $HOME, -n]
    stdin: "-100%\\t\\\\ é\\x01\\n"
    files: { data/in.txt: "x\\n" }
    expect: { stdout: never }
`;
  const work = folderWith({ "show.sh": 'printf "%s|" "$GREETING" "$@"; cat - data/in.txt' });
  const { report } = await gradeToJson(folderWith({ "assignment.yaml": yaml }), work);
  const { stdout } = await execa("sh", ["-c", report.cases[0].reproduce], { cwd: work });
  expect(stdout).toBe("it's me|a b|$HOME|-n|-100%\t\\ é\x01\nx");
});

test("each build is done once, and a failed one costs only its own cases", async () => {
  const yaml = `
groups:
  - name: good
    build: od -An -N8 -tx8 /dev/urandom > stamp
    run: cat stamp
    cases: [{ name: a, expect: { stdout: x } }, { name: b, run: head -n1 stamp, expect: { stdout: x } }]
  - name: bad
    build: gcc -o bad bad.c
    run: ./bad
    cases: [{ name: c, expect: { exit: 0 } }]
`;
  const { report } = await gradeToJson(
    folderWith({ "assignment.yaml": yaml }),
    folderWith({ "bad.c": "int main( {" }),
  );
  const { a, b, c } = byName(report);
  expect(a.diffs).toEqual(b.diffs);
  expect(c).toMatchObject({
    status: "skipped",
    kind: "build",
    message: expect.stringContaining("bad.c:1:"),
  });
});

test("files go in and come out, `submit` chooses, and provided files win", async () => {
  const yaml = `
submit: [main.sh]
provide: [lib.sh]
run: sh main.sh
cases:
  - { name: right, files: { in: "a\\n" }, expect: { stdout: "in lib.sh main.sh\\n", files: { out: "a\\ntheirs\\n" } } }
  - { name: not written, files: { in: "" }, expect: { files: { other: "" } } }
`;
  const { report } = await gradeToJson(
    folderWith({ "assignment.yaml": yaml, "lib.sh": "echo theirs" }),
    folderWith({
      "main.sh": "echo *; (cat in; sh lib.sh) > out",
      "lib.sh": "echo mine",
      "extra.txt": "",
    }),
  );
  expect(outcomes(report)).toEqual({ right: "passed", "not written": "output" });
  expect(report.notices).toEqual([expect.stringMatching(/lib.sh was not used/)]);
});

test("a binary that was handed in is never what a build runs", async () => {
  const yaml =
    "build: test -f prog || gcc -o prog prog.c\nrun: ./prog\ncases: [{ expect: { exit: 0 } }]";
  const work = folderWith({
    prog: readFileSync("/bin/true"),
    "prog.c": "int main(void) { return 1; }",
  });
  const { report } = await gradeToJson(folderWith({ "assignment.yaml": yaml }), work);
  expect(report.cases[0].kind).toBe("exit");
});

test("mixed results fail as flaky, and steady ones do not", async () => {
  const yaml = `
repeat: 60
cases:
  - { name: coin, run: "exit $(( $(od -An -N1 -tu1 /dev/urandom) % 2 ))", expect: { exit: 0 } }
  - { name: right, repeat: 3, run: "true", expect: { exit: 0 } }
  - { name: wrong, repeat: 3, run: "false", expect: { exit: 0 } }
`;
  const { report } = await gradeToJson(folderWith({ "assignment.yaml": yaml }), folderWith());
  expect(outcomes(report)).toEqual({ coin: "flaky", right: "passed", wrong: "exit" });
});

describe("with a reference", () => {
  const assignment = folderWith({
    "ref.ts": `import { defineReference } from "casegrade";
export default defineReference({
  run: ({ args, stdin, files }) => ({ stdout: stdin.toUpperCase() + (files[args[1]] ?? ""), exit: Number(args[0] ?? 0) }),
  checkers: { sameLength: ({ expected, actual }) => ({ pass: expected.stdout.length === actual.stdout.length, message: "wrong length" }) },
});`,
    "assignment.yaml": `
reference: ref.ts
run: sh main.sh
cases:
  - { name: answer, stdin: abc }
  - { name: exit code, args: [3] }
  - { name: no gaps filled, stdin: é, expect: { exit: 0 } }
  - { name: checker, stdin: é, compare: { checker: sameLength } }
  - { name: checker says no, stdin: ß, compare: { checker: sameLength } }
`,
  });

  test("cases without `expect` are held to it", async () => {
    const { report } = await gradeToJson(assignment, folderWith({ "main.sh": "tr a-z A-Z" }));
    expect(Object.values(outcomes(report))).toEqual([
      "passed",
      "exit",
      "passed",
      "passed",
      "output",
    ]);
    expect(report.cases[4].message).toMatch(/^wrong length/);
  });

  test("`reference` runs it as a program", async () => {
    const cwd = folderWith({ "more.txt": "!" });
    const result = await casegrade(["reference", assignment, "--", "7", "more.txt"], {
      input: "abc",
      cwd,
    });
    expect(result).toMatchObject({ stdout: "ABC!", exitCode: 7 });
  });

  test("a program in the assignment's own folder does not find it", async () => {
    const folder = folderWith({
      "ref.ts": readFileSync(join(assignment, "ref.ts")),
      "answer.txt": "mine.txt\n",
      "mine.txt": "",
      "assignment.yaml":
        "reference: ref.ts\nrun: ls\ncases: [{ expect: { stdout: { file: answer.txt } } }]",
    });
    expect((await gradeToJson(folder, folder)).exitCode).toBe(0);
  });
});

describe("the student's view", () => {
  const assignment = folderWith({
    "assignment.yaml": `
run: tee /dev/stderr
groups:
  - name: open
    points: 10
    cases: [{ name: shown, expect: { exit: 0 } }]
  - name: partly
    points: 30
    feedback: limited
    tip: Think of the edges.
    cases:
      - { name: MARKER one, stdin: MARKER, expect: { stdout: MARKER2 } }
      - { name: MARKER two, points: 2, expect: { exit: 0 } }
  - name: MARKER group
    feedback: none
    tip: MARKER tip
    cases: [{ name: unseen, stdin: MARKER, expect: { stdout: no } }]
  - name: extra
    bonus: true
    points: 5
    cases: [{ name: more, expect: { exit: 0 } }]
`,
  });

  test.each(["terminal", "json", "junit", "tap", "html"])(
    "holds nothing hidden in %s",
    async (format) => {
      const { stdout, stderr } = await casegrade([
        "test",
        assignment,
        folderWith(),
        "--view",
        "student",
        "--format",
        format,
      ]);
      expect(stdout + stderr).not.toContain("MARKER");
      expect(stdout).toContain("Think of the edges.");
    },
  );

  test("leaves hidden cases out of the totals, the status and the exit code", async () => {
    const totals = async (...flags) => {
      const { report, exitCode } = await gradeToJson(assignment, folderWith(), flags);
      return [report.score, report.maxScore, exitCode];
    };
    expect(await totals()).toEqual([35, 41, 1]);
    expect(await totals("--view", "student")).toEqual([35, 40, 1]);
    expect(await totals("--only", "n")).toEqual([10, 21, 1]);
    expect(await totals("--only", "en", "--view", "student")).toEqual([10, 10, 0]);
  });

  test("says that the build failed even when every case is limited", async () => {
    const limited = folderWith({ "assignment.yaml": `feedback: limited\n${fiveLines}` });
    const { report } = await gradeToJson(limited, folderWith({ "sum.c": "int main( {" }), [
      "--view",
      "student",
    ]);
    expect(report.cases).toEqual([]);
    expect(report.notices).toEqual([expect.stringContaining("sum.c:1:")]);
  });
});

test.each([
  [
    ["test"],
    /missing required argument.*\nhint: Write `casegrade test <assignment> \[submission\]`/,
  ],
  [["export", "hw1"], /`casegrade export student\|gradescope`/],
  [["export", "student", "hw1"], /`casegrade export student <assignment> --out <dir>`/],
  [["tset", "x"], /Did you mean test/],
  [["test", "x", "--formt", "json"], /Did you mean --format/],
  [["test", "x", "--jobs", "0"], /whole number/],
  [["test", "/no/such/place"], /does not exist/],
])("a wrong call is exit 2: %j", async (args, message) => {
  const { exitCode, stderr } = await casegrade(args);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(message);
});

test("an archive in the assignment's place is taken for swapped arguments", async () => {
  const { stderr } = await casegrade(["test", "work.zip", "."], {
    cwd: folderWith({ "work.zip": "PK\0" }),
  });
  expect(stderr).toMatch(/is an archive.*\nhint: Name the assignment first/);
});

test.each([
  ["plain code", { "a.c": "int main(void) { return 3; }" }, "gcc -g -O1 -o a a.c -lm &&"],
  ["threads", { "a.c": "#include <pthread.h>\nint main(void) { return 3; }" }, "-lm -pthread &&"],
  [
    "a header in a subfolder",
    {
      "a.c": '#include "in/b.h"\nint main(void) { return N; }',
      "in/b.h": '#include "c.h"',
      "c.h": "#define N 3",
    },
    "-iquote . -o a a.c -lm &&",
  ],
])("the command that reproduces %s has only the flags that it needs", async (_, files, build) => {
  const cwd = folderWith(files);
  const assignment = folderWith({
    "assignment.yaml": "program: a.c\ncases: [{ expect: { exit: 0 } }]",
  });
  const [{ reproduce }] = (await gradeToJson(assignment, cwd)).report.cases;
  expect(reproduce).toContain(build);
  expect((await execa("sh", ["-c", reproduce], { cwd, reject: false })).exitCode).toBe(3);
});

testWith("python3")(
  "a missing function's hint lists the file's names, without its modules",
  async () => {
    const folder = folderWith({
      "assignment.yaml":
        "program: a.py\ncases: [{ call: { function: longest }, expect: { returns: 1 } }]",
      "a.py": "import re\ndef top(): pass\n",
    });
    expect((await gradeToJson(folder, folder)).report.cases[0].hint).toContain("It has top.");
  },
);
