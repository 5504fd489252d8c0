// Follows "Adding a kind of check" in the contributor's guide, on a copy of the source.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const project = folderWith();
const kindFile = join(project, "harness/checks/lines/kind.ts");
const read = (...path) => readFileSync(join(...path), "utf8");
const typeCheck = () =>
  execa(packageFile("node_modules/.bin/tsc"), ["--noEmit"], { cwd: project, reject: false });

beforeAll(async () => {
  for (const path of ["harness", "package.json", "tsconfig.json"]) {
    cpSync(packageFile(path), join(project, path), { recursive: true });
  }
  symlinkSync(packageFile("node_modules"), join(project, "node_modules"));
  cpSync(packageFile("harness/e2e/lines-kind"), join(kindFile, ".."), { recursive: true });
  const list = join(project, "harness/checks/kinds.ts");
  const listed = read(list).replace(/(const kinds.*? = \[[^\]]*?),?\s*\]/s, "$1, lines]");
  writeFileSync(list, `import { lines } from "./lines/kind.ts";\n${listed}`);
  await execa(process.execPath, ["harness/scripts/build.mjs"], { cwd: project });
});

const cwd = folderWith({
  "hw/assignment.yaml": `
run: sh main.sh
cases:
  - { name: prints, expect: { stdout: "hi\\n" } }
  - { name: short, lines: { file: main.sh, atMost: 2 } }
  - { name: very short, lines: { file: main.sh, atMost: 1, secret: true } }
`,
  "typo.yaml": "cases:\n  - lines: { file: a, atmost: 2 }",
  "mixed.yaml": "cases:\n  - lines: { file: a, atMost: 2 }\n    stdin: a",
  "class/ada/main.sh": "echo hi\n",
  "class/bob/main.sh": "true\necho hi\n",
  "class/cy/main.sh": "true\ntrue\necho hi\n",
});

const casegrade = (...args) =>
  execa(process.execPath, [join(project, "dist/casegrade.cjs"), ...args], { cwd, reject: false });

async function statuses(assignment, submission) {
  const { stdout } = await casegrade("test", assignment, submission, "--format", "json");
  return JSON.parse(stdout).cases.map(({ name, status }) => `${name} ${status}`);
}

test("`test` judges a case of the new kind beside others", async () => {
  expect(await statuses("hw", "class/bob")).toEqual([
    "prints passed",
    "short passed",
    "very short failed",
  ]);
  expect((await casegrade("test", "hw", "class/cy")).stdout).toContain("main.sh has 3 lines.");
});

test("a mistake in its keys is an error with a place", async () => {
  const [typo, mixed] = await Promise.all(
    ["typo.yaml", "mixed.yaml"].map((file) => casegrade("test", file, "class/ada")),
  );
  expect([typo.exitCode, mixed.exitCode]).toEqual([2, 2]);
  expect(typo.stderr).toMatch(/typo\.yaml:2.*atMost/s);
  expect(mixed.stderr).toMatch(/mixed\.yaml:3.*`stdin` has no use beside `lines`/s);
});

testWith("bwrap")("`grade` scores it, and judges it again after a change", async () => {
  const scores = async () => {
    await casegrade("grade", "hw", "class", "--out", "out");
    const rows = read(cwd, "out/grades.csv").trim().split(/\r?\n/);
    const column = rows[0].split(",").indexOf("score");
    return rows.slice(1).map((row) => Number(row.split(",")[column]));
  };
  expect(await scores()).toEqual([3, 2, 1]);
  const yaml = read(cwd, "hw/assignment.yaml");
  writeFileSync(join(cwd, "hw/assignment.yaml"), yaml.replace("atMost: 2", "atMost: 3"));
  expect(await scores()).toEqual([3, 2, 2]);
  writeFileSync(join(cwd, "hw/assignment.yaml"), yaml);
});

test("`export student` hands out what the kind allows, and nothing else", async () => {
  const { stdout, stderr } = await casegrade("export", "student", "hw", "--out", "handout");
  expect(stdout + stderr).toContain("with a secret limit");
  expect(await statuses("handout", "class/cy")).toEqual(["prints passed", "short failed"]);
});

test("a kind that forgets something fails the type checker", async () => {
  const forgetful = read(kindFile).replace(/^ *(forStudents|tools):.*\n/gm, "");
  writeFileSync(join(kindFile, "../forgetful.ts"), forgetful);
  const { stdout } = await typeCheck();
  // The whole kind beside it has no errors.
  expect(new Set(stdout.match(/^[^\s(]+/gm))).toEqual(
    new Set(["harness/checks/lines/forgetful.ts"]),
  );
  expect(stdout).toContain("'forStudents' is missing");
  expect(stdout).toContain("'tools' is missing");
});
