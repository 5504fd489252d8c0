// Grades from a submission to the LMS's gradebook, through launches and the server's own timer.
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { courseYaml, pageClient } from "../../testing/course.ts";
import { serveWithLms } from "../../testing/lti/serve.ts";

const hostile = "<script>alert(1)</script>";
const yamlWith = (hw1) => (top) =>
  `${courseYaml(hw1, top)}  HW2: { path: hw1, scores: released }\n  Free: { path: free, scores: released }\n`;
const files = {
  "free/assignment.yaml":
    "submit: [main.sh]\nrun: sh main.sh\ngroups: [{ name: all, points: 0, cases: [{ expect: { stdout: a } }] }]",
  "overrides.yaml": "overrides: [{ student: s1, add: 20, reason: PRIVATE }]",
};

describe.concurrent.each(["canvas", "moodle"])("as %s", (kind) => {
  let course = null;
  beforeAll(async () => {
    course = await serveWithLms(kind, { files, yaml: yamlWith("scores: held") });
    course.clock.now = Date.now();
  });
  afterAll(() => course.close());

  test("grades follow their columns, and staff see what became of each", async () => {
    const { lms, lti, clock, as, rewrite, url, tokens } = course;
    const visit = pageClient(url, tokens.t1);
    const page = async (path) => (await visit(path)).text();
    const status = async (path = "") => (await as("t1").call("GET", `staff/lms${path}`)).body;
    const until = (check) =>
      vi.waitFor(
        () => {
          clock.now += 500;
          return check();
        },
        { timeout: 20_000, interval: 100 },
      );
    const scoresIn = (item) => [ada, ben].map((each) => lms.gradeOf(each, item)?.score);
    const launch = (person, link, more) => lms.launch(person, { link, opensIn: "window", ...more });
    const teacher = lms.addPerson("Teacher", "teacher");
    const ada = lms.addPerson("Ada", "student", { sourcedId: "s1" });
    const ben = lms.addPerson("Ben", "student", { sourcedId: "s2" });
    lms.course.title = hostile.repeat(100);
    // More than a page of Canvas's, before the one that nobody launches.
    for (let n = 0; n < 11; n++) lms.addLineItem({ resourceId: `other${n}` });
    const listed = lms.addLineItem({ resourceId: "hw1", label: hostile, scoreMaximum: 10 });
    const link = lms.addLink({ custom: { assignment: "HW1" }, lineItem: { allowedAttempts: 0 } });
    expect(await page("/staff/lms")).toContain("Nobody has opened this course");
    await launch(teacher, link);
    await as("s1").submit({ "main.sh": "cat" });
    await as("s2").submit({ "main.sh": "printf hello" });
    await until(async () => expect((await status()).courses[0].columns).toHaveLength(2));
    expect(await page("/staff")).toContain("The LMS has no column for HW2 and Free.");
    expect(lms.requests("scores")).toEqual([]);

    // Released: each column gets each final score, once.
    rewrite(yamlWith("scores: released, overrides: overrides.yaml"));
    const top = kind === "canvas" ? 12 : 10;
    await until(() =>
      expect([listed, link.item].flatMap(scoresIn)).toEqual([top, 5, top * 10, 50]),
    );
    expect(lms.requests("scores")).toHaveLength(4);
    expect(lms.requests("scores").map(({ body }) => JSON.parse(body))).toContainEqual({
      ...{ userId: ada.id, timestamp: expect.any(String), scoreGiven: 120, scoreMaximum: 100 },
      ...{ activityProgress: "Completed", gradingProgress: "FullyGraded" },
      "https://canvas.instructure.com/lti/submission": { new_submission: false },
    });
    const overview = await page("/staff/lms");
    for (const text of ["2 sent", "Moodle stores the maximum", "=1+1 (007)", "alert(1)"])
      expect(overview).toContain(text);
    expect(overview).not.toContain(hostile);
    expect(overview.length).toBeLessThan(20 * (await page("/")).length);

    // A refusal is kept across a restart, with what to do. The button tries it again.
    ben.roles.clear();
    lms.fail("roster", "outage");
    await as("s2").submit({ "main.sh": "cat" });
    await until(async () => expect(await page("/staff")).toContain("has refused 2 grades"));
    await course.restart();
    const [column] = (await status()).courses[0].columns;
    expect(column.failures).toMatchObject([{ cause: "not-student", examples: ["Student 2"] }]);
    expect(await page("/staff/assignments/hw1")).toContain("has refused 2 grades");
    expect(await page("/staff/assignments/free")).not.toContain("has refused");
    const refused = await page(`/staff/lms/columns/${column.id}?show=refused`);
    expect(refused).toMatch(/Check their enrolment.*is not a student.*The LMS has 50 \/ 100/s);
    expect(refused).not.toContain("Student 1");
    ben.roles.set(lms.course, "student");
    await visit("/staff/lms/retry", { method: "POST" });
    await until(() =>
      expect([listed, link.item].map((item) => scoresIn(item)[1])).toEqual([10, 100]),
    );

    // The link now names work that nobody has handed in, and the other column is made again.
    link.custom.assignment = "hw2";
    lms.lineItems.splice(lms.lineItems.indexOf(listed), 1);
    const remade = lms.addLineItem({ resourceId: "hw1" });
    lms.addLineItem({ resourceId: "free" });
    // A copy of the course, to which one student has moved on.
    const copy = lms.addCourse("Copy");
    const copied = lms.addLineItem({ course: copy, resourceId: "hw1" });
    ben.roles.set(copy, "student");
    lti.contexts.push(copy.id);
    // First, or the score without its override could still go to the link's column.
    await launch(teacher, link);
    rewrite(yamlWith("scores: released"));
    await launch(ben, undefined, { course: copy });
    await until(() =>
      expect([remade, copied].flatMap(scoresIn)).toEqual([100, 100, undefined, 100]),
    );
    expect(scoresIn(link.item)).toEqual([top * 10, 100]);
    expect((await status(`/columns/${column.id}`)).students).toMatchObject([
      { id: "s1", state: "outdated", inLms: { score: 120 }, reason: "Nothing was submitted." },
      { id: "s2", state: "outdated" },
      { id: "007", state: "no-account" },
    ]);
    expect(await page("/staff")).toContain("2 grades that are no longer final");
    await visit(`/staff/lms/columns/${column.id}/forget`, { method: "POST" });
    expect(await page("/staff")).not.toContain("no longer final");
    const { columns } = (await status()).courses[0];
    expect(columns.map(({ assignment }) => assignment)).toEqual(["HW1", "HW2", "Free"]);

    // The LMS has lost its grades, and is down for long.
    remade.grades.clear();
    lms.fail("scores", "outage");
    await as("t1").call("POST", `staff/lms/columns/${columns[0].id}/resend`);
    await until(async () => expect(await page("/staff/lms")).toContain("cannot be reached"));
    expect(await page("/staff")).not.toContain("still waiting");
    clock.now += 11 * 60_000;
    expect(await page("/staff")).toContain("2 grades are still waiting");
    lms.heal();
    await until(() => expect(scoresIn(remade)).toEqual([100, 100]));
    expect(lms.requests("lineItems").filter(({ method }) => method !== "GET")).toEqual([]);
  });
});
