import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { studentView } from "../model/student-view.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { byName, grade, outcomes } from "../testing/grade.ts";
import { startRedis } from "../testing/redis.ts";
import { testWith } from "../testing/tools.ts";

const group = (name, run, keys = "") =>
  `  - { name: ${name}, ${keys} cases: [{ name: ${name}, run: "${run}", expect: { exit: 0 } }] }\n`;
const groups = (...all) => `groups:\n${all.join("")}`;
const suite = (...all) => folderWith({ "assignment.yaml": groups(...all) });
const work = { a: "" };

test("groups behind a failed gate are not run, and name the start of the chain", async () => {
  // Programs may run as another user, who must be able to leave a mark here.
  const marks = mkdtempSync(join(tmpdir(), "casegrade-marks-"));
  chmodSync(marks, 0o777);
  onTestFinished(() => rmSync(marks, { recursive: true }));
  const hw = suite(
    group("last", `touch ${marks}/ran`, "requires: [middle],"),
    group("middle", `touch ${marks}/ran`, "requires: basics,"),
    group("basics", "false"),
    group("free", "true"),
    group("after", "true", "requires: free,"),
  );
  const { exitCode, report } = await gradeToJson(hw, folderWith(work), ["--no-sandbox"]);
  expect([exitCode, report.score, report.maxScore]).toEqual([1, 2, 5]);
  expect(byName(report).last).toMatchObject({
    status: "skipped",
    kind: "requires",
    message: '"last" was not run, because "basics" must pass first.',
  });
  expect(() => readFileSync(join(marks, "ran"))).toThrow(/ENOENT/);
  const only = await gradeToJson(hw, folderWith(work), ["--no-sandbox", "--only", "last"]);
  expect([only.exitCode, readFileSync(join(marks, "ran"), "utf8")]).toEqual([0, ""]);
  expect(only.report.notices[0]).toContain("requires a group that was not selected");
});

test.each([
  ["b", "a", /yaml:3:\d+: `requires` makes a cycle: "b" requires "a", which requires "b"/],
  ["a", "a", /yaml:2:\d+: `requires` makes a cycle: "a" requires "a"/],
  ["b", "c", /yaml:3:\d+: there is no group named "c"/],
])("a requires %s and b requires %s is refused, with its place", async (ofA, ofB, message) => {
  const hw = suite(
    group("a", "true", `requires: ${ofA},`),
    group("b", "true", `requires: ${ofB},`),
  );
  const { exitCode, stderr } = await gradeToJson(hw, folderWith(work));
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a gate that the machine fails gives no score behind it", async () => {
  const yaml = groups(
    group("gate", "true; no-such-tool-here", "feedback: none,"),
    group("behind", "true", "requires: gate,"),
  );
  const report = await grade(yaml, work);
  expect(outcomes(report)).toEqual({ gate: "error", behind: "error" });
  expect([report.groups[1].score, studentView(report).score]).toEqual([null, null]);
});

test("a hidden gate decides in the student's view too, and is never named", async () => {
  for (const [run, score] of [
    ["true", 2],
    ["false", 0],
  ]) {
    const yaml = groups(
      group("secret", run, "feedback: none,"),
      group("shown", "true", "requires: secret,"),
      group("counted", "true", "requires: secret, feedback: limited,"),
    );
    const heard = [];
    const onVerdict = ({ name }) => heard.push(name);
    const view = await grade(yaml, work, { view: "student", onVerdict });
    expect([view.score, studentView(await grade(yaml, work)).score]).toEqual([score, score]);
    expect(JSON.stringify([view, heard])).not.toContain("secret");
    expect(view.notices).toHaveLength(score === 0 ? 1 : 0);
  }
});

test("only a gate runs before cases that show more than it does", async () => {
  const yaml = groups(
    group("hidden", "true", "feedback: none,"),
    group("limited", "true", "feedback: limited,"),
    group("behind", "true", "requires: gate,"),
    group("gate", "true", "feedback: none,"),
    group("open", "true"),
  );
  const order = [];
  await grade(yaml, work, { onVerdict: ({ name }) => order.push(name) });
  expect(order).toEqual(["open", "gate", "behind", "limited", "hidden"]);
});

test("regrading follows a change to the gate or to `requires`", async () => {
  const cwd = folderWith({ "hw/assignment.yaml": "", "class/s1/a": "" });
  const scoreWith = async (run, keys) => {
    const yaml = groups(group("gate", run), group("behind", "echo", `points: 4, ${keys}`));
    writeFileSync(join(cwd, "hw/assignment.yaml"), yaml);
    await casegrade(["grade", "hw", "class", "--out", "out"], { cwd });
    return JSON.parse(readFileSync(join(cwd, "out/students/s1.json"))).score;
  };
  expect(await scoreWith("false", "requires: gate,")).toBe(0);
  expect(await scoreWith("false", "")).toBe(4);
  expect(await scoreWith("false", "requires: gate,")).toBe(0);
  expect(await scoreWith("true", "requires: gate,")).toBe(5);
});

test("verify takes a gated group in `fails` or not, and warns of hidden and bonus gates", async () => {
  const yaml = `${groups(
    group("gate", "sh a.sh", "feedback: none, bonus: true,").replace("exit: 0", 'stdout: "1\\n"'),
    group("behind", "true", "requires: gate,"),
  )}solutions: [{ path: right }, { path: wrong, fails: [gate] }, { path: wrong2, fails: [gate, behind] }]`;
  const files = { "right/a.sh": "echo 1", "wrong/a.sh": "echo 2", "wrong2/a.sh": "echo 3" };
  const hw = folderWith({ "assignment.yaml": yaml, ...files });
  const { exitCode, all } = await casegrade(["verify", hw], { all: true });
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/not run: a group that it requires fails/);
  expect(all).toMatch(/students see whether "behind" runs/);
  expect(all).toMatch(/requires the bonus "gate"/);
});

test("an export keeps the gates that students get, also through one that is withheld", async () => {
  const hw = suite(
    group("first", "true"),
    group("secret", "true", "requires: first, feedback: none,"),
    group("last", "true", "requires: secret,"),
  );
  const out = join(folderWith(), "out");
  const { all } = await casegrade(["export", "student", hw, "--out", out], { all: true });
  expect(all).toContain('cases of "secret" that "last" requires');
  expect((await loadAssignment(out)).groups.map(({ requires }) => requires)).toEqual([
    [],
    ["first"],
  ]);
});

testWith(
  "redis-server",
  "bwrap",
  "gcc",
)("a worker gives credit and closes gates", async (context) => {
  const redis = await startRedis(context);
  await redis.worker();
  const cwd = folderWith({
    "hw/half.ts": "export default { checkers: { half: () => ({ pass: false, credit: 0.5 }) } };",
    "hw/assignment.yaml": `reference: half.ts\n${groups(
      group("behind", "true", "requires: gate,"),
      group("gate", "true", "compare: { checker: half },"),
      group("free", "true"),
    )}`,
    "class/s1/a": "",
  });
  await casegrade(["grade", "hw", "class", "--out", "out", "--queue", redis.url], { cwd });
  const report = JSON.parse(readFileSync(join(cwd, "out/students/s1.json")));
  expect(outcomes(report)).toEqual({ behind: "requires", gate: "output", free: "passed" });
  expect(report.score).toBe(1.5);
});
