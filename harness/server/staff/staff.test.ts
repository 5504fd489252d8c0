import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { localBackend } from "../../backends/local/local-backend.ts";
import { zipOf } from "../../testing/archives.ts";
import { casegrade } from "../../testing/cli.ts";
import { courseYaml, makeCourse, pageClient, serveCourse } from "../../testing/course.ts";
import { testWith } from "../../testing/tools.ts";

const right = { "main.sh": "cat", "notes.txt": "" };
const wrong = { "main.sh": "echo no", "notes.txt": "" };

async function serve(keys, files, backend) {
  const course = await serveCourse(
    makeCourse({ "course.yaml": courseYaml(keys), ...files }),
    backend,
  );
  const headers = { authorization: `Bearer ${course.tokens.t1}` };
  const get = (file) => fetch(`${course.url}/api/v1/staff/assignments/hw1/${file}`, { headers });
  const status = async () => (await course.as("t1").call("GET", "staff/assignments/hw1")).body;
  const graded = () =>
    vi.waitFor(async () => expect((await status()).counts.pending).toBe(0), 30_000);
  return { ...course, get, status, graded, text: async (file) => (await get(file)).text() };
}

test("late penalties and overrides apply everywhere, and staff are not in the class", async () => {
  const course = await serve(
    "due: 2020-01-01, late: { percentPerDay: 10 }, scores: released, overrides: o.yaml, gradebook: book.csv",
    {
      "o.yaml": `overrides:
  - { student: s2, set: 70, reason: on paper }
  - { student: "007", add: 5, reason: helped }
  - { student: t1, add: 1, reason: stray }`,
      "book.csv": "id;HW1\r\ns1;\r\ns2;\r\n007;\r\nt1;\r\n",
    },
  );
  course.clock.now = Date.parse("2020-01-02T12:00-05:00");
  for (const id of ["s1", "t1"]) await course.as(id).submit(right);
  await course.graded();
  const { counts, unusedOverrides } = await course.status();
  expect(counts).toEqual({
    students: 3,
    submitted: 1,
    perfect: 1,
    pending: 0,
    unmarked: 0,
    notGraded: 0,
  });
  expect(unusedOverrides).toEqual([
    expect.stringContaining('"t1"'),
    expect.stringContaining('"007" submitted nothing'),
  ]);
  expect((await course.text("grades.csv")).split("\n").slice(1)).toEqual([
    "s1,Student 1,passed,90,100,true,50,30,20",
    "s2,Student 2,failed,70,100,false,,,",
    "007,'=1+1,not-submitted,,100,false,,,",
    "",
  ]);
  expect(await course.text("gradebook.csv")).toBe("id;HW1\r\ns1;90\r\ns2;70\r\n007;\r\nt1;\r\n");
  expect(await course.as("s2").score()).toMatchObject({
    status: "graded",
    score: 70,
    maxScore: 100,
  });
  expect(await course.as("007").score()).toMatchObject({ status: "not-submitted", score: null });
  const textOf = async (id, path) => (await pageClient(course.url, course.tokens[id])(path)).text();
  expect(await textOf("s2", "/assignments/hw1/score")).toMatch(/70 \/ 100.*on paper/s);
  const overview = await textOf("t1", "/staff/assignments/hw1/overview");
  expect(overview).toContain("1 day late");
  expect(overview.split("<main")[1]).not.toContain("Staff 1");

  course.write("book.csv", "");
  expect(await course.text("gradebook.csv")).toMatch(/"message":".*book.csv/);
});

testWith("bwrap")(
  "`grade` reads the zip of counted submissions, and gives the same grades",
  async () => {
    const course = await serve("due: 2999-01-01, late: { maxDays: 0 }");
    const regraded = async () => {
      course.write(
        "all.zip",
        Buffer.from(await (await course.get("submissions.zip")).arrayBuffer()),
      );
      const [assignment, zip, out] = ["hw1", "all.zip", "out"].map((name) =>
        join(course.folder, name),
      );
      await casegrade(["grade", assignment, zip, "--out", out]);
      return readFileSync(join(out, "grades.csv"), "utf8");
    };
    await course.as("s1").submit({ "src/main.sh": "cat", "src/notes.txt": "" });
    expect(await regraded()).toContain("\ns1,s1,passed,100");
    await course.as("s2").submit({ "work.zip": await zipOf(Object.entries(right)) });
    await course.as("007").submit(wrong);
    await course.as("t1").submit(right);
    course.clock.now = Date.parse("3000-01-01");
    await course.as("007").submit(right);
    await course.graded();
    const withoutNames = (csv) =>
      csv
        .replace(/^([^,]*),[^,]*/gm, "$1")
        .split("\n")
        .sort();
    expect(withoutNames(await regraded())).toEqual(withoutNames(await course.text("grades.csv")));
  },
);

test("a download that is given up halfway harms no other", async () => {
  const course = await serve("");
  await course.as("s1").submit({ ...right, noise: randomBytes(4_000_000) });
  const reader = (await course.get("submissions.zip")).body.getReader();
  await reader.read();
  await reader.cancel();
  expect((await (await course.get("submissions.zip")).arrayBuffer()).byteLength).toBeGreaterThan(
    4_000_000,
  );
});

test("a regrade runs the cases again, and work that is pending has no score", async () => {
  const backend = localBackend({ isolation: "best" });
  let gate = Promise.resolve();
  const open = backend.open.bind(backend);
  backend.open = async (assignment) => {
    const grader = await open(assignment);
    const run = grader.judge.bind(grader);
    return Object.assign(grader, { judge: (...given) => gate.then(() => run(...given)) });
  };
  const course = await serve("", {}, backend);
  await course.as("s1").submit(right);
  await course.graded();
  let release = () => {};
  gate = new Promise((resolve) => {
    release = resolve;
  });
  const { status, body } = await course.as("t1").call("POST", "staff/assignments/hw1/regrade");
  expect([status, body.counts.pending]).toEqual([202, 1]);
  expect(await course.text("grades.csv")).toContain("s1,Student 1,pending,,100");
  release();
  await course.graded();
  expect(await course.text("grades.csv")).toContain("s1,Student 1,passed,100");
});

test("work that cannot be read is not graded, and a broken assignment is reported", async () => {
  const course = await serve("");
  await course
    .as("s1")
    .submit({ "work.zip": (await zipOf(Object.entries(right))).subarray(0, 60) });
  await course.graded();
  expect(await course.text("grades.csv")).toContain("s1,Student 1,error,,100");
  course.write("hw1/assignment.yaml", "rnu: x");
  const { body } = await course.as("t1").call("GET", "staff");
  expect(body.problems).toEqual([expect.stringMatching(/assignment.yaml:1:1/)]);
  expect(body.assignments[0].counts.notGraded).toBe(1);
});
