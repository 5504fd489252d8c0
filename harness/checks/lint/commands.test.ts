import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packAssignment } from "../../grade/packed/pack-assignment.ts";
import { casegrade } from "../../testing/cli.ts";
import { folderWith } from "../../testing/folders.ts";
import { gradeLoaded } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { loadAssignment } from "../load-assignment.ts";
import { pathsChecked, toolsOf } from "./read-command.ts";

const assignmentWith = (keys) =>
  folderWith({
    "assignment.yaml": `provide: [setup.cfg]\ncases:\n  - lint: { ${keys} }\n`,
    "setup.cfg": "[pycodestyle]\nignore = W\n",
  });

test.each([
  ["run: flake8, each: 10", /:3:32: /],
  ["run: flake8, each: 0", /:3:32: /],
  ["run: clang-format a.c", /:3:18: clang-format would format the code/],
  ["run: clang-format -n", /is given no file/],
  ["run: ruff check --fix .", /with --fix, ruff would not print/],
  ["run: flake8 . > log", /with a redirection/],
  ["run: cd src && flake8", /top folder/],
])("%s is refused", async (keys, message) => {
  await expect(loadAssignment(assignmentWith(keys))).rejects.toThrow(message);
});

test.each([
  ["flake8 --max-line-length 100 --exclude old.py --count src", ["src"], ["flake8"]],
  ["python3 -m pylint --rcfile pylintrc ./a.py", ["a.py"], ["python3"]],
  ["java -jar checkstyle-10-all.jar -c checks.xml src/", ["src"], ["java"]],
  ["go vet ./... ./cmd/...", [".", "cmd"], ["go"]],
  ["clang-tidy a.c -- -I include -std=c99", ["a.c"], ["clang-tidy"]],
  ["find . -name '*.c' | xargs clang-format -n", [], ["find", "xargs", "clang-format"]],
  ["shellcheck -f gcc *.sh || true", ["*.sh"], ["shellcheck"]],
])("%s checks %j, and needs %j", (script, paths, tools) => {
  const run = { kind: "script", script };
  expect([pathsChecked(run), toolsOf(run)]).toEqual([paths, tools]);
});

const withLinter = testWith("pycodestyle", "bwrap");
const strict = "run: pycodestyle a.py, each: 0.25, forbidSilencing: true";
const submission = { "a.py": "x=1 \ny = 2  # noqa\n" };

withLinter(
  "verify warns that the linter can be silenced, until the instructor chooses",
  async () => {
    const warned = async (keys) => (await casegrade(["verify", assignmentWith(keys)])).stderr;
    expect(await warned("run: pycodestyle a.py")).toContain("can silence pycodestyle");
    expect(await warned("run: pycodestyle a.py, forbidSilencing: false")).not.toContain("silence");
  },
);

withLinter("the case grades alike on another machine, and in a student's export", async () => {
  const folder = assignmentWith(strict);
  const { files, yamlPath } = packAssignment(await loadAssignment(folder), undefined);
  const copy = folderWith(Object.fromEntries([...files].map(([path, { bytes }]) => [path, bytes])));
  expect((await gradeLoaded(await loadAssignment(join(copy, yamlPath)), submission)).score).toBe(
    0.5,
  );

  const out = join(folderWith(), "handout");
  await casegrade(["export", "student", folder, "--out", out, "--runner"]);
  const runner = [join(out, "run-tests.mjs"), folderWith(submission), "--format", "json"];
  const { stdout } = spawnSync(process.execPath, runner, { encoding: "utf8" });
  expect(JSON.parse(stdout).score).toBe(0.5);
});

withLinter("a change to the linter's settings is graded again", async () => {
  const folder = assignmentWith(strict);
  const cwd = folderWith({ "class/ada/a.py": submission["a.py"] });
  const score = async () => {
    await casegrade(["grade", folder, "class", "--out", "out"], { cwd });
    const [heading, ada] = readFileSync(join(cwd, "out/grades.csv"), "utf8").split(/\r?\n/);
    return ada.split(",")[heading.split(",").indexOf("score")];
  };
  expect(await score()).toBe("0.5");
  writeFileSync(join(folder, "setup.cfg"), "[pycodestyle]\nignore = E,W\n");
  expect(await score()).toBe("0.75");
});
