import { expect, test } from "vitest";
import { courseYaml, echoSuite, makeCourse, pageClient, serveCourse } from "../testing/course.ts";

const right = { "main.sh": "cat", "notes.txt": "" };
const half = { "main.sh": "printf hello", "notes.txt": "" };
const noon = Date.parse("2027-01-10T12:00:00-05:00");
const day = 24 * 60 * 60 * 1000;
const due = "due: 2027-01-10 13:00";

async function serve(keys, top, files) {
  const server = await serveCourse(makeCourse({ "course.yaml": courseYaml(keys, top), ...files }));
  server.clock.now = noon;
  const page = async (id, path) => (await pageClient(server.url, server.tokens[id])(path)).text();
  const history = async (id) =>
    (await server.as(id).call("GET", "assignments/hw1/submissions")).body;
  return { ...server, page, history };
}

test("the best submission counts after the penalty, and which that is stays hidden while scores are held", async () => {
  const late = "late: { percentPerDay: 30, grace: 10m, freeDays: 1 }";
  const server = await serve(`${due}, counts: best`, late);
  const s1 = server.as("s1");
  await s1.submit(half);
  server.clock.now = noon + 2 * day;
  expect((await s1.submit(right)).body.warnings).toEqual([
    "This is 2 days late. If it is the best, it uses 1 free day, and costs 30% of its score.",
  ]);
  server.clock.now += day;
  await s1.submit(right);
  await s1.submit({ "work.zip": "PK\x03\x04 damaged" });
  await server.as("t1").call("GET", "staff");
  expect((await server.history("s1")).filter(({ counts }) => counts)).toEqual([]);
  expect((await s1.call("GET", "me")).body.freeDays).toEqual({ budget: 1, left: 0, mostLeft: 1 });

  server.write("course.yaml", courseYaml(`${due}, counts: best, scores: released`, late));
  expect(await s1.score()).toMatchObject({ score: 70, daysLate: 2, scoreBeforeAdjustments: 100 });
  expect((await server.history("s1")).map(({ counts }) => counts)).toEqual([
    false,
    true,
    false,
    false,
  ]);
  expect(await server.page("s1", "/")).toContain("You have 0 of 1 free late day left.");
  const page = await server.page("s1", "/assignments/hw1/score");
  expect(page.match(/adjusted from [\d.]+/g)).toEqual(["adjusted from 100"]);
  expect(page).toContain("-30%: 2 days late, 1 of them free");
});

test("with the best counting, a grader error on any submission is no score", async () => {
  const reference = `export default { checkers: { any: ({ actual }) => {
    if (actual.stdout.includes("odd")) throw new Error("broken");
    return { pass: false, message: "No." };
  } } };`;
  const server = await serve("counts: best, scores: released", "", {
    "hw1/assignment.yaml":
      "reference: ref.ts\nrun: sh main.sh\ncases: [{ compare: { checker: any }, expect: { stdout: x } }]\n",
    "hw1/ref.ts": reference,
  });
  const s1 = server.as("s1");
  await s1.submit({ "main.sh": "echo plain" });
  expect(await s1.score()).toMatchObject({ status: "graded", score: 0 });
  await s1.submit({ "main.sh": "echo odd" });
  await s1.submit({ "main.sh": "echo plain again" });
  expect(await s1.score()).toMatchObject({ status: "error", score: null });
});

test("before it opens, an assignment does not exist for students", async () => {
  const server = await serve("opens: 2027-01-11, pretest: open");
  const s1 = server.as("s1");
  const answers = [
    await s1.call("GET", "me"),
    await s1.call("GET", "scores"),
    await s1.call("GET", "assignments/hw2/submissions"),
    await s1.submit(right),
    await s1.pretest(),
    await server.page("s1", "/"),
    await server.page("s1", "/assignments/hw1/score"),
  ];
  expect(answers.slice(2, 5).map(({ status }) => status)).toEqual([404, 404, 404]);
  expect(JSON.stringify(answers)).not.toContain("HW1");
  expect((await server.as("t1").submit(right)).status).toBe(201);
  server.clock.now = Date.parse("2027-01-11T00:00:00-05:00");
  expect((await s1.submit(right)).status).toBe(201);
});

test("a team shares submissions, pre-tests and the score, and its work stays when a member moves", async () => {
  const keys = "teams: teams.csv, scores: released, pretest: open, pretestLimit: 1";
  const server = await serve(keys, "", { "teams.csv": "id,team\ns1,Red\ns2,red\n007,Blue\n" });
  const scores = () =>
    Promise.all(["s1", "s2", "007"].map(async (id) => (await server.as(id).score()).score));
  await server.as("007").submit(half);
  await server.as("s1").submit(right);
  const { id } = (await server.as("s2").pretest()).body;
  expect((await server.as("s1").pretest()).body.error.message).toMatch(/^Your team has used up/);
  const statusFor = async (who) => (await server.as(who).call("GET", `pretests/${id}`)).status;
  expect([await statusFor("s1"), await statusFor("007")]).toEqual([200, 404]);
  expect(await server.history("s2")).toMatchObject([{ counts: true, submittedBy: "Student 1" }]);
  expect(await scores()).toEqual([100, 100, 50]);

  server.write("teams.csv", "id,team\ns1,Blue\ns2,Red\n007,Blue\n");
  expect(await scores()).toEqual([50, 100, 50]);
  expect([await statusFor("s1"), await statusFor("s2")]).toEqual([404, 200]);
  server.write("teams.csv", "id,team\ns1,Crimson\ns2,Crimson\n");
  expect(await scores()).toEqual([100, 100, 50]);
});

test("asking twice for a pre-test uses one run, and pages say when it is of older work", async () => {
  const server = await serve("pretest: open, pretestLimit: 3", "", {
    "hw1/assignment.yaml": echoSuite,
  });
  const s1 = server.as("s1");
  await s1.submit({ "main.sh": "sleep 0.5; cat" });
  const ask = () => s1.call("POST", "assignments/hw1/pretests");
  const [first, second] = await Promise.all([ask(), ask()]);
  expect(second.body).toMatchObject({ id: first.body.id, runsLeft: 2 });
  await s1.call("GET", `pretests/${first.body.id}`);

  const [, action] = /action="([^"]+pretests[^"]+)"/.exec(
    await server.page("s1", "/assignments/hw1"),
  );
  const click = async () => {
    const response = await pageClient(server.url, server.tokens.s1)(
      action.replaceAll("&amp;", "&"),
      { method: "POST" },
    );
    return response.headers.get("location");
  };
  const report = await click();
  expect(await server.page("s1", report)).not.toContain("newer submission");
  expect(await click()).toBe(report);

  await s1.submit(right);
  expect(await server.page("s1", report)).toContain("There is a newer submission");
  const page = await server.page("s1", "/assignments/hw1");
  expect(page).toContain("The last report is of an earlier submission");
  expect(page).toContain("1 run left");
  expect(page.match(/notes.txt is missing/g)).toHaveLength(1);
});

test("a student with an extension and a team is locked out when they leave the roster", async () => {
  const server = await serve(`${due}, extensions: { s1: 2027-02-01 }, teams: teams.csv`, "", {
    "teams.csv": "id,team\ns1,Red\ns2,Red\n",
  });
  await server.as("s1").submit(right);
  server.write("roster.csv", "id,role\ns2,student\nt1,staff\n");
  expect((await server.as("s1").call("GET", "me")).status).toBe(401);
  expect((await server.as("t1").call("GET", "staff/assignments/hw1")).body.notices).toEqual([
    expect.stringMatching(/course.yaml:\d+:\d+: "s1" is not on the roster, so this extension/),
    expect.stringMatching(/teams.csv:2: "s1" is not on the roster, so this row/),
    expect.stringContaining('handed in by "s1", who is no longer on the roster'),
  ]);
  expect(await server.history("s2")).toMatchObject([{ counts: true }]);
});

test("a rubric that is hidden leaves earlier pre-tests, and one that is unmarked is no zero under a set total", async () => {
  const suite = (feedback) =>
    `${echoSuite}  - { name: SECRET, points: 10, feedback: ${feedback}, rubric: [{ name: a, points: -1 }] }\n`;
  const server = await serve("pretest: open, scores: released, overrides: o.yaml", "", {
    "hw1/assignment.yaml": suite("full"),
    "o.yaml": "overrides: [{ student: s1, set: 105, reason: Agreed }]",
  });
  const s1 = server.as("s1");
  await s1.submit(right);
  const { id, report } = (await s1.pretest()).body;
  expect(report.groups.at(-1).name).toBe("SECRET");
  const page = await server.page("s1", "/assignments/hw1/score");
  expect(page.match(/(?<=class="(grade|score)">)[\d.]+/g)).toEqual(["105", "105"]);
  server.write("hw1/assignment.yaml", suite("none"));
  const { body } = await s1.call("GET", `pretests/${id}`);
  expect(body.report.groups.map(({ name }) => name)).toEqual(["open", "partly"]);
});
