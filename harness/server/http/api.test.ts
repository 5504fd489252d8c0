import { describe, expect, test, vi } from "vitest";
import {
  apiClient,
  courseYaml,
  echoSuite,
  makeCourse,
  serveCommand,
  serveCourse,
} from "../../testing/course.ts";
import { testWith } from "../../testing/tools.ts";

const right = { "main.sh": "cat", "notes.txt": "" };
const wrong = { "main.sh": "tee /dev/stderr; echo more", "notes.txt": "" };
const hours = 60 * 60 * 1000;

const serve = (keys, top, files) =>
  serveCourse(makeCourse({ "course.yaml": courseYaml(keys, top), ...files }));
const refusalOf = ({ status, body }) => `${status} ${body.error?.message}`;

describe("submitting", () => {
  test("stores what it is given, and warns of what is missing", async () => {
    const s1 = (await serve()).as("s1");
    const { status, body } = await s1.submit({ "Main.sh": "cat" });
    expect(status).toBe(201);
    expect(body.warnings).toEqual([
      expect.stringMatching(/main.sh is missing.*Main.sh/),
      expect.stringContaining("notes.txt"),
    ]);
    const stored = await s1.call(
      "GET",
      `assignments/hW1/submissions/${encodeURIComponent(body.timestamp)}`,
    );
    expect(stored.body.files).toEqual([
      { path: "Main.sh", executable: false, content: btoa("cat") },
    ]);
  });

  test.each(["../x", "/etc/x", "a/../../x", "..\\x", "a\0b", ""])(
    "refuses the file name %j",
    async (path) => {
      const s1 = (await serve()).as("s1");
      expect((await s1.submit({ [path]: "x" })).status).toBe(400);
      expect((await s1.call("GET", "assignments/hw1/submissions")).body).toEqual([]);
    },
  );

  test("names each limit when it refuses", async () => {
    const server = await serve(
      undefined,
      "limits: { upload: 1KB, files: 2, storage: 2KB, requestsPerMinute: 8 }",
    );
    server.clock.now = Date.now();
    const s1 = server.as("s1");
    const sized = (size) => s1.submit({ a: "x".repeat(size) });
    expect(refusalOf(await sized(1025))).toBe("413 A submission may have at most 1KB.");
    expect(refusalOf(await sized(30_000))).toBe("413 A submission may have at most 1KB.");
    expect(refusalOf(await s1.submit({ a: "", b: "", c: "" }))).toMatch(/^413 .*at most 2 files/);
    expect([(await sized(1024)).status, (await sized(1024)).status]).toEqual([201, 201]);
    expect(refusalOf(await sized(1))).toMatch(/^413 All your submissions .*2KB/);
    expect(
      (
        await s1.call("POST", "assignments/hw1/submissions", {
          files: [{ path: "a", content: "no base64!" }],
        })
      ).status,
    ).toBe(400);
    await s1.call("GET", "me");
    expect(refusalOf(await s1.call("GET", "me"))).toBe("429 The limit is 8 requests a minute.");
    expect((await server.as("s2").call("GET", "me")).status).toBe(200);
    server.clock.now += 60_000;
    expect((await s1.call("GET", "me")).status).toBe(200);
  });
});

describe("a student gets", () => {
  test("nothing without a token that is still good", async () => {
    const server = await serve();
    expect((await apiClient(server.url, "cg_guess").call("GET", "scores")).status).toBe(401);
    server.write("roster.csv", "id,name,role\ns2,Student 2,student\n");
    expect((await server.as("s1").call("GET", "me")).status).toBe(401);
  });

  test("nothing of another's", async () => {
    const server = await serve();
    const { timestamp } = (await server.as("s1").submit(right)).body;
    const { id } = (await server.as("s1").pretest()).body;
    await server.as("s2").submit(wrong);
    for (const path of [
      `pretests/${id}`,
      `assignments/hw1/submissions/${encodeURIComponent(timestamp)}`,
    ]) {
      expect([
        (await server.as("s1").call("GET", path)).status,
        (await server.as("s2").call("GET", path)).status,
      ]).toEqual([200, 404]);
    }
  });

  test("nothing of a hidden case, and no score until it is released", async () => {
    const server = await serve();
    const s1 = server.as("s1");
    await s1.submit({ "main.sh": "tee /dev/stderr | grep -v M | tr -d '\\n'" });
    const pretest = (await s1.pretest()).body;
    expect(pretest.report).toMatchObject({ view: "student", score: 50, maxScore: 80 });
    expect(await s1.score()).toMatchObject({ status: "held", score: null, report: null });
    server.write("course.yaml", courseYaml("scores: released"));
    const score = await s1.score();
    expect(score).toMatchObject({ status: "graded", score: 50, maxScore: 100 });
    expect(JSON.stringify([pretest, score])).toContain("Copy all of the input.");
    expect(JSON.stringify([pretest, score])).not.toContain("MARKER");
  });
});

describe("a pre-test", () => {
  test("says when it is closed, and when there is nothing to test", async () => {
    const server = await serve("pretest: closed");
    expect(refusalOf(await server.as("s1").pretest())).toMatch(/^403 .*not open yet/);
    expect(refusalOf(await server.as("t1").pretest())).toMatch(
      /^404 You have no submission for HW1/,
    );
  });

  test("has a rolling limit that simultaneous requests cannot beat", async () => {
    const server = await serve("pretest: open, pretestLimit: 3");
    const s1 = server.as("s1");
    server.clock.now = Date.parse("2027-01-10T10:00:00-05:00");
    await s1.submit(right);
    await s1.pretest();
    server.clock.now += 5 * hours;
    const rush = await Promise.all(Array.from({ length: 12 }, () => s1.pretest()));
    expect(rush.filter(({ status }) => status === 200)).toHaveLength(2);
    expect(refusalOf(await s1.pretest())).toMatch(
      /^429 .*3 pre-tests in 24 hours .*until 2027-01-11 10:00 EST/,
    );
    server.clock.now += 19 * hours;
    expect([(await s1.pretest()).body.runsLeft, (await s1.pretest()).status]).toEqual([0, 429]);
  });

  test("is given back after a grader error, which is no score either", async () => {
    const server = await serve("pretest: open, pretestLimit: 1, scores: released", "", {
      "hw1/assignment.yaml": echoSuite.replace("run: sh", "run: no-such-shell"),
    });
    const s1 = server.as("s1");
    await s1.submit(right);
    expect((await s1.pretest()).body).toMatchObject({
      runsLeft: 1,
      report: { status: "error", score: null },
    });
    expect(await s1.score()).toMatchObject({ status: "error", score: null });
    server.write("hw1/assignment.yaml", echoSuite);
    expect((await s1.pretest()).body).toMatchObject({ runsLeft: 0, report: { status: "passed" } });
  });
});

describe("scores", () => {
  test("come from the second submission when the first finishes later", async () => {
    const server = await serve("scores: released, pretest: open");
    const s1 = server.as("s1");
    await s1.submit({ ...wrong, "main.sh": "sleep 0.5; cat; echo more" });
    const { id } = (await s1.call("POST", "assignments/hw1/pretests")).body;
    await s1.submit(right);
    expect((await s1.score()).score).toBe(100);
    await vi.waitUntil(async () => (await s1.call("GET", `pretests/${id}`)).body.report, {
      timeout: 60_000,
    });
    expect((await s1.score()).score).toBe(100);
  });

  test("follow the deadline, the late policy, extensions and overrides", async () => {
    const keys =
      "scores: released, due: 2026-10-31 20:00, overrides: o.yaml, extensions: { 007: 2026-11-02 }";
    const overrides = "overrides: [{ student: s2, add: 2.5, reason: Helped out }]";
    const server = await serve(keys, "late: { percentPerDay: 10, maxDays: 2 }", {
      "o.yaml": overrides,
    });
    // The clocks went back in between, so this is 24½ hours after the deadline.
    server.clock.now = Date.parse("2026-11-01T19:30:00-05:00");
    const receipts = await Promise.all(
      ["s1", "s2", "007"].map((id) => server.as(id).submit(right)),
    );
    expect(receipts.map(({ body }) => body.daysLate)).toEqual([1, 1, 0]);
    expect(receipts[0].body.warnings).toEqual([
      "This is 1 day late, which costs 10% of its score.",
    ]);
    server.clock.now += 48 * hours;
    expect((await server.as("s1").submit(wrong)).body).toMatchObject({
      daysLate: 3,
      counts: false,
    });
    const scores = await Promise.all(["s1", "s2", "007"].map((id) => server.as(id).score()));
    expect(scores.map(({ score }) => score)).toEqual([90, 92.5, 100]);
  });
});

test("a change takes effect without a restart, and a broken one leaves the last good in force", async () => {
  const reference = (text) =>
    `import { defineReference } from "casegrade";\nexport default defineReference({ run: () => ({ stdout: ${text} }) });`;
  const suite = "reference: ref.ts\nrun: sh main.sh\ncases:\n  - { stdin: a }\n";
  const server = await serve("scores: released", "", {
    "hw1/assignment.yaml": suite,
    "hw1/ref.ts": reference('"a"'),
  });
  const scoreAfter = async (path, content, id = "s1") => {
    server.write(path, content);
    const { score, maxScore } = await server.as(id).score();
    return `${score}/${maxScore}`;
  };
  await server.as("s1").submit(right);
  expect(await scoreAfter("hw1/assignment.yaml", `${suite}  - { stdin: b }\n`)).toBe("1/2");
  expect(await scoreAfter("hw1/ref.ts", reference('"c"'))).toBe("0/2");
  expect(await scoreAfter("hw1/ref.ts", reference("(("))).toBe("0/2");
  await server.as("s2").submit({ "main.sh": "printf c" });
  expect(await scoreAfter("course.yaml", "assignments: [", "s2")).toBe("2/2");
  expect(server.logged.join("\n")).toMatch(/ref.ts:2[\s\S]*course.yaml:1:\d+: not valid YAML/);
});

testWith("bwrap")(
  "a second server on a course is refused, until the first has gone, even by kill -9",
  async () => {
    const course = makeCourse();
    const first = await serveCommand(course);
    await expect(serveCourse(course)).rejects.toThrow("another server is running on this course");
    await first.as("s1").submit(right);
    expect((await first.as("s1").pretest()).body.report.status).toBe("passed");
    await first.stop("SIGKILL");
    expect((await (await serveCourse(course)).as("s1").submit(right)).status).toBe(201);
  },
);
