import { appendFileSync, chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { exportGradescope } from "../export/gradescope/export-gradescope.ts";
import { readVersion } from "../server/live/assignment-version.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const shout = "import fileinput\nfor line in fileinput.input(): print(line.upper(), end='')\n";

function course(files = {}) {
  const cwd = folderWith({
    "hw/assignment.yaml": `reference: solution
program: { entry: [shout.py, shout.js] }
cases:
  - { name: asked, stdin: a }
  - { name: written, stdin: b, expect: { stdout: B } }`,
    "hw/solution/shout.py": shout,
    "class/ann/shout.py": shout,
    ...files,
  });
  return { cwd, run: (line, input) => casegrade(line.split(" "), { cwd, input }) };
}

const test = testWith("python3");

test("`reference` runs it, also on a file from elsewhere", async () => {
  const { cwd, run } = course({ "in.txt": "file" });
  expect(await run("reference hw", "hi")).toMatchObject({ stdout: "HI", exitCode: 0 });
  expect((await run(`reference hw -- ${join(cwd, "in.txt")}`)).stdout).toBe("FILE");
});

test("`verify` checks it, and --mutate asks for a module", async () => {
  const { cwd, run } = course();
  expect((await run("verify hw")).stdout).toContain("no problems in 2 answers");
  const mutated = await run("verify hw --mutate");
  expect(mutated.exitCode).toBe(2);
  expect(mutated.stderr).toContain("needs a reference module");
  appendFileSync(join(cwd, "hw/solution/shout.py"), "import uuid\nprint(uuid.uuid4())");
  const { exitCode, stdout } = await run("verify hw");
  expect(exitCode).toBe(1);
  expect(stdout).toContain('what "written" expects disagrees');
  expect(stdout).toContain('answers "asked" differently');
});

test("students get its answers, and graders get its files", async () => {
  const { cwd, run } = course();
  await run("export student hw --out public");
  expect((await gradeToJson("public", "class/ann", [], { cwd })).report.score).toBe(2);
  const { packed } = await readVersion(join(cwd, "hw"));
  expect([...packed.files.keys()]).toEqual(["hw/assignment.yaml", "hw/solution/shout.py"]);
  const inC = "reference: ../class/ann/shout.py\nprogram: shout.c\ncases: [{}]";
  const other = course({ "hw/assignment.yaml": inC });
  const { zip, needs } = await exportGradescope(await loadAssignment(join(other.cwd, "hw")));
  expect(needs.debianPackages).toContain("python3");
  expect(zip.includes("assignment/class/ann/shout.py")).toBe(true);
});

test("`grade` drops kept results when it changes", async () => {
  const { cwd, run } = course();
  const score = async () => {
    await run("grade hw class --out out");
    return JSON.parse(readFileSync(join(cwd, "out/students/ann.json"), "utf8")).score;
  };
  expect(await score()).toBe(2);
  appendFileSync(join(cwd, "hw/solution/shout.py"), "print('!')");
  expect(await score()).toBe(1);
});

testWith("bwrap").each(["s", "s/a.py"])(
  "no program reads %s in a readable folder",
  async (name) => {
    const cwd = folderWith({ "s/a.py": "print(1)", "open.txt": "" });
    const sees = (path, exit) => `{ args: [-r, ${join(cwd, path)}], expect: { exit: ${exit} } }`;
    const yaml = `reference: ${name}\nreadable: .\nrun: test
cases: [${sees("open.txt", 0)}, ${sees("s/a.py", 1)}]`;
    appendFileSync(join(cwd, "assignment.yaml"), yaml);
    // A program that runs as another user must be able to enter it.
    chmodSync(cwd, 0o755);
    const { report, stderr } = await gradeToJson(cwd, folderWith({ a: "" }));
    expect(report, stderr).toMatchObject({ isolation: "sandbox", score: 2 });
  },
);
