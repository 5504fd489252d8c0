import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { packageFile } from "../host/package-files.ts";
import { shippedFiles } from "../init/shipped.ts";
import { starterFiles, starters } from "../init/starter.ts";
import { writeNew } from "../init/write-new.ts";
import { languages } from "../languages/languages.ts";
import { casesOf } from "../model/assignment.ts";
import { openReference } from "../reference/open-reference.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { grade, outcomes } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";

test("with no terminal it asks nothing, and what it says to run next works", async () => {
  const cwd = folderWith();
  const { exitCode, stdout } = await casegrade(["init", "hw1"], { cwd });
  expect(exitCode).toBe(0);
  const [trying, verifying] = [...stdout.matchAll(/^ {2}casegrade (.*)/gm)].map(([, line]) =>
    line.split(" "),
  );
  expect((await casegrade(trying, { cwd })).exitCode).toBe(1);
  expect(verifying).toContain("--mutate");
  expect(await casegrade(verifying, { cwd })).toMatchObject({ exitCode: 0 });
  const [, link] = /\$schema=(.*)/.exec(readFileSync(join(cwd, "hw1/assignment.yaml"), "utf8"));
  expect(JSON.parse(readFileSync(join(cwd, "hw1", link), "utf8")).properties.groups).toBeDefined();
  const tsc = [packageFile("node_modules/typescript/bin/tsc"), "--listFilesOnly", "-p", "."];
  const listed = await execa(process.execPath, tsc, { cwd: join(cwd, "hw1/reference") });
  expect(listed.stdout).toContain("define-reference");
});

test("a language can be named by its files' ending", async () => {
  const cwd = folderWith();
  await casegrade(["init", "--language", "py"], { cwd });
  expect(existsSync(join(cwd, "solutions/correct/largest.py"))).toBe(true);
});

test("every language has a starter", () => {
  expect(starters().map(({ language }) => language)).toEqual(languages);
});

// The cases and the reference are the same in every language, and were verified above.
for (const starter of starters()) {
  testWith(...starter.language.tools)(`the solutions in ${starter.id} do as they say`, async () => {
    const { entry } = starter;
    const yaml = `program: ${entry}
cases:
  - { name: mixed, stdin: "3 -9\\n4\\n", expect: { stdout: "4\\n" } }
  - { name: empty, expect: { stdout: "none\\n" } }
  - { name: negative, stdin: "-5 -2", expect: { stdout: "-2\\n" } }`;
    const files = starterFiles(starter);
    expect(`${files.get("assignment.yaml").bytes}`).toContain(`program: ${entry}\n`);
    for (const [name, negative] of [
      ["correct", "passed"],
      ["starts-at-zero", "output"],
    ]) {
      const report = await grade(yaml, { [entry]: files.get(`solutions/${name}/${entry}`).bytes });
      expect(outcomes(report)).toEqual({ mixed: "passed", empty: "passed", negative });
    }
  });
}

const shipped = readdirSync(packageFile("cases")).filter((name) =>
  existsSync(packageFile(`cases/${name}/assignment.yaml`)),
);

test.each(shipped)("a copy of %s stands alone", async (name) => {
  const folder = folderWith();
  writeNew(folder, await shippedFiles(name));
  const [copy, original] = await Promise.all(
    [folder, packageFile(`cases/${name}`)].map(loadAssignment),
  );
  expect(casesOf(copy).length).toBe(casesOf(original).length);
  expect([...copy.provided.keys()]).toEqual([...original.provided.keys()]);
  const reference = await openReference(copy);
  const description = await reference?.describe().finally(() => reference.close());
  const used = [
    ...copy.dataFiles,
    ...(description?.files ?? []),
    ...copy.solutions.map(({ path }) => path),
  ];
  expect(used.filter((path) => !path.startsWith(folder) || !existsSync(path))).toEqual([]);
});

test.each([
  [["--from", "../reference"], shipped.join(", ")],
  [["--language", "cobol"], "c, cpp, go"],
  [["--language", "c", "--from", shipped[0]], "cannot be used with"],
])("%j is refused", async (flags, said) => {
  const cwd = folderWith();
  const { exitCode, stderr } = await casegrade(["init", ...flags], { cwd });
  expect([exitCode, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr).toContain(said);
});

test("nothing is written when a file or a link is in the way, and other files may stay", () => {
  const files = starterFiles(starters()[0]);
  const linked = folderWith();
  symlinkSync("nowhere", join(linked, "assignment.yaml"));
  const taken = [{ solutions: "" }, { "reference/largest.ts": "mine" }].map(folderWith);
  for (const folder of [linked, ...taken]) {
    const before = readdirSync(folder, { recursive: true });
    expect(() => writeNew(folder, files)).toThrow("in the way");
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  }
  const shared = folderWith({ "solutions/notes.txt": "" });
  writeNew(shared, files);
  expect(readdirSync(join(shared, "solutions"))).toEqual([
    "correct",
    "notes.txt",
    "starts-at-zero",
  ]);
});
