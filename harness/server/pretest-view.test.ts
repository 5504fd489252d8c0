import { describe, expect, test } from "vitest";
import { localBackend } from "../backends/local/local-backend.ts";
import { courseYaml, makeCourse, pageClient, serveCourse } from "../testing/course.ts";

const first = `
  - name: first
    cases: [{ name: echoes, stdin: hello, expect: { stdout: hello } }]`;
const second = (keys = "tip: OLD TIP", name = "SECRET group") => `
  - name: ${name}
    ${keys}
    cases: [{ stdin: SECRET one, expect: { stdout: a } }, { stdin: two, expect: { stdout: b } }]`;
const suite = (...groups) => `run: sh main.sh\ngroups:${groups.join("")}\n`;

async function serve(yaml, keys = "pretest: open, pretestLimit: 1", backend = undefined) {
  const course = makeCourse({ "course.yaml": courseYaml(keys), "hw1/assignment.yaml": yaml });
  const server = await serveCourse(course, backend);
  const s1 = server.as("s1");
  await s1.submit({ "main.sh": "echo wrong" });
  const reread = async (id) => {
    const { body } = await s1.call("GET", `pretests/${id}`);
    if (!body.report) return reread(id);
    const page = await (await pageClient(server.url, server.tokens.s1)(`/pretests/${id}`)).text();
    return { ...body, all: JSON.stringify(body) + page };
  };
  return { ...server, s1, reread };
}

describe("a stored pre-test", () => {
  test("shows at once no more than the assignment allows now", async () => {
    const { s1, write, reread } = await serve(suite(first, second()));
    const { id, report } = (await s1.pretest()).body;
    expect(JSON.stringify(report)).toMatch(/OLD TIP.*SECRET one/);
    const renumbered = `
  - { name: SECRET group, tip: OLD TIP, cases: [{ stdin: two, expect: { stdout: b } }, { stdin: three, expect: { stdout: c } }] }`;
    const edits = [
      [second("feedback: none"), /SECRET|OLD TIP/],
      [second("feedback: none", "renamed"), /SECRET|renamed/],
      ["", /SECRET/],
      [second("feedback: limited"), /SECRET one/],
      [second("tip: Another."), /OLD TIP/],
      [renumbered, /SECRET one/],
    ];
    for (const [group, hidden] of edits) {
      write("hw1/assignment.yaml", suite(first, group));
      const now = await reread(id);
      expect(now.all).not.toMatch(hidden);
      expect(now).toMatchObject({ runsLeft: 0, all: expect.stringContaining("echoes") });
    }
    write("hw1/assignment.yaml", suite(first, second()));
    expect((await reread(id)).report).toEqual(report);
  });

  test("gains no case once the pre-tester is closed", async () => {
    const { s1, write, reread } = await serve(
      suite(first, second("tip: OLD TIP", "shown"), second("feedback: none", "FINAL")),
    );
    const { id } = (await s1.pretest()).body;
    write("course.yaml", courseYaml("pretest: closed"));
    write(
      "hw1/assignment.yaml",
      suite(first, second("feedback: none", "shown"), second("", "FINAL")),
    );
    const { all, report } = await reread(id);
    expect(all).not.toMatch(/SECRET|FINAL/);
    expect(report.groups.map(({ name }) => name)).toEqual(["first"]);
  });
});

test("a group that is hidden while a pre-test or a score is awaited is in neither", async () => {
  const local = localBackend({ isolation: "best" });
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const open = async (assignment) => {
    const grader = await local.open(assignment);
    return { ...grader, judge: (...given) => grader.judge(...given).finally(() => held) };
  };
  const keys = "pretest: open, scores: released";
  const { s1, write, reread } = await serve(suite(first, second()), keys, { ...local, open });
  const score = s1.score();
  const { id } = (await s1.call("POST", "assignments/hw1/pretests")).body;
  const pretest = reread(id);
  await s1.call("GET", "me");
  write("hw1/assignment.yaml", suite(first, second("feedback: none")));
  release();
  expect(JSON.stringify([await pretest, await score])).not.toContain("SECRET");
});

test("a run that is given back shows no result", async () => {
  const course = makeCourse({
    "course.yaml": courseYaml("pretest: open, pretestLimit: 1"),
    "hw1/ref.ts": `export default { checkers: { parse: ({ actual }) => ({ pass: JSON.parse(actual.stdout) }) } };`,
    "hw1/assignment.yaml": `reference: ref.ts\n${suite(first, "\n  - { name: checked, cases: [{ compare: { checker: parse } }] }")}`,
  });
  const server = await serveCourse(course);
  await server.as("s1").submit({ "main.sh": "echo wrong" });
  const { body } = await server.as("s1").pretest();
  expect(body).toMatchObject({
    runsLeft: 1,
    report: { status: "error", score: null, groups: [], cases: [] },
  });
  const page = await pageClient(server.url, server.tokens.s1)(`/pretests/${body.id}`);
  const text = await page.text();
  expect(text).toContain("did not use up a run");
  expect(text).not.toContain("echoes");
});
