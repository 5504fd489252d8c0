import { expect, test, vi } from "vitest";
import { localBackend } from "../../backends/local/local-backend.ts";
import { zipOf } from "../../testing/archives.ts";
import { courseYaml, makeCourse, pageClient, serveCourse } from "../../testing/course.ts";

const suite = `submit: [main.sh]
run: sh main.sh
groups:
  - { name: echo, points: 90, cases: [{ name: echoes, stdin: hi, expect: { stdout: hi } }] }
`;
const rubric = "  - { name: design, points: 10, rubric: [{ name: unclear, points: -2 }] }\n";
const [right, wrong] = [{ "main.sh": "cat" }, { "main.sh": "echo no" }];
const assignment = "/staff/assignments/HW1";
const work = (id, page = "") => `/staff/student${page}?id=${id}&assignment=HW1`;

/** A page's words, without its tags. */
const wordsOf = (page) =>
  (page.split("<main")[1] ?? page)
    .replace(/<[^>]*>/g, " ")
    .replaceAll("&quot;", '"')
    .replaceAll("&#39;", "'")
    .replace(/\s+/g, " ");

async function serve(keys, files = {}, backend = undefined) {
  const course = await serveCourse(
    makeCourse({ "course.yaml": courseYaml(keys), "hw1/assignment.yaml": suite, ...files }),
    backend,
  );
  const staff = pageClient(course.url, course.tokens.t1);
  const text = async (path) => (await staff(path)).text();
  const status = async () => (await course.as("t1").call("GET", "staff/assignments/hw1")).body;
  return {
    ...course,
    staff,
    text,
    status,
    words: async (path) => wordsOf(await text(path)),
    scores: async () => (await status()).students.map(({ status, score }) => score ?? status),
    graded: () => vi.waitFor(async () => expect((await status()).counts.pending).toBe(0), 30_000),
    async post(id, fields) {
      const response = await staff(work(id), { method: "POST", body: new URLSearchParams(fields) });
      return { status: response.status, page: await response.text() };
    },
  };
}

test("staff give and remove extensions and overrides, and see where each comes from", async () => {
  const course = await serve(
    "due: 2020-01-01, late: { maxDays: 0 }, scores: released, teams: teams.csv, overrides: o.yaml,\n    extensions: { s1: 2020-01-02 }",
    {
      "teams.csv": "id,team\ns1,Red\ns2,Red\n",
      "o.yaml": "overrides:\n  - { student: s2, add: 1, reason: typo found }",
    },
  );
  course.clock.now = Date.parse("2020-01-01T12:00-05:00");
  await course.as("s1").submit(wrong);
  course.clock.now = Date.parse("2020-01-04T12:00-05:00");
  await course.as("s2").submit(right);
  await course.graded();
  expect(await course.scores()).toEqual([0, 1, "not-submitted"]);

  const extension = { form: "extension", due: "Jan 5, 2020", reason: "ill" };
  const override = { form: "override", kind: "add", amount: "2.5", reason: "<b>fair", team: "all" };
  for (const [fields, status, cause] of [
    [{ ...extension, due: "5/1/2020" }, 400, '"5/1/2020" is not a date'],
    [{ ...extension, due: "2019-12-31" }, 409, "is earlier than the deadline"],
    [{ ...override, reason: " " }, 400, "The reason is missing"],
    [{ ...override, amount: "2,5" }, 400, '"2,5" is not a number'],
    [{ ...override, kind: "set", amount: "-1" }, 400, "cannot be set to -1"],
    [{ ...override, group: "gone" }, 400, 'no group "gone"'],
    [{ ...override, amount: "900", confirmed: "other" }, 409, "gives at most 90 points"],
  ]) {
    const answer = await course.post("s1", fields);
    expect([answer.status, wordsOf(answer.page)]).toEqual([status, expect.stringContaining(cause)]);
    expect(answer.page).toContain(`value="${fields.due ?? fields.amount}"`);
  }
  expect(await course.scores()).toEqual([0, 1, "not-submitted"]);

  // The late version comes to count, and is graded without anyone asking for its score.
  expect((await course.post("s1", extension)).status).toBe(303);
  await course.graded();
  const click = () => course.post("s1", { ...override, seen: "1" });
  expect((await Promise.all([click(), click()])).map(({ status }) => status)).toEqual([303, 303]);
  expect(await course.scores()).toEqual([92.5, 93.5, "not-submitted"]);
  expect(JSON.stringify(await course.as("s2").score())).toContain("<b>fair");

  const page = await course.words(assignment);
  expect(page).toContain('course.yaml, line 7: This extension of "s1" is replaced');
  expect(page).toContain("+1 on the total : typo found From the file o.yaml, line 2");
  expect(page).toContain("&lt;b&gt;fair On the pages, by Staff 1, 2020-01-04 12:00 EST");
  expect(page).toContain("Has the extension of Student 1");

  const set = { ...override, kind: "set", amount: "900", seen: "3" };
  const [, confirmed] = /name="confirmed" value="(\w+)"/.exec((await course.post("007", set)).page);
  await course.post("007", { ...set, confirmed });
  expect((await course.post("007", { form: "remove", exception: "2" })).status).toBe(404);
  await course.post("s1", { form: "remove-for-team", exception: "2" });
  await course.post("s1", { form: "remove", exception: "1" });
  expect(await course.scores()).toEqual([0, 1, 900]);
  expect(await course.words(work("s1"))).toMatch(/Removed: 2 .*ill.* Removed by Staff 1/);

  course.write("teams.csv", "id,team\ns1,Red\ns2,Blue\n");
  course.write("roster.csv", "id,role\ns1,student\ns2,student\nt1,staff\n");
  const { notices, unusedOverrides } = await course.status();
  expect(notices.join()).toContain('"s2" handed in 1 version for the team "Red", and is now in');
  expect(unusedOverrides.join()).toMatch(/"s2" submitted nothing.*"007" is no longer a student/);
  expect(await course.words(work("s2"))).toContain("for another team");
});

test("every page and sheet agrees on work that is unmarked, unreadable or absent", async () => {
  const course = await serve("overrides: o.yaml, gradebook: book.csv }\n  HW2: { path: hw2", {
    "hw1/assignment.yaml": suite + rubric,
    "hw2/assignment.yaml": suite,
    "book.csv": "id,HW1\ns1,\ns2,\n007,\n",
    "o.yaml": `overrides:
  - { student: s1, group: design, add: 1, reason: neat }
  - { student: s2, add: 5, reason: helped }
  - { student: "007", set: 100, reason: on paper }`,
  });
  await course.as("s1").submit(right);
  await course.as("s2").submit({ "a.zip": (await zipOf(Object.entries(right))).subarray(0, 60) });
  await course.graded();
  const overviewScores = async () => {
    const [, rows] = /id="rows">(.*?)<\/script>/.exec(await course.text(`${assignment}/overview`));
    return Object.fromEntries(JSON.parse(rows).map(({ id, values }) => [id, values[0]]));
  };
  const { counts, unusedOverrides } = await course.status();
  expect(counts).toMatchObject({ submitted: 2, perfect: 0, unmarked: 1, notGraded: 1 });
  expect(unusedOverrides).toEqual([
    expect.stringMatching(/^o.yaml, line 2: .*"design" is not marked yet/),
    expect.stringMatching(/^o.yaml, line 3: .*could not be graded/),
  ]);
  expect(await course.scores()).toEqual(["unmarked", "error", 100]);
  expect(await overviewScores()).toEqual({ s1: null, s2: null, "007": 100 });
  expect(await course.text(`${assignment}/gradebook.csv`)).toBe("id,HW1\ns1,\ns2,\n007,100\n");
  expect(await course.words(assignment)).toContain("Mark by hand : 0 of 2 submissions done");
  await course.staff(work("s1").replace("HW1", "HW2"), {
    method: "POST",
    body: "form=override&kind=set&amount=0.1&reason=oral",
  });
  expect((await course.text("/staff/grades.csv")).split("\n")).toEqual([
    "student,name,status,total,max_total,HW1 (100),HW2 (90)",
    "s1,Student 1,incomplete,,190,unmarked,0.1",
    "s2,Student 2,incomplete,,190,error,not-submitted",
    "007,'=1+1,complete,100,190,100,not-submitted",
    "",
  ]);
  expect(await course.words("/staff/grades")).toContain("s1 0.1 so far incomplete unmarked 0.1");

  const give = { form: "override", kind: "set", reason: "seen" };
  await course.post("s1", { ...give, group: "design", amount: "8" });
  await course.post("s2", { ...give, amount: "40" });
  expect(await course.scores()).toEqual([98, 40, 100]);
  expect(await overviewScores()).toEqual({ s1: 98, s2: 40, "007": 100 });
  expect(await course.text("/staff/grades.csv")).toContain("s1,Student 1,complete,98.1,190,98,0.1");

  course.write("o.yaml", "overrides: [{ student: s1 ");
  const pages = ["", "/overview", "/gradebook", "/report?student=s1"].map((at) => assignment + at);
  for (const path of [...pages, "/staff", "/staff/grades", "/staff/student?id=s1", work("s1")])
    expect(await course.words(path), path).toMatch(/need fixing.*o.yaml:1:/);
  course.write("o.yaml", "overrides: []");
  course.write("hw1/assignment.yaml", suite);
  expect((await course.status()).unusedOverrides.join()).toContain(
    'no longer has the group "design"',
  );
});

test("a regrade is followed to its end, and is pending meanwhile", async () => {
  const local = localBackend({ isolation: "best" });
  let gate = Promise.resolve();
  const open = async (given) => {
    const grader = await local.open(given);
    return { ...grader, judge: (...rest) => gate.then(() => grader.judge(...rest)) };
  };
  const course = await serve(
    "counts: best, gradebook: book.csv",
    { "book.csv": "id,HW1\ns1,\n" },
    { ...local, open },
  );
  for (const files of [right, wrong]) await course.as("s1").submit(files);
  await course.graded();
  expect(await course.words(work("s1"))).toMatch(
    /2\. [^.]* 0 points .* 1\. [^.]* counts Student 1 90 points/,
  );
  let release = () => {};
  gate = new Promise((resolve) => {
    release = resolve;
  });
  const { headers } = await course.staff(`${assignment}/regrade`, { method: "POST" });
  const following = await course.staff(headers.get("location"));
  expect(following.headers.has("refresh")).toBe(true);
  expect(await following.text()).toContain("0 of 1 done");
  const gradebook = await course.words(`${assignment}/gradebook`);
  expect(gradebook).toContain("Still being graded, so the cell stays as it came: s1.");
  expect(gradebook).not.toContain("Could not be graded");
  expect(await course.words(`${assignment}/overview`)).toContain("1 student still being graded");
  expect((await course.staff(`${assignment}/submissions.zip`)).status).toBe(409);
  release();
  await course.graded();
  const done = await course.staff(headers.get("location"));
  expect(done.headers.has("refresh")).toBe(false);
  expect(await done.text()).toContain("Everyone has been graded again");
  expect(await course.text(`${assignment}/gradebook.csv`)).toBe("id,HW1\ns1,90\n");
});

test("the class is searched, sorted and paged by its address, and versions are compared", async () => {
  const others = Array.from({ length: 60 }, (_, n) => `p${n},Pupil ${n},student\n`);
  const course = await serve("", {
    "roster.csv": `id,name,role\n${others.join("")}s1,José,student\ns2,Ann,student\nt1,T,staff\n`,
  });
  const same = { "same.txt": "x" };
  await course.as("s1").submit({
    ...{
      "main.sh": "# one\necho no\n",
      "old.txt": "gone",
      "a.bin": "\0".repeat(300),
      "z.txt": "x\n".repeat(5000),
    },
    ...same,
  });
  const files = { "main.sh": "# one\ncat # <i>\n", "new.txt": "here", "a.bin": "\0".repeat(400) };
  await course.as("s1").submit({ "a.zip": await zipOf(Object.entries({ ...files, ...same })) });
  await course.as("s2").submit(wrong);
  await course.graded();

  const listed = async (query) =>
    [...(await course.text(`${assignment}?${query}`)).matchAll(/student\?id=(\w+)/g)].map(
      ([, id]) => id,
    );
  expect(await listed("q=jose")).toEqual(["s1"]);
  expect(await listed("show=imperfect")).toEqual(["s2"]);
  expect((await listed("sort=score")).slice(0, 3)).toEqual(["s2", "s1", "p0"]);
  expect((await listed("sort=-score")).slice(0, 3)).toEqual(["s1", "s2", "p0"]);
  expect(await listed("q=pupil&sort=-name&page=9")).toEqual([..."9876543210"].map((n) => `p${n}`));
  expect(await listed("show=constructor&sort=toString&page=x")).toHaveLength(50);
  expect(await course.text(`${assignment}?q=pupil&sort=name`)).toContain(
    "?q=pupil&amp;sort=name&amp;page=2",
  );

  const changes = await course.words(work("s1", "/changes"));
  expect(changes).toContain(
    "a.bin changed Not shown: it is not text. Size: 300 bytes, then 400 bytes.",
  );
  expect(changes).toContain("main.sh changed 1 1 # one 2 - echo no 2 + cat # &lt;i&gt;");
  expect(changes).toMatch(
    /new.txt added 1 \+ here old.txt removed 1 - gone z.txt removed There are too many changes to show. 1 file did not change/,
  );
  expect(await course.words(`${work("s1", "/source")}&version=1`)).toContain("echo no");
  expect((await course.staff(`${work("s1", "/download")}&version=3`)).status).toBe(404);
});
