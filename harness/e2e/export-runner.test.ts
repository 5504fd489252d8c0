import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { packageFile } from "../host/package-files.ts";
import { newCache } from "../testing/caches.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const sum = {
  "assignment.yaml": `name: sum\nprovide: [add]\nrun: sh sum.sh\ncases:
    - { name: small, stdin: "1 2\\n", expect: { stdout: "3\\n" } }
    - { name: it's long, stdin: "40 2\\n${"#".repeat(3000)}", expect: { stdout: "42\\n" } }
    - { name: alone, run: ls, expect: { stdout: "README.md\\nadd\\nsum.sh\\n" } }`,
  add: "#!/bin/sh\necho $(($1 + $2))\n",
};
const right = { "README.md": "", "sum.sh": "read a b; ./add $a $b\n" };
const wrong = { "README.md": "", "sum.sh": "echo 3\n" };

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

/** A copy as a student has it: no executable bits, and a space in its path. */
function unzipped(folder, around = {}) {
  const copy = join(folderWith(around), "my cases");
  cpSync(folder, copy, { recursive: true });
  for (const path of filesIn(copy)) chmodSync(path, 0o644);
  return copy;
}

const cache = newCache();
const bare = (cwd, env = {}) => ({
  cwd,
  reject: false,
  stripFinalNewline: false,
  extendEnv: false,
  env: { XDG_CACHE_HOME: cache, ...env },
});
const runTests = (cwd, ...args) => execa(process.execPath, ["run-tests.mjs", ...args], bare(cwd));

const out = join(folderWith(), "cases");
const exportSum = (...flags) =>
  casegrade(["export", "student", folderWith(sum), "--out", out, ...flags]);
beforeAll(async () => expect((await exportSum("--runner")).exitCode).toBe(0));

test.each(["module", "commonjs"])(
  "tests work in its own folder, under a %s package",
  async (type) => {
    const cwd = unzipped(out, { "package.json": JSON.stringify({ type }) });
    writeFileSync(join(cwd, "sum.sh"), right["sum.sh"]);
    // A zip of * leaves it out.
    rmSync(join(cwd, ".casegrade-export.json"));
    const flags = type === "module" ? [] : ["--no-sandbox"];
    const { exitCode, stdout } = await runTests(cwd, ".", "--format", "json", ...flags);
    expect(JSON.parse(stdout)).toMatchObject({ score: 3, maxScore: 3 });
    expect(exitCode).toBe(0);
  },
);

test("prints the report of `casegrade test`, with a command that repeats a case", async () => {
  const cwd = dirname(
    unzipped(out, { "my work/sum.sh": wrong["sum.sh"], "my work/README.md": "" }),
  );
  const ours = await execa(process.execPath, ["my cases/run-tests.mjs", "my work"], bare(cwd));
  const theirs = await casegrade(["test", "my cases", "my work"], bare(cwd));
  const calledAs = "node 'my cases/run-tests.mjs'";
  expect(ours.exitCode).toBe(1);
  expect(ours.stdout).toBe(theirs.stdout.replaceAll("casegrade test 'my cases'", calledAs));
  const [line] = /node 'my cases.* --only .*/.exec(ours.stdout);
  const again = await execa(
    "/bin/sh",
    ["-c", `${line} --format json`],
    bare(cwd, { PATH: dirname(process.execPath) }),
  );
  expect(JSON.parse(again.stdout).cases).toMatchObject([{ name: "it's long", status: "failed" }]);
});

test("a wrong call is 2, and a damaged runner is 3", async () => {
  const cwd = unzipped(out);
  expect((await runTests(cwd, "--format", "pdf")).exitCode).toBe(2);
  expect((await runTests(cwd, "nowhere")).exitCode).toBe(2);
  rmSync(join(cwd, "casegrade-runner/dist/chunks"), { recursive: true });
  expect(await runTests(cwd, folderWith(right))).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("Get the whole folder again"),
  });
});

test("holds its licences and no server, and a later export replaces it", async () => {
  const paths = filesIn(out);
  expect(paths.join("\n")).not.toMatch(/\.node$|node_modules|e2e/m);
  const code = paths.filter((path) => path.endsWith(".js")).map((path) => readFileSync(path));
  expect(code.join("").match(/libsql|bullmq|ioredis|harness\/(server|store)/g)).toBeNull();
  const licences = join(out, "casegrade-runner/dist/THIRD-PARTY-LICENSES.txt");
  expect(readFileSync(licences, "utf8")).toMatch(/^commander \d/m);
  expect((await exportSum()).exitCode).toBe(0);
  expect(readdirSync(out)).not.toContain("casegrade-runner");
  expect((await exportSum("--runner")).exitCode).toBe(0);
});

testWith("gcc", "python3")(
  "maze-solve's samples get the verdicts of the whole assignment",
  async () => {
    const source = packageFile("cases/maze-solve");
    const exported = join(folderWith(), "cases");
    await casegrade(["export", "student", source, "--out", exported, "--runner", "--checkers"]);
    expect(readdirSync(join(exported, "checkers"))).toEqual(["maze-solve-checker.ts"]);
    const cwd = unzipped(exported);
    const { solutions } = await loadAssignment(source);
    // Full, half and no marks. CASEGRADE_BOTH_WAYS_ALL=1 takes every sample.
    const paths = process.env.CASEGRADE_BOTH_WAYS_ALL
      ? solutions.map(({ path }) => path)
      : ["correct", "depth-first", "never-moves"].map((name) => join(source, "solutions", name));
    for (const path of paths) {
      const [whole, offline] = await Promise.all([
        gradeToJson(source, path),
        runTests(cwd, path, "--format", "json"),
      ]);
      const { score, maxScore } = whole.report;
      expect(JSON.parse(offline.stdout), path).toMatchObject({ score, maxScore });
      expect(offline.exitCode, path).toBe(whole.exitCode);
    }
  },
);
