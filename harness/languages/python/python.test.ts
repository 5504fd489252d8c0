import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("python3");

test("Python runs from a folder with the program's name, beside a broken file", async () => {
  const { stdout } = await run({
    "app/my main.py": Buffer.from(
      fromWindows("import sys, mark\nprint(sys.argv[1] + mark.it)\n"),
      "utf16le",
    ),
    "app/mark.py": 'it = "ü"',
    "traceback.py": "not Python at all",
  });
  expect(stdout).toBe("éü\n");
});

test("a script can be started by the program's name", async () => {
  const source =
    'import os, sys\nos.execv("./app", ["app", "a b"]) if sys.argv[1] == "é" else print(sys.argv[1:])';
  expect((await run({ "-main.py": source })).stdout).toBe("['a b']\n");
});

test("a Python syntax error fails the build", async () => {
  expect(await buildError({ "main.py": "\ndef f(:" })).toMatch(/"main\.py", line 2.*SyntaxError/s);
});

test("a Python traceback gives the student's frames alone", async () => {
  const crash = await run({ "decoder.py": 'import json\ndef f(): json.loads("{")\nf()' });
  expect(crash.trace).toEqual([
    { file: "decoder.py", line: 2, function: "f" },
    { file: "decoder.py", line: 3 },
  ]);
  expect(crash.outOfMemory).toBe(false);
  expect((await run({ "main.py": "bytes(2 ** 60)" })).outOfMemory).toBe(true);
});
