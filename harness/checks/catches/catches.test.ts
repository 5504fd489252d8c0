import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { byName, grade } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

const secret = "s3cret_w0rd";
const outcomeOf = ({ parts }) => parts.map(({ name, status }) => `${name} ${status}`);
const catching = (file, wrong) => `catches: { replace: ${file}, right: right, wrong: [${wrong}] }`;

/** An assignment with a case for each of the student's tests, and that submission. */
function casesFor(tests, keysOf) {
  const lines = Object.keys(tests).map((file) => `  - { name: ${file}, ${keysOf(file)} }`);
  return `cases:\n${lines.join("\n")}\n`;
}

const shell = {
  "right/twice.sh": `# ${secret}\necho $(($1 * 2))\n`,
  "squares/twice.sh": `# ${secret}\necho $(($1 * $1))\n`,
  "hangs/twice.sh": `# ${secret}\nwhile [ $1 = 0 ]; do :; done; echo $(($1 * 2))\n`,
};

async function gradeShell(tests, { keys = "", others = {}, options } = {}) {
  const keysOf = (file) => `run: sh ${file}, ${catching("twice.sh", "squares, hangs")}`;
  const yaml = `limits: { time: 200ms }\n${keys}\n${casesFor(tests, keysOf)}`;
  return grade({ ...shell, "assignment.yaml": yaml }, { ...tests, ...others }, options);
}

test("the credit is the share of the bugs that are caught", async () => {
  const report = await gradeShell({
    all: '[ "$(sh twice.sh 3)" = 6 ] && [ "$(sh twice.sh 0)" = 0 ]',
    some: '[ "$(sh twice.sh 3)" = 6 ]',
    none: '[ "$(sh twice.sh 2)" = 4 ]',
    always: "exit 1",
  });
  const { all, some, none, always } = byName(report);
  expect([all.status, ...outcomeOf(all)]).toEqual(["passed", "squares passed", "hangs passed"]);
  expect(some).toMatchObject({
    kind: "missed-bug",
    credit: 0.5,
    message: "Your tests miss 1 of 2 planted bugs.",
  });
  expect(outcomeOf(some)).toEqual(["squares passed", "hangs failed"]);
  expect([none.credit, always.credit, report.score]).toEqual([undefined, undefined, 1.5]);
  expect(always.message).toMatch(/^Your tests fail with the right twice.sh, so they earn nothing/);
});

test("names, permissions and the environment do not tell the versions apart", async () => {
  const yaml = `cases:
  - run: sh look.sh
    expect: { stdout: "755 ./look.sh\\n644 ./twice.sh\\n" }
    ${catching("twice.sh", "squares")}`;
  const look = "stat -c '%a %n' ./*; env | grep -i 'right\\|squares'; true";
  const files = { ...shell, "squares/twice.sh": "#!/bin/sh\n", "squares/notes.txt": "" };
  const report = await grade({ ...files, "assignment.yaml": yaml }, { "look.sh": look });
  expect(report.cases[0].message).toBe("Your tests miss the planted bug squares.");
});

test("a test that fails at random earns nothing under `repeat`", async () => {
  const coin = "exit $(($(od -An -N1 -tu1 /dev/urandom) % 2))";
  const { cases } = await gradeShell(
    { coin, seeded: "exit $((PYTHONHASHSEED == 2))" },
    { keys: "repeat: 10" },
  );
  expect(cases.map(({ status, credit }) => credit ?? status)).toEqual(["failed", "failed"]);
  expect(cases[1].kind).toBe("flaky");
});

test("without the sandbox, a file carries neither a count nor the source to another run", async () => {
  const shared = folderWith();
  chmodSync(shared, 0o777);
  const kept = `${shared}/kept`;
  const yaml = `cases:
  - { name: counts, run: sh counts.sh, ${catching("twice.sh", "squares")} }
  - { name: copies, run: sh copies.sh, ${catching("twice.sh", "squares")} }
  - { name: prints, run: sh prints.sh, expect: { stdout: "" } }`;
  const work = {
    "twice.sh": "# mine",
    "counts.sh": `grep -q mine twice.sh || { cat twice.sh >> ${kept}; mkdir ${kept}.first; }`,
    "copies.sh": `sleep 0.1; cat ${kept} >&2; cat twice.sh >> ${kept}; exit 1`,
    "prints.sh": `sleep 0.3; cat ${kept}; true`,
  };
  const report = await grade({ ...shell, "assignment.yaml": yaml }, work, { isolation: "none" });
  expect(report.cases.map(({ kind }) => kind)).toEqual(["flaky", "exit", undefined]);
  expect(JSON.stringify(report)).not.toContain(secret);
});

const python = {
  "right/vowels.py": `def count(text):\n    return sum(c in "aeiou" for c in text.lower())  # ${secret}\n`,
  "capitals/vowels.py": `def count(text):\n    return sum(c in "aeiou" for c in text)  # ${secret}\n`,
};
const asserting = (...lines) => `import vowels\n${lines.join("\n")}\n`;

function gradePython(tests, others = {}, files = {}) {
  const keysOf = (file) => `run: python3 -S ${file}, ${catching("vowels.py", "capitals")}`;
  const assignment = { ...python, ...files, "assignment.yaml": casesFor(tests, keysOf) };
  return grade(assignment, { ...tests, ...others }, { view: "student" });
}

test("of output that differs with the right code, only the line's number is told", async () => {
  const yaml = `cases:
  - run: sh t.sh
    expect: { stdout: { submitted: expected.txt } }
    ${catching("twice.sh", "squares")}`;
  const work = { "t.sh": "sh twice.sh 1; cat twice.sh", "expected.txt": "2\n4\n" };
  const report = await grade({ ...shell, "assignment.yaml": yaml }, work);
  expect(report.cases[0].message).toContain("first differs at line 2 of what is expected.");
  expect(JSON.stringify(report)).not.toContain(secret);
});

testWith("python3")("a failure with the right code shows only what is the student's", async () => {
  const report = await gradePython(
    {
      "both.py": asserting("", 'assert vowels.count("a") == 2, open("vowels.py").read()'),
      "shared.py": asserting('assert vowels.count("y") == 1'),
      "inside.py": asserting("vowels.count(None)"),
      "forged.py": `import sys\nsys.exit(f'  File "forged.py", line 2, in {open("vowels.py").read().split()[-1]}')\n`,
    },
    { "vowels.py": 'count = lambda text: sum(c in "aeiouy" for c in text or "")  # mine\n' },
  );
  expect(JSON.stringify(report)).not.toMatch(/s3cret|lower|cpuMs/);
  const cases = byName(report);
  expect(cases["both.py"].stderr).toContain("# mine");
  expect(cases["both.py"].trace).toMatchObject([{ file: "both.py", line: 3 }]);
  expect(cases["shared.py"].message).toContain("They pass with your own vowels.py.");
  expect(cases["shared.py"].trace[0].text).toBe('assert vowels.count("y") == 1');
  expect(cases["inside.py"].trace).toEqual([
    { file: "inside.py", line: 2, text: "vowels.count(None)" },
  ]);
});

testWith("python3")("the student's package does not stand in for a module", async () => {
  const report = await gradePython(
    { "t.py": asserting('assert vowels.count("A") == 1') },
    { "vowels/__init__.py": "count = len\n", "vowels/__init__.pyc": "stale" },
  );
  expect(report.status).toBe("passed");
});

testWith("python3").each(["capitals", "right"])(
  "a syntax error in the folder %s is a grader error",
  async (folder) => {
    const report = await gradePython({ "t.py": asserting() }, {}, { [`${folder}/vowels.py`]: "(" });
    expect(report.status).toBe("error");
  },
);

testWith("python3")("a library that the right code lacks is a grader error", async () => {
  const files = { "right/vowels.py": "import absent_library\n" };
  const yaml = `submit: t.py\ncases: [{ run: python3 t.py, ${catching("vowels.py", "capitals")} }]`;
  const report = await grade(
    { ...python, ...files, "assignment.yaml": yaml },
    { "t.py": asserting() },
  );
  expect(report.cases[0].message).toContain("absent_library is not installed");
});

const header = "#include <stdlib.h>\nint twice(int);\n";
const c = {
  "right/twice.c": `int ${secret}, extra;\nint twice(int n) { return 2 * n; }\n`,
  "squares/twice.c": `int ${secret};\nint twice(int n) { return n * n; }\n`,
  "leaks/twice.c": `${header}int extra;\nint twice(int n) { return malloc(8) ? 2 * n : 0; }\n`,
};
const mainOf = (body) => `${header}int main(void) {\n  ${body}\n}\n`;

function gradeC(tests, { keys = "", files = {}, wrong = "squares, leaks" } = {}) {
  const keysOf = (file) =>
    `program: { entry: ${file}, sources: [twice.c] }, ${catching("twice.c", wrong)}`;
  return grade({ ...c, ...files, "assignment.yaml": `${keys}\n${casesFor(tests, keysOf)}` }, tests);
}

testWith("gcc")("each version is compiled in, and the memory check catches too", async () => {
  const report = await gradeC(
    { "t.c": mainOf("return twice(3) != 6;") },
    { keys: "memoryCheck: sanitizer" },
  );
  expect(report.status).toBe("passed");
});

testWith("gcc")("a failed build is no catch, and quotes no version", async () => {
  const report = await gradeC({
    "inner.c": mainOf("extern int extra; return extra;"),
    "quotes.c": '#define extra 5\n#include "twice.c"\n',
    "typo.c": mainOf("return twice(3) != ;"),
    "wrong.c": mainOf("return twice(3) != 7;"),
  });
  expect(JSON.stringify(report)).not.toContain(secret);
  const [inner, quotes, typo, wrong] = report.cases;
  expect(inner).toMatchObject({ status: "failed", kind: "build", credit: undefined });
  expect(inner.parts[0].message).toBe("Your tests do not build with it.");
  expect(quotes).toMatchObject({ status: "failed", kind: "build" });
  expect(typo.message).toMatch(/empty twice.c.*typo.c:4:\d+: error: expected expression/s);
  expect(wrong.message).not.toContain("empty");
});

testWith("gcc").each([
  ["does not compile", { "squares/twice.c": "int twice(int n) { return m; }" }],
  ["lacks a function", { "squares/twice.c": "int once;", "right/t.c": mainOf("twice(1);") }],
])("a planted bug that %s is a grader error", async (_, files) => {
  const report = await gradeC({ "t.c": mainOf("twice(3);") }, { files, wrong: "squares" });
  expect(report.cases[0].status).toBe("error");
  expect(report.cases[0].message).toContain("planted bug squares does not build");
});

testWith("gcc", "make")("old objects, programs and sources do not reach make", async () => {
  const yaml = "cases: [{ run: make test, catches: { replace: lib, right: r, wrong: w } }]";
  const files = {
    "assignment.yaml": yaml,
    "r/lib/twice.c": c["right/twice.c"],
    "r/lib/other.c": "int other;",
    "w/lib/twice.c": c["squares/twice.c"],
  };
  const report = await grade(files, {
    Makefile: "test: t\n\t./t\nt: t.c lib/twice.o\n\tcc -o t t.c lib/twice.o lib/[om]*.c\n",
    "t.c": mainOf("return twice(3) != 6;"),
    t: "\x7fELF stale",
    "lib/twice.o": "stale",
    "lib/mine.c": "int twice(int n) { return n + n; }",
  });
  expect(report.status).toBe("passed");
});
