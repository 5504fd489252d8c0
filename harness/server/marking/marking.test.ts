import { expect, test } from "vitest";
import { casegrade } from "../../testing/cli.ts";
import { courseYaml, pageClient, serveCourse } from "../../testing/course.ts";
import { markedCourse, markedSuite, markerClient, markPath } from "../../testing/marking.ts";

const tick = (item, group = "design", isOn = true) => ({ kind: "tick", group, item, isOn });
const finish = (group = "design", isOn = true) => ({ kind: "finish", group, isOn });
const comment = (text, line) => ({
  kind: "comment",
  text,
  place: line && { path: "main.sh", line },
});
const adjust = (points, reason, group = "design") => ({
  kind: "adjust",
  group,
  adjustment: { points, reason },
});

const namesIn = (page) => page.match(/.{0,40}\b(Red|Student \d|s[12])\b/g);

async function serve(keys, files) {
  const course = await serveCourse(markedCourse(keys, files));
  await course.as("s1").submit({ "main.sh": "# first\ncat" });
  const pageOf = async (id, path) => (await pageClient(course.url, course.tokens[id])(path)).text();
  const [t1, t2] = ["t1", "007"].map((id) => markerClient(course, id));
  return { ...course, t1, t2, pageOf, score: (id = "s1") => course.as(id).score() };
}

test("a draft is no grade, and a student sees only what is released, finished and allowed", async () => {
  const more = ["limited", "none"]
    .map(
      (level) =>
        `  - { name: ${level}, points: 5, feedback: ${level}, rubric: [{ name: SECRET, points: -1 }] }\n`,
    )
    .join("");
  const course = await serve("pretest: open", { "hw1/assignment.yaml": markedSuite({ more }) });
  const everything = async () =>
    JSON.stringify([
      await course.score(),
      await course.as("s1").pretest(),
      await course.pageOf("s1", "/assignments/hw1/marks"),
      await course.pageOf("s1", "/assignments/hw1/score"),
    ]);
  const save = await course.t1.open("student=s1");
  await save(
    ...[tick("long lines"), adjust(0.5, "neat trick"), comment("<b>why</b>", 2), comment("fine")],
    ...[tick("SECRET", "limited"), adjust(-1, "SECRET", "limited"), tick("SECRET", "none")],
    ...["design", "limited", "none"].map((group) => finish(group)),
  );
  expect(await everything()).not.toMatch(/long lines|neat trick|why<|why&|SECRET/);

  await save(finish("none", false));
  course.write("course.yaml", courseYaml("scores: released"));
  expect(await course.score()).toMatchObject({
    status: "unmarked",
    score: null,
    marks: { comments: [] },
  });
  expect(await course.t1.text("/staff/assignments/HW1/grades.csv")).toContain(
    "s1,Student 1,unmarked,,",
  );

  await save(finish("none"));
  const { score, marks } = await course.score();
  expect(score).toBe(90 + 8.5 + 3 + 4);
  expect(marks).toMatchObject({
    groups: [
      { score: 8.5, mark: { adjustment: { reason: "neat trick" } } },
      { name: "limited", score: 3, rubric: [] },
    ],
    comments: [
      { path: null, text: "fine" },
      { path: "main.sh", line: 2 },
    ],
  });
  const page = await course.pageOf("s1", "/assignments/hw1/marks");
  expect(page).toMatch(/id="f1-2".*cat.*class="note".*&lt;b&gt;why/);
  expect(page).toContain("long lines");
  expect(page).not.toMatch(/SECRET|Staff 1/);
  expect(await course.pageOf("s2", "/assignments/hw1/marks")).toContain("no marks to show");
  const env = { CASEGRADE_SERVER: course.url, CASEGRADE_TOKEN: course.tokens.s1 };
  expect((await casegrade(["scores"], { env })).stdout).toMatch(
    /-2 long lines.*On main.sh:2:\s+<b>why<\/b>/s,
  );
});

test("bad changes save nothing, repeated ones count once, and markers are kept apart", async () => {
  const course = await serve("");
  const { t1, t2 } = course;
  await course.as("s2").submit({ "main.sh": "cat" });
  const next = async ({ ask }, query = "") =>
    (await ask(`${markPath}/next?${query}`)).headers.get("location");
  expect(await Promise.all([next(t1), next(t2)]).then((all) => all.sort())).toEqual([
    `${markPath}?student=s1`,
    `${markPath}?student=s2`,
  ]);
  const [mine, theirs] = [await t1.open("student=s1"), await t2.open("student=s1")];
  expect(await next(t2, "names=hidden")).toBe(`${markPath}?work=2`);
  expect(await next(t2, "after=2")).toBe(`${markPath}?end=1`);
  for (const query of ["work=2", "names=hidden"])
    expect(namesIn(await t2.text(`${markPath}?${query}`))).toBeNull();
  const named = await t2.ask(`${markPath}?work=2&names=shown`);
  expect(named.headers.get("location")).toBe(`${markPath}?student=s2`);

  for (const [change, status, message] of [
    [tick("no such"), 409, "no longer in the rubric"],
    [finish("works"), 409, "no longer in the rubric"],
    [adjust(1, " "), 400, "needs a reason"],
    [adjust(0.001, "x"), 400, "two decimals"],
    [adjust(-11, "x"), 400, "from -10 to 10"],
    [comment("x".repeat(2001)), 400, "at most 2,000 characters"],
    [comment("x", 3), 400, "no line 3"],
    [{ ...comment("x"), id: 99 }, 409, "has been deleted"],
  ]) {
    const page = expect.stringContaining(message);
    expect(await mine(tick("long lines"), change)).toMatchObject({ status, page });
  }
  const twice = [tick("long lines"), comment("odd \ud800\0 text", 1)];
  await mine(...twice);
  const { view } = await mine(...twice);
  expect(view.history).toHaveLength(2);

  const { id } = view.comments[0];
  expect(await theirs({ kind: "comment", id, text: "mine" })).toMatchObject({
    status: 409,
    conflict: [expect.stringMatching(/^Staff 1 ticked "long lines"/), expect.anything()],
    view: { comments: [{ text: "odd \ud800\0 text" }] },
  });
  expect((await theirs({ kind: "comment", id, text: "" })).view.comments).toEqual([]);

  expect(await t1.text(`${markPath}?student=t1`)).toContain("submitted nothing");
  const student = pageClient(course.url, course.tokens.s1);
  for (const [action, method] of [[""], ["/next"], ["/changes", "POST"], ["/carry", "POST"]])
    expect((await student(markPath + action, { method })).status).toBe(403);
  // Last, as the server drops the connection that carried it.
  expect((await mine(comment("x".repeat(600_000)))).status).toBe(413);
});

test("marks outlast a regrade and a newer submission, and follow a team's work", async () => {
  const course = await serve("scores: released");
  const { t1, score, pageOf } = course;
  await (await t1.open("student=s1"))(tick("long lines"), comment("on the first", 1), finish());
  await t1.ask("/staff/assignments/HW1/regrade", { method: "POST" });
  const first = await score();
  expect(first).toMatchObject({ score: 98, marks: { isForOtherVersion: false } });

  course.write("teams.csv", "id,team\ns1,Red\ns2,Red\n");
  course.write("book.csv", "id,HW1\ns1,\n");
  course.write(
    "course.yaml",
    courseYaml("scores: released, teams: teams.csv, gradebook: book.csv"),
  );
  await course.as("s2").submit({ "main.sh": "# second\ncat" });
  expect(await score("s2")).toMatchObject({ score: 98, marks: { isForOtherVersion: true } });
  expect(await pageOf("s2", "/assignments/hw1/score")).toContain("another version of your work");
  expect(await t1.text(markPath)).toMatch(/all: 1.*marked on another version: 1.*Team Red/s);
  expect(namesIn(await t1.text(`${markPath}?work=2`))).toBeNull();
  for (const page of ["", "/gradebook"])
    expect(await t1.text(`/staff/assignments/HW1${page}`)).toMatch(/another version.*: team Red\./);

  const save = await t1.open("student=s2");
  const { view } = await save(comment("on the second", 1));
  expect(view.comments.map(({ place }) => place?.line)).toEqual([undefined, 1]);
  expect(view.isFinished).toBe(false);
  expect((await save(finish())).view.isFinished).toBe(true);
  await save(tick("SECRET <item>"));
  expect(await score()).toMatchObject({ score: 97, marks: { isForOtherVersion: false } });
  const marksPage = (query = "") => pageOf("s1", `/assignments/hw1/marks${query}`);
  expect(await marksPage()).toMatch(/# second.*on the second/);
  expect(await marksPage()).toMatch(/href="#f1-1">main.sh:1<.*id="f1-1"/s);
  expect(await marksPage()).not.toContain("on the first");
  expect(await marksPage(`?version=${encodeURIComponent(first.timestamp)}`)).toMatch(
    /# first.*on the first/,
  );

  course.write("teams.csv", "id,team\ns2,Red\n");
  expect([(await score("s1")).score, (await score("s2")).score]).toEqual([98, 97]);
  expect(await marksPage()).not.toContain("on the second");
});

test("work is perfect only with the rubric's full points", async () => {
  const course = await serve("scores: released");
  const perfect = async () => {
    await course.score();
    return (await course.as("t1").call("GET", "staff/assignments/hw1")).body.counts.perfect;
  };
  const save = await course.t1.open("student=s1");
  await save(finish());
  expect(await perfect()).toBe(1);
  await save(tick("long lines"));
  expect(await perfect()).toBe(0);
});

test("a changed rubric changes scores only through points, or when staff carry a name over", async () => {
  const course = await serve("scores: released");
  const { t1, score, write } = course;
  await (await t1.open("student=s1"))(tick("long lines"), finish());
  const carry = (choice) =>
    t1.ask(`${markPath}/carry`, {
      method: "POST",
      body: new URLSearchParams({ choice: JSON.stringify(choice) }),
    });
  write("hw1/assignment.yaml", markedSuite().replace("-2", "-3.5"));
  expect((await score()).score).toBe(96.5);

  write("hw1/assignment.yaml", markedSuite({ item: "wide lines" }));
  expect(await score()).toMatchObject({ status: "unmarked", score: null });
  expect(await t1.text(markPath)).toMatch(/long lines.* in design, in 1 marking.*changed: 1/s);
  expect((await carry({ group: "design", item: "long lines", to: "other" })).status).toBe(409);
  await carry({ group: "design", item: "long lines", to: "wide lines" });
  expect((await score()).score).toBe(98);

  write("hw1/assignment.yaml", markedSuite({ group: "style", item: "new" }));
  expect((await score()).status).toBe("unmarked");
  await carry({ group: "design", to: "style" });
  expect((await score()).status).toBe("unmarked");
  await carry({ group: "style", item: "wide lines" });
  expect((await score()).score).toBe(100);
  expect(await t1.text(`${markPath}?student=s1`)).toMatch(/Staff 1 dropped .*wide lines/);
});
