// The package as others get it. This needs npm's registry, or a cache of it.
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const quietly = ["--no-audit", "--no-fund", "--prefer-offline", "--engine-strict"];
const slow = { timeout: 480_000 };
// Empty, as a new user's is.
const ownCache = { XDG_CACHE_HOME: folderWith() };
const identity = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];

/** What a clone would have, with the changes that are not committed here. */
async function copyOfCheckout() {
  const [root, cwd] = [packageFile("."), folderWith()];
  const { stdout } = await execa("git", ["ls-files", "-coz", "--exclude-standard"], { cwd: root });
  for (const path of stdout.split("\0").filter((each) => each && existsSync(join(root, each)))) {
    cpSync(join(root, path), join(cwd, path));
  }
  return cwd;
}

/** Packed in a copy, because that builds dist/ anew, which other tests are running. */
async function tarball() {
  const cwd = await copyOfCheckout();
  symlinkSync(packageFile("node_modules"), join(cwd, "node_modules"));
  const { stdout } = await execa("npm", ["pack", "--silent"], { cwd });
  return join(cwd, stdout);
}

async function repository() {
  const cwd = await copyOfCheckout();
  const commit = [...identity.flatMap((setting) => ["-c", setting]), "commit", "-m", "all"];
  for (const args of [["init"], ["add", "."], commit]) await execa("git", args, { cwd });
  return `git+file://${cwd}`;
}

async function installAndGrade(source) {
  const cwd = folderWith({ "package.json": "{}" });
  const env = { NODE_EXTRA_CA_CERTS: process.env.CASEGRADE_TEST_CA_CERTS };
  await execa("npm", ["install", ...quietly, source], { cwd, env });
  const suite = "node_modules/casegrade/cases/maze";
  const args = [
    "test",
    suite,
    `${suite}/solutions/correct`,
    "--only",
    "allocation",
    "--format",
    "json",
  ];
  const options = { cwd, env: ownCache };
  const { stdout } = await execa("node_modules/.bin/casegrade", args, options);
  expect(JSON.parse(stdout)).toMatchObject({ status: "passed", isolation: "sandbox" });
  const files = readdirSync(join(cwd, "node_modules/casegrade"), { recursive: true });
  expect(files).toEqual(
    expect.arrayContaining([
      "dist/types/index.d.ts",
      "harness/assignment/schema/assignment.schema.json",
    ]),
  );
  expect(
    files.filter((path) => /\.test\.|^harness\/(e2e|testing|bench)|fixtures/.test(path)),
  ).toEqual([]);
  return cwd;
}

// From git, npm makes the same tarball, but first installs every development package again.
const source = process.env.CASEGRADE_INSTALL_FROM_GIT ? repository : tarball;

testWith("git", "bwrap")(
  `installed from a ${source.name}, every part finds its files`,
  slow,
  async () => {
    const cwd = await installAndGrade(await source());
    const run = (...args) => execa("node_modules/.bin/casegrade", args, { cwd, env: ownCache });
    await run("init", "hw", "--language", "typescript");
    await run("grade", "hw", "hw/solutions", "--out", "graded");
    await run("similar", "hw", "hw/solutions", "--out", "graded");
    await run("export", "gradescope", "hw", "--out", "autograder.zip");
    await run("export", "student", "hw", "--out", "hw-cases", "--runner");
    await execa(process.execPath, ["hw-cases/run-tests.mjs", "hw/solutions/correct"], { cwd });
    expect((await run("token", "node_modules/casegrade/cases/course", "s001")).stdout).toMatch(
      /^cg_/,
    );
    const script = 'console.log(Object.keys(await import("casegrade")).join(" "))';
    expect(
      (await execa(process.execPath, ["--input-type=module", "-e", script], { cwd })).stdout,
    ).toContain("loadAssignment");
  },
);
