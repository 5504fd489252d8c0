import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { describe, expect, vi } from "vitest";
import { newCache } from "../testing/caches.ts";
import { bin, casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

// `grade` refuses to run without the sandbox.
const test = testWith("bwrap");

const suite = `
name: hw1
submit: [main.sh]
provide: [lib.sh]
run: sh main.sh
limits: { time: 300ms }
groups:
  - name: open
    points: 60
    tip: Read it all.
    cases: [{ name: echoes, stdin: hello, expect: { stdout: hello } }]
  - name: secret
    points: 40
    feedback: limited
    cases: [{ name: MARKER case, stdin: MARKER, expect: { stdout: MARKER } }]
`;
const [right, wrong, hanging] = ["cat", "tee /dev/stderr; echo more", "while :; do :; done"];

/** A folder with the assignment in hw/ and the class in class/. */
function course(students, yaml = suite, files = {}) {
  const work = Object.entries(students).map(([path, content]) => [`class/${path}`, content]);
  const cwd = folderWith({
    "hw/assignment.yaml": yaml,
    "hw/lib.sh": "# ours",
    ...Object.fromEntries(work),
    ...files,
  });
  const read = (path) => readFileSync(join(cwd, "out", path), "utf8");
  return {
    cwd,
    read,
    grade: (...flags) => casegrade(["grade", "hw", "class", "--out", "out", ...flags], { cwd }),
    write: (path, content) => writeFileSync(join(cwd, path), content),
    rows: () => parse(read("grades.csv"), { columns: true }),
    report: (id) => JSON.parse(read(`students/${id}.json`)),
  };
}

const scoresOf = (rows) =>
  rows.map(({ student, status, score }) => `${student} ${status} ${score}`);

test("a hang and a corrupt zip stop nobody, and what could not be read is no zero", async () => {
  const { grade, rows, report, read } = course({
    "a/main.sh": right,
    "b/main.sh": hanging,
    "c.zip": "PK\x03\x04 torn",
    "d/main.sh": right,
  });
  const { exitCode, stdout, stderr } = await grade();
  expect(exitCode).toBe(3);
  expect(scoresOf(rows())).toEqual(["a passed 100", "b failed 0", "c error ", "d passed 100"]);
  expect(read("grades.csv")).toMatch(/^student,name,status,score,max_score,late,open,secret\n/);
  expect(report("c")).toMatchObject({ status: "error", score: null });
  expect(stderr).toContain("Found 4 students");
  expect(stdout).toMatch(/Graded 3 of 4 students[\s\S]*could not be read.*c\.zip/);
});

test("the instructor's copy of a provided file is used, and the report says so", async () => {
  const { grade, report } = course({
    "a/main.sh": ". ./lib.sh; cat",
    "a/lib.sh": "exit 1",
    "b/main.sh": right,
  });
  expect((await grade()).exitCode).toBe(0);
  expect(report("a")).toMatchObject({ score: 100, notices: [expect.stringContaining("lib.sh")] });
});

testWith("bwrap", "zip")(
  "a zip with a wrapping folder and a Mac's junk is graded as its one file",
  async () => {
    const { cwd, grade, rows } = course({ "b/main.sh": wrong });
    const work = folderWith({
      "hw/main.sh": right,
      "__MACOSX/hw/._main.sh": "x",
      ".DS_Store": "x",
    });
    await execa("zip", ["-qr", join(cwd, "class/a.zip"), "."], { cwd: work });
    await grade();
    expect(scoresOf(rows())).toEqual(["a passed 100", "b failed 0"]);
  },
);

test("what is handed back holds nothing of a hidden case", async () => {
  const { grade, read } = course({ "a/main.sh": wrong, "b/main.sh": right });
  await grade();
  expect(read("students/a.json")).toContain("MARKER");
  expect(read("feedback/a.html")).toContain("Read it all.");
  expect(read("feedback/a.html")).not.toContain("MARKER");
});

test("no name changes a grade, a column, or where a file is written", async () => {
  const ids = [
    'A "B"',
    "Doe, Jane",
    "Zoë",
    "=1+1",
    "00123",
    "-rf",
    "a#b?c",
    "Sam",
    "sam",
    "n".repeat(255),
  ];
  const { cwd, grade, rows, read } = course(
    Object.fromEntries(ids.map((id) => [`${id}/main.sh`, right])),
  );
  expect((await grade()).exitCode).toBe(0);
  const escaped = ids.map((id) => (/^[=-]/.test(id) ? `'${id}` : id));
  expect(
    rows()
      .map(({ student }) => student)
      .sort(),
  ).toEqual(escaped.sort());
  expect(new Set(rows().map(({ score }) => score))).toEqual(new Set(["100"]));
  expect(readdirSync(join(cwd, "out/feedback"))).toHaveLength(ids.length);
  for (const id of ids.slice(0, 7)) expect(JSON.parse(read(`students/${id}.json`)).score).toBe(100);
  expect(read("index.html")).toContain("a%23b%3Fc.html");
  expect(readdirSync(cwd).sort()).toEqual(["class", "hw", "out"]);
});

test("a gradebook is filled in, and names who is on one side only", async () => {
  const sheet = (a, b, c) =>
    `\uFEFFID;Name;hw1\r\n00123;=1+1;${a}\r\n\r\n7;"Doe; J";${b}\r\n8;Absent;${c}\r\n`;
  const { grade, read } = course(
    { "00123/main.sh": right, "7.zip": "PK\x03\x04", "9/main.sh": wrong },
    suite,
    { "book.csv": sheet("", "", "") },
  );
  const { stdout } = await grade("--gradebook", "book.csv");
  expect(read("gradebook.csv")).toBe(sheet("100", "", ""));
  expect(stdout).toMatch(/with no submission:\n.*8[\s\S]*not in the gradebook:\n.*9/);
});

describe("a rerun", () => {
  // Each run leaves different bytes in the report, so an unchanged report was not run again.
  const stamped = "od -An -N8 -tx8 /dev/urandom";

  test("grades only what changed, and says whose score moved", async () => {
    const { grade, write, report } = course({ "a/main.sh": stamped, "b/main.sh": wrong });
    await grade();
    const before = report("a");
    write("class/b/main.sh", right);
    const { stdout } = await grade();
    expect(report("a")).toEqual(before);
    expect(stdout).toMatch(/1 from kept results[\s\S]*1 score moved:\n {2}b: 0 → 100/);
  });

  test("runs nothing for new points or tips, and only the case that is new", async () => {
    const { grade, write, report, rows } = course({ "a/main.sh": stamped, "b/main.sh": right });
    await grade();
    const diffsOf = () => report("a").cases.map(({ diffs }) => diffs);
    const before = diffsOf();
    write(
      "hw/assignment.yaml",
      `# edited\n${suite.replace("60", "10").replace("Read it all.", "New tip.")}`,
    );
    expect((await grade()).stdout).toContain("2 from kept results");
    expect([rows()[1].score, report("a").cases[0].tip]).toEqual(["50", "New tip."]);
    write("hw/assignment.yaml", suite.replace("stdin: MARKER", "stdin: other"));
    await grade();
    expect(diffsOf()[0]).toEqual(before[0]);
    expect(diffsOf()[1]).not.toEqual(before[1]);
  });

  test("notices a changed provided file or reference, and retries a grader error", async () => {
    const reference = (body) =>
      `import { defineReference } from "casegrade";\nexport default defineReference({ run() { ${body} } });`;
    const yaml = "reference: ref.ts\nprovide: [lib.sh]\nrun: sh main.sh\ncases: [{}]";
    const { grade, write, rows } = course({ "a/main.sh": "cat lib.sh", "b/main.sh": "" }, yaml, {
      "hw/ref.ts": reference("throw 1;"),
    });
    const scoreAfter = async (path, content) => {
      write(path, content);
      await grade();
      return rows()[0].score;
    };
    expect(await scoreAfter("hw/lib.sh", "one")).toBe("");
    expect((await grade()).stdout).not.toContain("kept results");
    expect(await scoreAfter("hw/ref.ts", reference('return { stdout: "one" };'))).toBe("1");
    expect(await scoreAfter("hw/ref.ts", reference('return { stdout: "two" };'))).toBe("0");
    expect(await scoreAfter("hw/lib.sh", "two")).toBe("1");
  });

  test("goes on where a killed run stopped", async () => {
    const students = Array.from({ length: 8 }, (_, n) => [
      `s${n}/main.sh`,
      `sleep 0.2; cat # ${n}`,
    ]);
    const { cwd, grade, rows } = course(Object.fromEntries(students), suite.replace("300ms", "5s"));
    const first = spawn(
      process.execPath,
      [bin, "grade", "hw", "class", "--out", "out", "--jobs", "1"],
      { cwd },
    );
    const closed = once(first, "close");
    await vi.waitUntil(() => existsSync(join(cwd, "out/students/s0.json")), {
      timeout: 60_000,
      interval: 5,
    });
    first.kill("SIGKILL");
    await closed;
    expect((await grade()).stdout).toMatch(/Graded 8 of 8 students \(\d from kept results/);
    expect(rows().map(({ score }) => score)).toEqual(Array(8).fill("100"));
  });
});

describe("overrides", () => {
  const overrides = `
overrides:
  - { student: 007, add: -5.5, reason: Came by email }
  - { student: b, group: open, set: 30, reason: The statement was unclear }
  - { student: c, set: 80, reason: Graded from a printout }
  - { student: 07, add: 1, reason: A mistake }
`;

  test("change scores, show their reasons, and survive a regrade", async () => {
    const { grade, rows, read, write } = course(
      { "007/main.sh": right, "b/main.sh": wrong, "c.zip": "PK\x03\x04" },
      suite,
      { "o.yaml": overrides },
    );
    const { exitCode, stderr } = await grade("--overrides", "o.yaml");
    expect(exitCode).toBe(0);
    expect(stderr).toMatch(/o.yaml:6:5: no student has the id "07".*"007"/);
    expect(scoresOf(rows())).toEqual(["007 passed 94.5", "b failed 30", "c failed 80"]);
    expect(read("feedback/b.html")).toContain("The statement was unclear");
    write("class/007/main.sh", wrong);
    await grade("--overrides", "o.yaml");
    expect(rows().map(({ score, open }) => `${score}/${open}`)).toEqual(["0/0", "30/30", "80/"]);
  });

  test("are checked before anything is graded", async () => {
    const { cwd, grade } = course({ "a/main.sh": right }, suite, {
      "o.yaml": overrides.replace("open", "opne"),
    });
    const { exitCode, stderr } = await grade("--overrides", "o.yaml");
    expect([exitCode, existsSync(join(cwd, "out"))]).toEqual([2, false]);
    expect(stderr).toMatch(/o.yaml:4:\d+: .*"opne"\nhint: Did you mean "open"/);
  });
});

test("without a sandbox it refuses, unless told otherwise", async () => {
  const { cwd, rows } = course({ "a/main.sh": right, "b/main.sh": right });
  const broken = folderWith({
    bwrap: "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1",
  });
  const options = {
    cwd,
    env: { PATH: `${broken}:${process.env.PATH}`, XDG_CACHE_HOME: newCache() },
  };
  const args = ["grade", "hw", "class", "--out", "out"];
  const refused = await casegrade(args, options);
  expect(refused).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("--no-sandbox") });
  expect(existsSync(join(cwd, "out"))).toBe(false);
  const served = await casegrade(["serve", "hw", "--port", "0"], options);
  expect(served).toMatchObject({ exitCode: 3, stderr: refused.stderr });
  expect((await casegrade([...args, "--no-sandbox"], options)).exitCode).toBe(0);
  expect(rows()).toHaveLength(2);

  const single = await casegrade(["test", "hw", "class/a", "--format", "json"], options);
  expect(JSON.parse(single.stdout)).toMatchObject({ status: "passed", isolation: "none" });
  expect(single.stderr.match(/notice:/g)).toHaveLength(1);
  expect((await casegrade(["doctor"], options)).stdout).toMatch(/^Isolation: none\n.*cannot start/);
});

test("on a full disk, every file that is there is whole", async () => {
  const students = Array.from({ length: 12 }, (_, n) => [`s${n}/main.sh`, `echo ${n}`]);
  const { cwd } = course(Object.fromEntries(students));
  mkdirSync(join(cwd, "small"));
  const script = '"$@"; code=$?; cp -r small/out out; exit $code';
  const grade = [
    process.execPath,
    bin,
    "grade",
    "hw",
    "class",
    "--out",
    "small/out",
    "--no-sandbox",
  ];
  const onSmallDisk = ["--dev-bind", "/", "/", "--size", "100000", "--tmpfs", join(cwd, "small")];
  const { exitCode, stderr } = await execa(
    "bwrap",
    [...onSmallDisk, "sh", "-c", script, "sh", ...grade],
    { cwd, reject: false },
  );
  expect({ exitCode, stderr }).toMatchObject({
    exitCode: 3,
    stderr: expect.stringMatching(/cannot write .*no space/i),
  });
  const files = readdirSync(join(cwd, "out"), { recursive: true }).filter((path) =>
    /\.\w{3,4}$/.test(path),
  );
  expect(files.length).toBeGreaterThan(3);
  for (const path of files)
    expect(readFileSync(join(cwd, "out", path), "utf8")).toMatch(/(\}|<\/html>)\n?$/);
});
