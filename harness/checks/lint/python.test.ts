import { expect, test } from "vitest";
import { grade } from "../../testing/grade.ts";
import { lintAll, places, shares } from "../../testing/lint.ts";
import { testWith, testWithPythonModule } from "../../testing/tools.ts";

const withLinters = testWith("pycodestyle", "flake8");
const both = ["pycodestyle .", "flake8 ."];
const twoFaults = "x=1\ny=2\n";

withLinters("each finding is shown at its line, and costs its share", async () => {
  const yaml = `cases:
  - { name: tenths, points: 4, lint: { run: pycodestyle coke.py, each: 0.1 } }
  - { name: too many, lint: { run: flake8 coke.py, each: 0.4 } }
  - { name: no each, lint: { run: pycodestyle coke.py } }
  - { name: clean, lint: { run: flake8 --ignore E225 coke.py } }`;
  const report = await grade(yaml, { "coke.py": `${twoFaults}z=3\n`, "other.py": "def (" });
  expect([report.score, shares(report)]).toEqual([3.8, [0.7, 0, 0, 1]]);
  expect(report.cases[0]).toMatchObject({ status: "failed", kind: "style" });
  expect(report.cases[0].message).toContain(
    "coke.py:2:2: E225 missing whitespace around operator\n  │ y=2\n",
  );
});

withLinters("the student's settings change nothing, and the instructor's apply", async () => {
  const off = "[pycodestyle]\nignore = E\n[flake8]\nignore = E\n";
  const settings = { "setup.cfg": off, "tox.ini": off, ".flake8": off, "src/setup.cfg": off };
  const submission = { ...settings, "src/a.py": "x=1 \n" };
  const runs = ["pycodestyle src", "flake8 src/a.py"];
  expect(shares(await lintAll(runs, submission))).toEqual([0.8, 0.8]);
  const provided = { "setup.cfg": off.replaceAll("E", "W"), "src/given.py": twoFaults };
  expect(shares(await lintAll(runs, submission, { provided }))).toEqual([0.9, 0.9]);
  const clean = await lintAll(runs, { "src/a.py": "x = 1\n" }, { provided });
  expect(shares(clean)).toEqual([1, 1]);
});

testWithPythonModule("flake8")("no file of the student's takes the linter's place", async () => {
  const quits = "raise SystemExit(0)\n";
  const names = ["pycodestyle", "flake8/__init__", "flake8/__main__", "sitecustomize", "optparse"];
  const impostors = Object.fromEntries(names.map((name) => [`${name}.py`, quits]));
  const provided = {
    "check.py": "import own\n",
    "own.py": "import pycodestyle\npycodestyle._main()\n",
  };
  const runs = ["python3 -m pycodestyle .", "python3 -m flake8 a.py", "python3 check.py a.py"];
  const report = await lintAll(runs, { ...impostors, "a.py": twoFaults }, { provided });
  expect(shares(report)).toEqual([0.8, 0.8, 0.8]);
});

withLinters("no name keeps a file from being checked", async () => {
  const names = ["--ignore=E,.py", "my file:1.py", "CVS/a.py", "b.egg/a.py"];
  const submission = Object.fromEntries(names.map((name) => [name, "x=1\n"]));
  const report = await lintAll([...both, "pycodestyle *.py", "flake8 *.py CVS/a.py"], submission);
  expect(shares(report)).toEqual([0.6, 0.6, 0.8, 0.7]);
  expect(report.cases[0].message).toContain("\nCVS/a.py:1:2: E225");
});

withLinters("text in the source neither adds a finding nor hides one", async () => {
  const lookalike = "a.py:5:2: E225 missing whitespace around operator";
  const source = `"""\na.py:1:1: E999 SyntaxError \n${lookalike}\n"""\nx=1\n`;
  const runs = ["pycodestyle a.py", "pycodestyle --show-source a.py", "flake8 --show-source a.py"];
  const report = await lintAll(runs, { "a.py": source });
  expect(report.cases.map(places)).toEqual(runs.map(() => ["a.py:2", "a.py:5"]));
});

withLinters("forbidSilencing blames comments, and disarms strings", async () => {
  const long = "word ".repeat(16);
  const submission = {
    "a.py": 'é = "# noqa"\nx = é == None  # NOQA\n',
    "b.py": `s = """\n# flake8: noqa\n${long}# noqa\n"""\n`,
  };
  expect(shares(await lintAll(both, submission))).toEqual([1, 1]);
  const report = await lintAll(both, submission, { keys: { forbidSilencing: true } });
  expect(report.cases.map(places)).toEqual(both.map(() => ["a.py:2", "a.py:2", "b.py:3"]));
  expect(report.cases[0].message).toMatch(/not allowed here.*# NOQA/s);
});

withLinters("line ends and byte order marks cost nothing", async () => {
  const submission = {
    "crlf.py": "\ufeffx = 1\r\ny = 2\r\n",
    "cr.py": "x = 1\ry = 2\r",
    "wide.py": Buffer.from("\ufeffx = 1\r\n", "utf16le"),
    "latin.py": Buffer.from("# coding: latin-1\nx = 'é'\n", "latin1"),
    "pack/__init__.py": "",
  };
  expect(shares(await lintAll(both, submission))).toEqual([1, 1]);
});

withLinters("code that cannot be checked earns nothing, and is no grader error", async () => {
  const unfit = {
    "syntax.py": ['print "hello"\n', /syntax\.py:1: SyntaxError/],
    "empty.py": ["\n", /is empty/],
    "nul.py": ["x = 1\0\n", /not plain text/],
    "latin.py": [Buffer.from("x = 'é'\n", "latin1"), /not in UTF-8/],
    "huge.py": ["x = 1\n".repeat(100_000), /too large/],
    "absent.py": [undefined, /absent\.py is missing/],
  };
  const entries = Object.entries(unfit);
  const present = entries.flatMap(([name, [text]]) => (text ? [[name, text]] : []));
  const runs = entries.map(([name]) => `flake8 ${name}`);
  const report = await lintAll([...runs, "pycodestyle syntax.py"], Object.fromEntries(present));
  expect(report.score).toBe(0);
  for (const [at, [, [, message]]] of entries.entries())
    expect(report.cases[at].message).toMatch(message);
});

withLinters("a syntax error is one problem, for the runs and for the linter", async () => {
  const yaml = `cases:
  - { program: a.py, expect: { exit: 0 } }
  - { lint: { run: flake8 a.py } }
  - { lint: { run: flake8 b.py } }`;
  const { cases } = await grade(yaml, { "a.py": "def f(:\n", "b.py": "def f(:\n" });
  expect(cases.map(({ cause }) => cause)).toEqual([1, 1, 2]);
});

withLinters("a flood of findings is bounded, and is the student's", async () => {
  const yaml = "cases: [{ limits: { output: 16KB }, lint: { run: pycodestyle a.py, each: 0.1 } }]";
  const { score, cases } = await grade(yaml, { "a.py": "x=1\n".repeat(2000) });
  expect([score, cases[0].kind]).toEqual([0, "style"]);
  expect(cases[0].message.split("\n").length).toBeLessThanOrEqual(41);
  expect(cases[0].message).toMatch(/… and [\d,]+ more problems\.$/);
});

test("a linter that is missing, crashes or cannot be read is a grader error", async () => {
  const found = "echo a.py:1:1: bad";
  const scripts = {
    "silent.sh": "exit 1",
    "signal.sh": `${found}; kill -SEGV $$`,
    "trace.sh": `${found}; echo 'Traceback (most recent call last):' >&2; exit 1`,
    "json.sh": `echo '[{"file": "a.py", "line": 1}]'`,
    "prose.sh": "echo 'a.py is ugly' >&2",
    "settings.sh": "echo 'own.cfg:1:1: error: unknown key'; exit 1",
    "hangs.sh": "while :; do :; done",
  };
  const runs = [
    ...Object.keys(scripts).map((name) => `sh ${name} a.py`),
    "no-such-linter a.py | cat",
    "python3 -m no_such_linter a.py || true",
  ];
  const provided = { ...scripts, "own.cfg": "" };
  const top = { buildLimits: { time: "1s" } };
  const report = await lintAll(runs, { "a.py": "x = 1\n" }, { provided, top });
  expect(shares(report)).toEqual(runs.map(() => "error"));
  expect(report.cases.at(-2).message).toMatch(/^no-such-linter is not installed/);
});

withLinters("a limited case shows its score, and none of its findings", async () => {
  const yaml = "cases: [{ feedback: limited, lint: { run: pycodestyle a.py, each: 0.1 } }]";
  const report = await grade(yaml, { "a.py": twoFaults }, { view: "student" });
  expect(report.score).toBe(0.8);
  expect(JSON.stringify(report)).not.toMatch(/E225|x=1/);
});
