// A `tests` case in each command. checks/tests/ has the tests of each framework.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { newCache } from "../testing/caches.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const test = testWith("python3");

const suite = (values) => `import unittest
from half import half
class Half(unittest.TestCase):
${values.map((n) => `  def test_${n}(self): self.assertEqual(half(${n}), ${n / 2})`).join("\n")}
`;

const yaml = `
submit: [half.py]
cases:
  - { name: shown, points: 4, tests: { framework: unittest, files: half_test.py } }
  - { name: more, feedback: limited, tests: { framework: unittest, files: secret_test.py } }
solutions: [{ path: right }, { path: ../class/bob, fails: [shown, more] }]
`;

const course = (changes = {}) =>
  folderWith({
    "hw/assignment.yaml": yaml,
    "hw/half_test.py": suite([0, 2, 3, 4]),
    "hw/secret_test.py": suite([8675309]),
    "hw/right/half.py": "def half(n): return n / 2",
    "class/ada/half.py": "def half(n): return n * 0.5",
    "class/bob/half.py": "import os\nprint(os.listdir())\ndef half(n): return n // 2",
    ...changes,
  });

test("a student sees the failed assertion as a diff, and nothing of the hidden file", async () => {
  const cwd = course();
  const { stdout } = await casegrade(["test", "hw", "class/bob", "--view", "student"], { cwd });
  expect(stdout).toContain("1 of 4 tests failed. test_3: Got 1, where 1.5 is expected.");
  expect(stdout).toMatch(/expected 1 │ 1.5\n.*\n? *yours +1 │ 1\n/);
  const { stdout: json } = await gradeToJson("hw", "class/bob", ["--view", "student"], { cwd });
  expect(JSON.parse(json)).toMatchObject({ score: 3, maxScore: 5 });
  expect(json).not.toMatch(/8675309|secret/);
});

test("students get the visible tests, which need no right solution", async () => {
  const cwd = course();
  await casegrade(["export", "student", "hw", "--out", "out"], { cwd });
  expect(`${readdirSync(join(cwd, "out"), { recursive: true })}`).not.toMatch(/secret|half\.py/);
  const { report } = await gradeToJson("out", "class/bob", [], { cwd });
  expect(report).toMatchObject({ score: 3, maxScore: 4 });
});

test("the overview has a pass rate for each test", async () => {
  const cwd = course();
  await casegrade(["grade", "hw", "class", "--out", "out"], { cwd });
  const page = readFileSync(join(cwd, "out/index.html"), "utf8");
  const rates = [...page.matchAll(/<li class="part">.*?>(test_\d)<.*?<b>(\d+)%/g)];
  expect(rates.map(([, name, rate]) => `${name} ${rate}`)).toEqual([
    "test_3 50",
    "test_0 100",
    "test_2 100",
    "test_4 100",
  ]);
});

test("one file with visible and hidden tests gets a warning, and is not exported", async () => {
  const mixed = yaml
    .replace("half_test.py", "half_test.py, select: test_3")
    .replace("secret_test.py", "half_test.py");
  const cwd = course({ "hw/assignment.yaml": mixed });
  const verified = await casegrade(["verify", "hw"], { cwd, all: true });
  expect(verified.all).toContain("half_test.py holds both visible and hidden tests");
  expect(verified.exitCode).toBe(0);
  const exported = await casegrade(["export", "student", "hw", "--out", "out"], { cwd });
  expect(exported.stderr).toContain("whose file also holds hidden tests");
});

test.each([
  [yaml.replace(/solutions.*/, ""), /yaml:4:\d+: nothing says which tests must be reported/],
  [yaml.replace("half_test.py", "half_test.py, select: x*"), /yaml:4:\d+: .*"x\*".*no test/],
  [yaml.replace("half_test.py", "right"), /yaml:4:\d+: none of the `files` holds tests/],
])("a mistake in the case is exit 2, with its place", async (text, message) => {
  const cwd = course({ "hw/assignment.yaml": text });
  const { exitCode, stderr } = await casegrade(["test", "hw", "class/ada"], { cwd });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a list of tests that is out of date is only a miss", async () => {
  const names = folderWith({ "names.txt": "test_old" });
  chmodSync(names, 0o755);
  const cwd = course({
    "hw/assignment.yaml": `readable: [${names}]\n${yaml}`,
    "hw/half_test.py": `${suite([2])}setattr(Half, open("${names}/names.txt").read(), Half.test_2)`,
  });
  const env = { XDG_CACHE_HOME: newCache() };
  const parts = async () =>
    (await gradeToJson("hw", "class/ada", [], { cwd, env })).report.cases[0].parts;
  await parts();
  const kept = join(env.XDG_CACHE_HOME, "casegrade/v1/tests");
  expect(`${readdirSync(kept).map((key) => readFileSync(join(kept, key)))}`).toContain("test_old");
  writeFileSync(join(names, "names.txt"), "test_new");
  expect(await parts()).toEqual(["test_2", "test_new"].map((name) => ({ name, status: "passed" })));
});
