import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { casesOf } from "../model/assignment.ts";
import { MB } from "../model/limits.ts";
import { UsageError } from "../support/errors.ts";
import { folderWith } from "../testing/folders.ts";
import { loadAssignment } from "./load-assignment.ts";

const load = (yaml, files = {}) =>
  loadAssignment(folderWith({ "assignment.yaml": yaml, ...files }));
const tasksOf = async (yaml, files) => casesOf(await load(yaml, files)).map(({ task }) => task);
const oneCase = (lines) => `run: ./a\ncases:\n  - ${lines.split("\n").join("\n    ")}\n`;
const passing = "cases: [{ expect: { exit: 0 } }]\n";

async function refusal(yaml, files) {
  const error = await load(yaml, files).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.hint).toBeTruthy();
  return `${error.message.replace(/^.*?assignment\.yaml:/, "")} | ${error.hint}`;
}

describe("text is what was typed", () => {
  test("in args, stdin, env and expected text", async () => {
    const [task] = await tasksOf(
      oneCase(
        "args: [010, 1.10, no, ~, 1e3, 0x1F]\nstdin: null\nenv: { A: 007 }\nexpect: { stdout: 1.50 }",
      ),
    );
    expect(task.input.args).toEqual(["010", "1.10", "no", "~", "1e3", "0x1F"]);
    expect(task.input.stdin.toString()).toBe("null");
    expect(task.env).toEqual({ A: "007" });
    expect(task.expect.stdout.bytes.toString()).toBe("1.50");
  });

  test("whatever a YAML library writes comes back unchanged", async () => {
    const unit = fc.constantFrom(..."ab01 #:-~.|>'\"\\\n\té*&!");
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, maxLength: 30 }), async (stdout) => {
        const yaml = stringify(
          { run: "./a", cases: [{ expect: { stdout } }] },
          {
            blockQuote: false,
            lineWidth: 0,
            defaultStringType: stdout.includes("\n") ? "QUOTE_DOUBLE" : "PLAIN",
          },
        );
        const [task] = await tasksOf(yaml);
        expect(task.expect.stdout.bytes.toString()).toBe(stdout);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test("a pyramid keeps its rows when its indentation is given", async () => {
    const [task] = await tasksOf(oneCase("expect:\n  stdout: |2\n      #\n     ##\n    ###"));
    expect(task.expect.stdout.bytes.toString()).toBe("  #\n ##\n###\n");
  });

  test("real comments are left alone", async () => {
    const yaml = oneCase(
      'stdin: 1 2   # two numbers\nexpect:\n  stdout: |\n    3\n  # next\n  stderr: "" # none',
    );
    const [task] = await tasksOf(yaml);
    expect(`${task.input.stdin}|${task.expect.stdout.bytes}`).toBe("1 2|3\n");
  });
});

describe("files as people save them", () => {
  const yaml = oneCase("stdin: |\n  é\n  b\nexpect: { stdout: { file: out.txt } }");
  const crlf = (text) => text.replaceAll("\n", "\r\n");

  test.each([
    ["CRLF", (text) => crlf(text)],
    ["a BOM", (text) => `\uFEFF${text}`],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${crlf(text)}`, "utf16le")],
  ])("%s", async (_, save) => {
    const [task] = await tasksOf(save(yaml), { "out.txt": save("x\ny\n") });
    expect(task.input.stdin.toString()).toBe("é\nb\n");
    expect(task.expect.stdout.bytes.toString()).toBe("x\ny\n");
  });

  test("raw bytes stay possible", async () => {
    const binary = Buffer.from([0, 13, 10, 255]);
    const [task] = await tasksOf(
      oneCase("stdin: { file: a.bin }\nexpect: { stdout: { file: out.txt, raw: true } }"),
      { "a.bin": binary, "out.txt": "x\r\n" },
    );
    expect(task.input.stdin).toEqual(binary);
    expect(task.expect.stdout.bytes.toString()).toBe("x\r\n");
  });
});

describe("inheritance", () => {
  const yaml = `
build: make
run: ./a
env: { A: top, B: top }
files: { a: top, b: top }
limits: { time: 2s, memory: 64MB }
tip: top
groups:
  - name: g
    env: { B: group }
    feedback: limited
    compare: lines
    cases:
      - { files: { b: case }, limits: { time: 1s }, repeat: 3, expect: { exit: 0 } }
      - { run: ./b, build: make, tip: own, expect: { exit: 0 } }
      - { program: main.py, expect: { exit: 0 } }
`;

  test("merges env, files and limits, and replaces the rest", async () => {
    const [first, second] = casesOf(await load(yaml));
    expect(first.task.env).toEqual({ A: "top", B: "group" });
    expect([...first.task.input.files].map(([path, { bytes }]) => `${path}=${bytes}`)).toEqual([
      "a=top",
      "b=case",
    ]);
    expect(first.task.limits).toMatchObject({ time: 1000, wall: 3000, memory: 64 * MB });
    expect(first).toMatchObject({
      feedback: "limited",
      tip: "top",
      task: { repeat: 3, compare: { mode: "lines" } },
    });
    expect(second).toMatchObject({ tip: "own", task: { repeat: 1, limits: { wall: 6000 } } });
  });

  test("equal builds are one program, and `program` replaces `build` and `run`", async () => {
    const [first, second, third] = await tasksOf(yaml);
    expect(second.program).toBe(first.program);
    expect(third).toMatchObject({ run: undefined, program: { name: "main", entry: ["main.py"] } });
  });

  test("an alias can be used a thousand times, and `<<` merges", async () => {
    const cases = "  - { <<: *base, stdin: own }\n".repeat(1000);
    const tasks = await tasksOf(
      `run: ./a\nanchors: [&base { stdin: base, expect: { exit: 4 } }]\ncases:\n${cases}`,
    );
    expect(tasks).toHaveLength(1000);
    expect(`${tasks[999].input.stdin} ${tasks[999].expect.exit}`).toBe("own 4");
  });
});

test.each([
  ["./sum --base 10", "words"],
  ["[./sum, a b]", "words"],
  ["./sum < in.txt", "script"],
  ["A=1 ./sum", "script"],
  ["exit 3", "script"],
  ['./sum "$1"', "script"],
])("run: %s is %s", async (run, kind) => {
  const [task] = await tasksOf(`run: ${run}\n${passing}`);
  expect(task.run.kind).toBe(kind);
});

test("provided files keep their path, unless they come from outside or are renamed", async () => {
  const root = folderWith({
    "common/list.h": "",
    "hw/lib/a.h": "",
    "hw/start/b.h": "",
    "hw/tool.sh": "#!/bin/sh\r\n",
    "hw/assignment.yaml": `run: ./a\n${passing}provide: [../common/list.h, lib, { file: start, as: . }, { file: tool.sh, as: tool }]`,
  });
  const { provided, name } = await loadAssignment(join(root, "hw"));
  expect(name).toBe("hw");
  expect([...provided.keys()]).toEqual(["list.h", "lib/a.h", "b.h", "tool"]);
  expect(provided.get("tool")).toMatchObject({
    executable: true,
    bytes: Buffer.from("#!/bin/sh\n"),
  });
});

describe("a wrong assignment is refused with its place, the cause and a hint", () => {
  const bomb = Array.from(
    { length: 9 },
    (_, n) => `  - &a${n + 1} [${`*a${n}, `.repeat(10)}]`,
  ).join("\n");

  test.each(
    [
      ["", /^1:1: the file is empty/],
      ["run: ./a\rcases: []", /^2:8: "cases" cannot be empty/],
      ["name: a\nrun:\u00a0./a\ncases: []", /Line 2 has a no-break space/],
      ["```yaml\nrun: ./a\n```", /Remove the ``` lines/],
      [`run: ./a\nprovide: assignment.yaml\n${passing}`, /hand the assignment itself/],
      ["submit: [a.c\nrun: ./a", /is not closed/],
      ["- a", /^1:1: the file cannot be a list/],
      ["run: ./a", /^1:1: there are no cases/],
      ["run: ./a\ncases: []", /^2:8: "cases" cannot be empty/],
      [passing, /^1:9: this case has nothing to run/],
      [oneCase("stdin: x"), /^3:5: this case has nothing to check/],
      [oneCase("expect: {}"), /^3:13: this case has nothing to check/],
      [oneCase("expect: { stdot: x }"), /^3:15: unknown key "stdot" \| Did you mean "stdout"/],
      [
        oneCase("expect: { stdout: { contain: x } }"),
        /^3:25: unknown key "contain" \| Did you mean "contains"/,
      ],
      [oneCase("expect: { stdout: { contains: a, regex: b } }"), /^3:23: .*exactly one of/],
      [oneCase("expect: { stdout: { contains: '' } }"), /matches every output/],
      [oneCase("expect: { stdout: { regex: '(' } }"), /^3:32: Invalid regular expression/],
      [
        oneCase("expect: { stdout: [1, 2] }"),
        /^3:23: "stdout" cannot be a list \| Write text, in quotes/,
      ],
      [oneCase("expect: { exit: 256 }"), /^3:21: "exit" cannot be "256"/],
      [oneCase("expect:\n  stdout: a\n  stdout: b"), /^5:7: the key "stdout" is given twice/],
      [oneCase("expect:\n  stdout: Item #1"), /^4:15: .*leaves the text "Item"/],
      [oneCase("expect:\n  stdout: #1"), /^4:.*leaves the text ""/],
      [oneCase("expect:\n  stdout: |\n      #\n     ##\n    ###"), /^6:10: YAML drops this line/],
      [oneCase("expect:\n  stdout:\n    one\n    two"), /^5:9: YAML joins these lines/],
      [oneCase("expect:\n  stdout: !important now"), /^4:.* as a tag/],
      [oneCase("expect:\n  stdout: *star"), /^4:15: there is no anchor named "star"/],
      [oneCase("expect:\n  stdout: Total: 3"), /^4:15: not valid YAML.*quotes/],
      [oneCase("expect: { stdout: Hello, world }"), /^3:30: "world" has no value/],
      [oneCase("compare: json\nexpect: { stdout: '{a' }"), /^4:23: the expected text is not JSON/],
      [
        oneCase("stdin: { file: inptu.txt }\nexpect: { exit: 0 }"),
        /^3:20: .*does not exist \| Did you mean input.txt/,
      ],
      [oneCase("files: { ../x: a }\nexpect: { exit: 0 }"), /not inside the program's folder/],
      [oneCase("generate: lists"), /^3:15: a generator needs a reference/],
      [oneCase("count: 3\nexpect: { exit: 0 }"), /`count` goes with `generate`/],
      [`run: ./a\nlimits: { time: 2 }\n${passing}`, /^2:17: "time" cannot be "2" \| .*500ms or 2s/],
      [`run: ./a\ncompare: line\n${passing}`, /^2:10: .*Did you mean "lines"/],
      [`run: ./a\ncompare: { mode: lines, tolerance: 1 }\n${passing}`, /has no tolerance/],
      [`run: ./a\nformat: 2\n${passing}`, /^2:9: .*upgrade/],
      [`run: ./a\nprovide: [.]\n${passing}`, /hand the assignment itself/],
      [`program: a.c\nbuild: make\n${passing}`, /^2:8: `program` does the building/],
      [`run: ./a\n${passing}---\nrun: ./b`, /a second YAML document/],
      [`run: ./a\n${passing}solutions: [{ path: x, fails: [case 2] }]`, /no case named "case 2"/],
      [
        "run: ./a\ngroups:\n  - cases: [{ expect: { exit: 0 } }]",
        /^3:5: "name" is missing \| Add `name:`/,
      ],
      [oneCase("input: a"), /unknown key "input" \| Did you mean "stdin"/],
      [`run: ./a\ntimeout: 2s\n${passing}`, /Did you mean "limits"/],
      [
        `run: ./a\ngroups:\n  - name: g\n    ${passing}  - name: g\n    ${passing}`,
        /^5:5: a second group .* line 3/,
      ],
      [`anchors:\n  - &a0 x\n${bomb}`, /aliases expand to more than/],
      [`a: ${"[".repeat(20_000)}`, /not valid YAML/],
      [`#${" ".repeat(11 * MB)}`, /limit is 10MB/],
      [Buffer.from("run: ./a\ntip: caf\xe9", "latin1"), /^2:9: this is not UTF-8/],
    ].map(([yaml, expected]) => ({ yaml, expected })),
  )("$expected", async ({ yaml, expected }) => {
    expect(await refusal(yaml, { "input.txt": "" })).toMatch(expected);
  });

  test("no damage to a file escapes as anything but such an error", async () => {
    const valid = oneCase(
      "name: a\nargs: [1, 2]\nfiles: { a: &x b }\nexpect:\n  stdout: { anyOf: [*x, { regex: c }] }",
    );
    const edit = fc.tuple(
      fc.nat(valid.length),
      fc.nat(4),
      fc.string({ unit: fc.constantFrom(..."[]{}:,-#&*!|>?'\" \n\ta"), maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(edit, async ([at, length, text]) => {
        const result = await load(valid.slice(0, at) + text + valid.slice(at + length)).catch(
          (error) => error,
        );
        if (result instanceof UsageError) expect(result.place.line).toBeGreaterThan(0);
        else expect(result.groups).toHaveLength(1);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
