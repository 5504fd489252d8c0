import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { treeOf } from "../../model/files.ts";
import { folderWith } from "../../testing/folders.ts";
import { inputOf, moduleAt, outputOf, referenceWith } from "../../testing/references.ts";

test("answers with text, raw bytes and files, each to its own input", async () => {
  const path = referenceWith(`export default defineReference({
    async run({ args, stdin, files, bytes }) {
      if (args[0] === "raw") return { stdout: bytes.stdin.reverse(), stderr: "", exit: 3 };
      if (args[0] === "files") return { files: { "out/a": files["in"] + args[1] } };
      return { stdout: stdin.toUpperCase() };
    },
  });`);
  const reference = moduleAt(path);
  expect(await reference.answer(inputOf([0, 0xff], { args: ["raw"] }))).toEqual({
    stdout: Buffer.from([0xff, 0]),
    stderr: Buffer.alloc(0),
    exit: 3,
  });
  const withFiles = inputOf("", { args: ["files", "\u2028\n"], files: { in: "ü" } });
  expect(await reference.answer(withFiles)).toEqual({
    stdout: Buffer.alloc(0),
    exit: 0,
    files: treeOf({ "out/a": "ü\u2028\n" }),
  });
  const texts = Array.from({ length: 1000 }, (_, n) => `é${n}`.repeat(n === 500 ? 400_000 : 1));
  const outputs = await Promise.all(texts.map((text) => outputOf(reference, text)));
  expect(outputs).toEqual(texts.map((text) => text.toUpperCase()));
});

test("loads every kind of import, and the TypeScript that needs Babel", async () => {
  const path = referenceWith(
    `import a from "./a.js"; import { b } from "./b.mjs"; import c from "./c.cjs";
    import d from "./d.json" with { type: "json" }; import { e, late } from "./e";
    enum Kind { One = 1 }
    const { f } = await late();
    export default defineReference({ run: () => ({ stdout: [a, b, c, d.d, e, f, Kind.One].join() }) });`,
    {
      "a.ts": '\uFEFFexport default "a" as string;\r\n',
      "b.mjs": 'export { b } from "./deep/b.js";',
      "deep/b.js": 'export const b = "b";',
      "c.cjs": 'module.exports = require("./deep/c.cjs");',
      "deep/c.cjs": 'module.exports = "c";',
      "d.json": '{ "d": "d" }',
      "e.ts": `import fs from "node:fs";
        namespace Data { export const e = fs.readFileSync(new URL("e.txt", import.meta.url), "utf8"); }
        export const e = Data.e; export const late = () => import("./f.mjs");`,
      "e.txt": "e",
      "f.mjs": 'export * from "./deep/f.mjs";',
      "deep/f.mjs": 'export const f = "f";',
    },
  );
  const reference = moduleAt(path);
  expect(await outputOf(reference)).toBe("a,b,c,d,e,f,1");
  const names = "ref.ts a.ts b.mjs deep/b.js c.cjs deep/c.cjs d.json e.ts e.txt f.mjs deep/f.mjs";
  const files = names.split(" ").map((name) => join(dirname(path), name));
  expect((await reference.describe()).files.sort()).toEqual(files.sort());
});

test("a wrong answer is the grader's error, and costs no other answer", async () => {
  const path = referenceWith(
    `import { fail } from "./fail.ts";
    export default defineReference({ run({ stdin }) {
      if (stdin === "helper") fail();
      if (stdin === "exit") try { process.exit(0); } catch {}
      if (stdin === "raises") throw raises();
      if (stdin === "text") throw "oops";
      return stdin === "exit" ? {} : eval("(" + stdin + ")");
    } });`,
    { "fail.ts": "type A = 1;\n\nexport const fail = () => JSON.parse('{');" },
  );
  const reference = moduleAt(path);
  const expected = {
    helper: "fail.ts:3: the reference threw SyntaxError",
    exit: "ref.ts:5: the reference called process.exit()",
    raises: "ref.ts:6: the reference threw Error: raises() is an answer only",
    text: `ref.ts: the reference threw 'oops'\nInput: stdin "text"`,
    undefined: "gave nothing for an answer",
    "'3'": "gave '3' for an answer",
    "{ stdOut: '' }": 'the unknown key "stdOut"',
    "{ stdout: 3 }": "gave 3 for stdout",
    "{ stdout: null }": "gave null for stdout",
    "{ exit: 256 }": "gave 256 for exit",
    "{ files: { '../a': '' } }": "gave '../a' for a file's path",
  };
  for (const [stdin, message] of Object.entries(expected)) {
    const output = await outputOf(reference, stdin);
    expect(output).toMatch(/^GraderError: /);
    expect(output).toContain(message);
  }
  expect(await outputOf(reference, "{ stdout: 'fine' }")).toBe("fine");
});

test.each([
  ["\nconst a: = 1;", "ref.ts:3: the reference has a syntax error: Unexpected token"],
  ['import "./gone.ts";', "ref.ts:2: the reference has a broken import: Cannot find module"],
  ["export const run = () => ({});", "ref.ts: the reference defines nothing"],
  ["export default { generator: {} };", 'the unknown key "generator"'],
  ["export default { generators: { a: () => 1 } };", "must be a fast-check arbitrary"],
])("a module that does not load is named: %s", async (body, message) => {
  const reference = moduleAt(referenceWith(body));
  await expect(reference.describe()).rejects.toThrow(message);
  expect(await outputOf(reference)).toContain(message);
});

test("a module that is not there is the grader's error", async () => {
  const reference = moduleAt(join(folderWith(), "gone.ts"));
  expect(await outputOf(reference)).toMatch(
    /^GraderError: .*gone.ts: the reference cannot be read/,
  );
});

test("a checker gets strings, and passes only by saying so", async () => {
  const path = referenceWith(`export default defineReference({ checkers: {
    show: (attempt) => ({ pass: false, message: JSON.stringify(attempt) }),
    told: async ({ actual }) => eval("(" + actual.stdout + ")"),
    throws: () => { throw new RangeError("no"); },
  } });`);
  const reference = moduleAt(path);
  const check = (name, stdout) =>
    reference.check(name, {
      input: inputOf("in"),
      actual: { stdout: Buffer.from(stdout), exit: 1 },
    });
  expect(await reference.describe()).toMatchObject({
    hasRun: false,
    checkers: ["show", "told", "throws"],
  });
  expect(JSON.parse((await check("show", "ü")).message)).toEqual({
    input: { args: [], stdin: "in", files: {} },
    actual: { stdout: "ü", stderr: "", exit: 1, files: {} },
  });
  expect(await check("told", "{ pass: true }")).toEqual({ pass: true });
  for (const verdict of ["true", "undefined", "{ pass: 1 }", "{ pass: true, why: '' }", "{}"]) {
    await expect(check("told", verdict)).rejects.toThrow('the checker "told" gave');
  }
  await expect(check("throws", "")).rejects.toThrow(
    'ref.ts:5: the checker "throws" threw RangeError',
  );
  await expect(check("toString", "")).rejects.toThrow("does not exist");
  expect(await outputOf(reference)).toContain('has no "run"');
});
