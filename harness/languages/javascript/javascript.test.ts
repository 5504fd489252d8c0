import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("node");

test.each([
  ["CommonJS", { "-a b.js": 'console.log(require("node:process").argv[2])' }],
  ["ESM", { "a.js": 'import { argv } from "node:process";\nconsole.log(await argv[2])' }],
  [
    "ESM with a bare package.json",
    { "a.js": "export {};\nconsole.log(process.argv[2])", "package.json": "{}" },
  ],
  [
    "TypeScript that mixes import and require",
    {
      "-a b.ts": fromWindows(`#!/usr/bin/env node
        import last from "./lib/last";
        // import "./draft";
        if (require.main === module) console.log(last<string>(process.argv));`),
      "lib/last.ts": "enum At { End = -1 }\nexport default <T>(all: T[]) => all.at(At.End);",
      "draft.ts": "not TypeScript at all",
      "package.json": '{ "type": "module" }',
    },
  ],
  [
    "TypeScript with top-level await",
    {
      "src/a.ts": 'import last, { Word } from "../last.js";\nconsole.log((await last()) as Word);',
      "last.ts": "export type Word = string;\nexport default async () => process.argv[2];",
    },
  ],
])("%s runs", async (_, files) => {
  expect(await run(files)).toMatchObject({ stdout: "é\n", stderr: "" });
});

test.each([
  ["a.js", "let a;\nlet = = 1;"],
  ["a.js", 'import "fs";\nlet = = 1;'],
  ["a.ts", "let a: number;\nlet b: = 1;"],
  ["a.ts", "let a: number;\nlet a: string;"],
])("a syntax error in %s fails the build: %j", async (name, source) => {
  const message = await buildError({ [name]: source });
  expect(message).toMatch(new RegExp(`^${name}:2\\b.*SyntaxError[^\n]*\n$`, "s"));
});

test.each([
  ["a b.js", "", "f();"],
  ["a b.mjs", "", "f();"],
  ["a b.ts", "type A = 1;", "f();"],
  ["a b.ts", "type A = 1;", "await f();"],
])("a stack keeps the name and lines of %s: %s %s", async (name, first, last) => {
  const { trace } = await run({ [name]: `${first}\nfunction f() { null.x; }\n${last}` });
  expect(trace).toEqual([
    { file: name, line: 2, function: "f" },
    { file: name, line: 3 },
  ]);
});

test("Node's heap limit is recognised", async () => {
  const files = { "a.js": "for (const all = []; ; ) all.push({});" };
  expect((await run(files, { flags: ["--max-old-space-size=16"] })).outOfMemory).toBe(true);
});
