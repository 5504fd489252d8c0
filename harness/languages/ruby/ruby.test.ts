import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("ruby");

test("Ruby runs", async () => {
  const main = fromWindows(
    '#!/usr/bin/env ruby\nrequire_relative "mark"\nputs ARGV[0].upcase + MARK\n',
  );
  const result = await run({ "-my main.rb": main, "mark.rb": 'MARK = "ü"' });
  expect(result).toMatchObject({ stdout: "Éü\n", stderr: "" });
});

test("a Ruby syntax error fails the build", async () => {
  expect(await buildError({ "main.rb": "\nputs 1)" })).toMatch(/main\.rb:2: syntax error/);
});

test("a Ruby backtrace gives the student's frames", async () => {
  const { trace } = await run({ "main.rb": "def f\n  1 / 0\nend\nf" });
  expect(trace).toMatchObject([
    { file: "main.rb", line: 2 },
    { file: "main.rb", line: 4 },
  ]);
  expect((await run({ "main.rb": '"x" * 2 ** 60' })).outOfMemory).toBe(true);
});
