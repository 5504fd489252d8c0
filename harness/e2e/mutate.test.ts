import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";

const header = 'import { defineReference, fc } from "casegrade";\n';

const mutate = (cwd) => casegrade(["verify", ".", "--mutate"], { cwd });

/** Appends the printed cases to the YAML as they are, and returns them. */
async function paste(cwd, { stdout }) {
  const cases = stdout.match(/^ *- name: found by .*\n(.+\n)*/gm);
  appendFileSync(join(cwd, "assignment.yaml"), cases.join(""));
  for (const command of stdout.match(/echo \S+ \| base64 .*/g) ?? []) {
    await execa("sh", ["-c", command], { cwd });
  }
  return cases;
}

test("the audit's cases alone have holes, and the printed cases close them", async () => {
  const whole = readFileSync(packageFile("cases/quadchecker/assignment.yaml"), "utf8");
  const audit = whole.slice(whole.indexOf("groups:"), whole.indexOf("  - name: shapes"));
  const reference = packageFile("reference/quadchecker.ts");
  const cwd = folderWith({ "assignment.yaml": `reference: ${reference}\nrun: ./check\n${audit}` });
  const before = await mutate(cwd);
  expect(before.exitCode).toBe(1);
  expect(before.stdout).toMatch(/does not notice th.*\n.*reference\/quad\.ts:\d+:\d+ .* → /);
  expect(before.stderr).toContain("Trying the suite on the mutants");
  const cases = await paste(cwd, before);
  expect(new Set(cases).size).toBe(cases.length);
  const after = await mutate(cwd);
  expect(after.exitCode).toBe(0);
  expect(after.stdout).toContain("No case to add");
});

test("constants and imports are mutated, hangs are caught, and generators are left out", async () => {
  const cwd = folderWith({
    "words.ts": 'export const words = ["none", "one", "two"];\nexport const label = "unused";',
    "ref.ts": `${header}import { words as names, label } from "./words.ts";
const input = (n: number) => ({ stdin: String(n), args: [label] });
export default defineReference({
  run({ stdin }) {
    if (stdin === "help") return { stdout: "usage" };
    let n = Number(stdin);
    while (n >= 3) { n -= 3; }
    return { stdout: names[n] };
  },
  generators: { numbers: fc.nat(1000).map(input) },
});`,
    "assignment.yaml": "reference: ref.ts\nrun: ./a\ncases:\n  - { stdin: 3 }\n  - { stdin: 4 }\n",
  });
  const { exitCode, stdout } = await mutate(cwd);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(`notice this change:\n  words.ts:1:38  "two"  →  ""\nAdd this case:`);
  expect(stdout).toMatch(/args: \["unused"\]\n {4}stdin: "2"\n/);
  expect(stdout).toMatch(
    /Possibly equivalent.*\n {2}ref\.ts:6:9 {2}stdin === "help" {2}→ {2}false/,
  );
  expect(stdout).not.toMatch(/ref\.ts:(3|8|11):|words\.ts:2:/);
  expect(stdout).toMatch(/Left out: \d+ in code that no answer uses/);
  expect(stdout).toContain("Left out: 2 in code that no written or generated input reaches");
});

test("a printed case keeps its neighbour's settings, and every byte of its input", async () => {
  const cwd = folderWith({
    "ref.ts": `${header}const odd = () => " #010\\r\\n\\t'\\"\\u00a0\\u2028\\ufeff\\x7f\\u{e0001}😀 ";
export default defineReference({
  run: ({ args, stdin, files, bytes }) => ({
    stdout: [args[1], stdin, files["a b"]].filter((text) => text === odd()).length +
      Buffer.from(bytes.files.raw).toString("hex") + files.fixed === "3ff00kept" ? "rare" : "usual",
  }),
  generators: {
    texts: fc.nat(99).map((n) => {
      const text = n === 50 ? odd() : "plain";
      return { args: [text], stdin: text, files: { "a b": text, raw: Uint8Array.of(255, 0) } };
    }),
  },
});`,
    "assignment.yaml": `reference: ref.ts
cases:
  - { generate: texts, count: 1, args: [-x], run: ./a, files: { fixed: kept }, limits: { time: 1s } }
`,
  });
  const [pasted, ...more] = await paste(cwd, await mutate(cwd));
  expect(more).toEqual([]);
  expect(pasted).toContain("limits: { time: 1s }");
  expect((await mutate(cwd)).exitCode).toBe(0);
});

test("a printed call has the values that were generated", async () => {
  const cwd = folderWith({
    "ref.ts": `${header}import { inspect } from "node:util";
const odd = () => [null, true, "010", "nil", 1e-7, -0.5, NaN, -Infinity, 2n ** 70n, [], {}, { "1": "a: b" }, new Map([[1, "\\n"]])];
class Box {
  constructor(readonly item: unknown) {}
  kind() { return inspect(this.item) === inspect(odd()) ? "rare" : "usual"; }
}
export default defineReference({
  exports: { Box },
  generators: {
    boxes: fc.nat(99).map((n) => ({
      call: [{ new: "Box", args: [n === 50 ? odd() : n], as: "box" }, { method: "kind", on: "box" }],
    })),
  },
});`,
    "assignment.yaml": `reference: ref.ts
program: box.rb
cases:
  - { call: [{ new: Box, args: [1] }, { method: kind }], expect: { returns: usual } }
`,
  });
  const [pasted] = await paste(cwd, await mutate(cwd));
  expect(pasted).toContain("{ method: kind, on: box }");
  expect((await mutate(cwd)).exitCode).toBe(0);
});

test("a mutant that blocks its worker is caught, and the next is not blamed", async () => {
  const cwd = folderWith({
    "ref.ts": `${header}export default defineReference({
  async run() {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, Number(true));
    return { stdout: "a" + "b".slice(0) };
  },
});`,
    "assignment.yaml": "reference: ref.ts\nrun: ./a\ncases: [{ name: a }]\n",
  });
  const { exitCode, stdout } = await casegrade(["verify", ".", "--mutate", "--jobs", "1"], { cwd });
  expect(exitCode).toBe(0);
  expect(stdout).toContain('ref.ts:5:28  "b".slice(0)  →  "b"');
  expect(stdout).not.toMatch(/true {2}→ {2}false/);
  expect(stdout).toContain("no generators to search");
});

test("without a reference there is nothing to mutate", async () => {
  const cwd = folderWith({ "assignment.yaml": "run: ./a\ncases: [{ expect: { stdout: a } }]" });
  expect(await mutate(cwd)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--mutate needs a reference module"),
  });
});
