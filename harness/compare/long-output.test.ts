import { expect, test } from "vitest";
import { exactly } from "../model/assignment.ts";
import { fileEntry } from "../model/files.ts";
import { defaultLimits } from "../model/limits.ts";
import { courseYaml, makeCourse, serveCommand } from "../testing/course.ts";
import { compareOutput } from "./compare-output.ts";
import { judgeOutput } from "./judge-output.ts";
import { withinCpuTime } from "./patterns/time-limit.ts";

const line = "x".repeat(320_000);

function comparing(output, expected, comparison = {}) {
  const execution = {
    ending: { kind: "exited", code: 0 },
    stdout: Buffer.alloc(0),
    stderr: Buffer.alloc(0),
    files: new Map([["out.txt", fileEntry(output)]]),
    reached: [],
  };
  const expectation = { exit: 0, files: { "out.txt": expected } };
  return [execution, expectation, { ...exactly, ...comparison }, defaultLimits];
}

test.each([
  [String.raw`.*total: \d+`, line, "total: 5"],
  [String.raw`(?=.*TOTAL)(?!.*error)\p{L}+: \d{1,30}\b`, line, "total: 5"],
  [String.raw`(\w+) \1`, line, "go go"],
  ["(?:x|y)*z$", line.repeat(20), "z"],
  [String.raw`(a+)+\n?c`, `${"a".repeat(60)}b`, "ac"],
])(
  "/%s/ is decided on output where V8 would backtrack for hours",
  async (pattern, noise, answer) => {
    const judge = (output) =>
      compareOutput(...comparing(output, { kind: "regex", pattern }, { ignoreCase: true }));
    expect((await judge(noise)).message).toContain("does not match");
    expect(await judge(`${noise}\n${answer}\n`)).toBeUndefined();
  },
);

test("a search that cannot end fails the case, and says so", async () => {
  const expected = { kind: "regex", pattern: String.raw`^(a+)+\1$` };
  expect(await compareOutput(...comparing(`${"a".repeat(60)}b`, expected))).toMatchObject({
    kind: "output",
    message: expect.stringContaining("too repetitive"),
  });
});

test("time in which the thread does not run is not counted", () => {
  const wait = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  expect(withinCpuTime(50, wait)).toBe("timed-out");
});

test("a long output is compared while this thread goes on, with the same finding", async () => {
  const expected = { kind: "equals", bytes: Buffer.from("1\n2\n") };
  const given = comparing("2\n".repeat(200_000), expected, { mode: "unordered" });
  const turn = new Promise((resolve) => setImmediate(resolve, "this thread"));
  const finding = compareOutput(...given);
  expect(await Promise.race([finding, turn])).toBe("this thread");
  expect(await finding).toEqual(judgeOutput(...given));
});

test("on the server, a long line fails one student and passes another", async () => {
  const server = await serveCommand(
    makeCourse({
      "course.yaml": courseYaml("scores: released"),
      "hw1/assignment.yaml": String.raw`{ run: sh main.sh, cases: [{ expect: { stdout: { regex: '.*total: \d+' } } }] }`,
    }),
  );
  await server.as("s1").submit({ "main.sh": `echo ${line}` });
  await server.as("s2").submit({ "main.sh": `echo ${line}; echo total: 5` });
  expect(await server.as("s1").score()).toMatchObject({ status: "graded", score: 0 });
  expect(await server.as("s2").score()).toMatchObject({ status: "graded", score: 1 });
});
