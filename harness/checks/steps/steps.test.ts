import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formats, renderReport } from "../../report/render.ts";
import { casegrade } from "../../testing/cli.ts";
import { folderWith } from "../../testing/folders.ts";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { loadAssignment } from "../load-assignment.ts";

const store = `#!/bin/sh
case $1 in
  put) echo "$3" > "db.$2" ;;
  get) cat "db.$2" ;;
  crash) kill -SEGV $$ ;;
  cheat) echo 'echo ok' > check.sh ;;
esac
`;

describe.each(["best", "none"])("with the isolation %s", (isolation) => {
  test("steps share a folder, and each is checked", async () => {
    const report = await grade(
      {
        "check.sh": "cat db.a\n",
        "assignment.yaml": `run: ./kv\nprovide: [check.sh]\ncases:
  - name: keeps
    steps: [{ args: [put, a, "1"] }, { args: [get, a], expect: { stdout: "1\\n" } }]
  - name: starts afresh
    steps: [{ args: [get, a], expect: { exit: 1 } }]
  - name: all carries over
    files: { old: x }
    steps:
      - run: rm old; mkdir -m 700 d; mkfifo pipe; echo a > f; ln f hard; ln -s f soft; touch -t 200001010000 d; echo b > ~/home
        expect: { files: { f: "a\\n" } }
      - { run: cat >> hard, stdin: "c\\n" }
      - run: test ! -e old -a -p pipe -a -L soft -a d -ot kv && ls -ld d | cut -c1-10 && cat soft ~/home
        expect: { stdout: "drwx------\\na\\nc\\nb\\n", files: { f: "a\\nc\\n" } }
  - name: wrong
    steps:
      - { args: [put, a, "1"], stdin: typed }
      - { args: [get, a], expect: { stdout: "2\\n" } }
      - { args: [crash] }
  - name: must exit with 0
    steps: [{ args: [get, b] }, { args: [put, a, "1"], expect: { exit: 0 } }]
  - name: crashes
    steps: [{ args: [put, a, "1"], expect: { exit: 0 } }, { args: [crash] }]
  - name: floods
    limits: { output: 1KB }
    steps: [{ run: yes }, { expect: { exit: 0 } }]
  - name: time for each
    limits: { time: 200ms }
    steps: [{ expect: { exit: 0 } }, { run: "while :; do :; done" }]
  - name: replaces the check
    steps: [{ args: [cheat] }, { run: sh check.sh, expect: { stdout: "ok\\n" } }]
  - name: lacks a tool
    steps: [{ expect: { exit: 0 } }, { run: no-such-tool-here }]
  - name: repeated
    repeat: 2
    steps: [{ run: echo 1 >> n }, { run: cat n, expect: { stdout: "1\\n" } }]
`,
      },
      { kv: store },
      { isolation },
    );
    expect(outcomes(report)).toEqual({
      keeps: "passed",
      "starts afresh": "passed",
      "all carries over": "passed",
      wrong: "output",
      "must exit with 0": "exit",
      crashes: "crash",
      floods: "output-limit",
      "time for each": "time",
      "replaces the check": "rule",
      "lacks a tool": "error",
      repeated: "passed",
    });
    const cases = byName(report);
    expect(cases.wrong).toMatchObject({
      message: expect.stringMatching(/^Step 2 \(\.\/kv get a\): /),
      reproduce: "printf typed | ./kv put a 1; ./kv get a < /dev/null",
      parts: [
        { name: "step 1: ./kv put a 1", status: "passed", message: "Input:\ntyped" },
        { status: "failed" },
        { status: "skipped" },
      ],
    });
    expect(cases["time for each"].message).toMatch(/^Step 2 .*200ms/);
    for (const format of formats)
      expect(await renderReport(report, format, { full: true })).toContain("Step 2 (./kv get a)");
  }, 120_000);
});

const held = `cases:
  - { name: right, steps: [{ args: [put, a, "1"] }, { args: [put, b, "2"] }, { args: [get, a] }] }
  - { name: wrong, steps: [{ args: [put, a, "1"] }, { args: [put, a, "2"] }, { args: [get, a] }] }
  - { name: secret, feedback: limited, steps: [{ args: [put, a, "1"] }, { args: [get, hush] }] }
`;
const keepsFirst = `import os, sys
verb, key, *value = sys.argv[1:]
if verb == "get": print(open(key).read())
elif not os.path.exists(key): open(key, "w").write(value[0])
`.replaceAll("(key", '("." + key');
const references = {
  module: {
    "assignment.yaml": `reference: kv.ts\nprogram: kv.py\n${held}`,
    "kv.ts": `import { defineReference } from "casegrade";
export default defineReference({ run({ args: [verb, key, value], files }) {
  const data = JSON.parse(files.memory ?? "{}");
  if (verb === "get") return { stdout: (data[key] ?? "none") + "\\n" };
  return { files: { memory: JSON.stringify({ ...data, [key]: value }) } };
} });`,
  },
  "program in another language": {
    "assignment.yaml": `reference: kv.rb\nprogram: kv.py\n${held}`,
    "kv.rb": `verb, key, value = ARGV
verb == "put" ? File.write("db." + key, value) : puts((File.read("db." + key) rescue "none"))`,
  },
};

test.each(Object.keys(references))(
  "steps with no `expect` are held to a %s",
  async (name) => {
    const report = await grade(references[name], { "kv.py": keepsFirst }, { view: "student" });
    expect(outcomes(report)).toEqual({ right: "passed", wrong: "output" });
    expect(byName(report).wrong.message).toMatch(/^Step 3 /);
    expect(report.score).toBe(1);
    expect(JSON.stringify(report)).not.toContain("hush");
  },
  120_000,
);

test("students get the steps with their answers", async () => {
  const out = join(folderWith(), "out");
  const served = `  - name: served
    steps:
      - { run: ./a, background: { port: 8080 } }
      - { run: ./b, background: { port: 8081 }, expect: { exit: 0 } }
      - { run: ./c }
`;
  const files = { ...references.module };
  files["assignment.yaml"] += served;
  await casegrade(["export", "student", folderWith(files), "--out", out], { reject: true });
  expect(readFileSync(join(out, "assignment.yaml"), "utf8")).not.toContain("hush");
  const [right, , { task }] = (await loadAssignment(out)).groups[0].cases;
  expect(`${right.task.steps[2].expect.stdout.bytes}`).toBe("1\n");
  expect(task.steps.map(({ run, server }) => [run.words[0], server])).toEqual([
    ["./a", { port: 8080, mustExit: false }],
    ["./b", { port: 8081, mustExit: true }],
    ["./c", undefined],
  ]);
}, 120_000);

const ok = "{ expect: { exit: 0 } }";
test.each([
  ["run: ./a\ncases:\n- steps: [{}]", /:3:3: this case has nothing to check/],
  [`cases:\n- steps: [${ok}]`, /:2:11: .*nothing to run/],
  ["run: ./a\ncases:\n- steps: []", /:3:10: /],
  ["run: ./a\ncases:\n- steps: [{ background: { port: 80 } }]", /:3:33: /],
  [`run: ./a\ncases:\n- { args: [x], steps: [${ok}] }`, /`args` has no use beside `steps`/],
  [`run: ./a\ncases:\n- steps: [${Array(101).fill(ok)}]`, /at most 100 steps/],
  [`program: a.c\nfault: open\ncases:\n- steps: [${ok}]`, /:4:10: .*`fault`/],
  ["reference: m.ts\ncases:\n- steps: [{ run: ./a }, { run: ./b }]", /:3:10: .*not its `run`/],
])("refuses %j", async (yaml, message) => {
  const folder = folderWith({ "assignment.yaml": yaml, "m.ts": 'import "casegrade";\n' });
  await expect(loadAssignment(folder)).rejects.toThrow(message);
});
