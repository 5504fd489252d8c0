import { describe, expect, test } from "vitest";
import { studentView } from "../../model/student-view.ts";
import { formats, renderReport } from "../../report/render.ts";
import { folderWith } from "../../testing/folders.ts";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { loadAssignment } from "../load-assignment.ts";

/** Each case runs its own script, so that one grading tries many programs. */
function gradeScripts(cases: Record<string, [script: string, keys: string]>, top = "", files = {}) {
  const entries = Object.entries(cases);
  const lines = entries.map(
    ([name, [, keys]], n) => `  - { name: ${name}, run: sh ${n}.sh, ${keys} }`,
  );
  const scripts = Object.fromEntries(entries.map(([, [script]], n) => [`${n}.sh`, script]));
  return grade(
    { "assignment.yaml": `${top}\ncases:\n${lines.join("\n")}`, ...files },
    { ...scripts, "mine.txt": "mine\n" },
  );
}

const ask = 'printf "n? "; read n;';
const asksAgain = `while ${ask} [ "$n" -lt 1 ]; do :; done;`;
const doubles = "echo $((2 * n));";
const twoTurns = 'dialogue: [{ send: -1, expect: "" }, { send: 2, expect: "4\\n" }]';
const twoAnswers = 'dialogue: [{ send: 1, expect: "2\\n" }, { send: 2, expect: "4\\n" }]';

describe("written turns", () => {
  test("right programs pass", async () => {
    const report = await gradeScripts(
      {
        "asks again": [asksAgain + doubles, twoTurns],
        "prompts on standard error": [`exec 3>&1 >&2; ${asksAgain} exec >&3; ${doubles}`, twoTurns],
        "has a banner": [`echo Hello; ${asksAgain} printf '\\033[1m4\\033[0m\\r\\n'`, twoTurns],
        "sleeps first": [`${asksAgain} sleep 0.2; ${doubles}`, twoTurns],
        "is started by a script": ["sh 0.sh; exit", twoTurns],
        "keeps asking": [asksAgain, "dialogue: [{ send: 0, then: waits }]"],
        "reads to the end": [
          "wc -l",
          'dialogue: [{ send: "a\\nb" }, { send: "" }, { send: { eof: true }, expect: "3\\n" }]',
        ],
        "a long line": [
          "head -n 1 | wc -c",
          'dialogue: [{ send: { file: long }, expect: "100001\\n" }]',
        ],
        "checked prompts": [
          asksAgain + doubles,
          'prompts: check, dialogue: [{ expect: "n? " }, { send: 0, expect: "n? " }, { send: 1 }]',
        ],
        "other forms": [
          `${ask} echo A 1.0001; ${ask} echo b; echo a; ${ask} echo mine`,
          `compare: { tolerance: 0.01, ignoreCase: true }, dialogue: [{ send: 1, expect: "a  1.0" },
            { send: 2, expect: { allOf: [{ regex: ^b }, { not: { contains: c } }] } },
            { send: 3, expect: { submitted: mine.txt } }]`,
        ],
        "expected colours": [
          `${ask} printf '\\033[31mred'`,
          'dialogue: [{ send: 1, expect: "\\e[31mred" }]',
        ],
        "exit code and files": [
          `${ask} echo $n > out; exit 3`,
          'dialogue: [{ send: 7 }], expect: { exit: 3, files: { out: "7\\n" } }',
        ],
      },
      "prompts: ignore",
      { long: `${"x".repeat(100_000)}\n` },
    );
    expect(report.cases.filter(({ status }) => status !== "passed")).toEqual([]);
  });

  test("each mistake is named, on the first wrong turn", async () => {
    const wrong: Record<string, [string, string, string, RegExp]> = {
      "no check": [ask + doubles, twoTurns, "dialogue", /"-1", .* ended where it should ask again/],
      "no read": ["echo 4", twoTurns, "dialogue", /ended before it asked for any input/],
      "no end": [asksAgain + doubles + ask, twoTurns, "dialogue", /still waits .* should end\.$/],
      "reads all": ["cat > /dev/null", twoTurns, "dialogue", /"2", .* before it answered/],
      late: [`${ask} ${ask} echo 2; echo 4`, twoAnswers, "output", /"1", .* before it answered/],
      "wrong first": [
        `${ask} echo 3; ${ask} kill -SEGV $$`,
        twoAnswers,
        "output",
        /"1", the output has "3"/,
      ],
      "wrong and waits": [
        `${ask} echo 2; ${ask} echo 5; ${ask}`,
        twoAnswers,
        "dialogue",
        /^After "2", the output has "5".*\nIt still waits/,
      ],
      "no newline": [`${ask} printf 2; ${ask} echo 4`, twoAnswers, "output", /counts as a prompt/],
      "prompt with a newline": [
        `read n; echo "n?"; read n; echo 4`,
        twoTurns,
        "output",
        /"-1", the output/,
      ],
      "other prompt": [
        asksAgain,
        'prompts: check, dialogue: [{ expect: "m? " }, { send: 1 }]',
        "output",
        /^At the start/,
      ],
      "exit code": [`${asksAgain + doubles} exit 2`, twoTurns, "exit", /exit code 2, where 0/],
      "no file": [
        ask,
        "dialogue: [{ send: 1 }], expect: { files: { out: a } }",
        "output",
        /out was not written/,
      ],
      crash: [`${ask} kill -SEGV $$`, twoTurns, "crash", /SIGSEGV/],
      flood: [`${ask} yes`, `limits: { output: 1MB }, ${twoTurns}`, "output-limit", /output limit/],
      "never reads": ["sleep 9", `limits: { wall: 300ms }, ${twoTurns}`, "time", /time limit/],
      "spins at the end": [
        "until read n; do echo again; done",
        "limits: { output: 8KB }, dialogue: [{ send: { eof: true }, then: exits }]",
        "output-limit",
        /^After the end of the input/,
      ],
    };
    const cases = Object.entries(wrong).map(([name, [script, keys]]) => [name, [script, keys]]);
    const results = byName(await gradeScripts(Object.fromEntries(cases), "prompts: ignore"));
    for (const [name, [, , kind, message]] of Object.entries(wrong)) {
      expect
        .soft(results[name], name)
        .toMatchObject({ kind, message: expect.stringMatching(message) });
      expect.soft(JSON.stringify(results[name]).length, name).toBeLessThan(3000);
    }
    expect(results["no check"].diffs).toMatchObject([{ rows: [{ actual: { text: "-2" } }] }]);
    expect(results["prompt with a newline"].hint).toContain("without a newline");
    expect(results["wrong first"]).toMatchObject({
      diffs: [{ subject: 'Output after "1"' }],
      input: { stdin: "1\n2\n" },
      transcript: [
        { kind: "line", shown: "n? ", typed: "1" },
        { kind: "line", shown: "3" },
        { kind: "line", shown: "n? " },
        { kind: "end", note: "waits for input" },
      ],
    });
  });

  test("every format has the transcript as text, and none has a hidden one", async () => {
    const script = `printf '<b>\\033]0;x\\007'; read n`;
    const report = await gradeScripts({
      one: [script, 'dialogue: [{ send: "<i>", then: waits }]'],
      two: [script, "dialogue: [{ send: other, then: waits }]"],
      three: [script, "feedback: limited, dialogue: [{ send: HUSH, then: waits }]"],
    });
    expect(report.cases.map(({ cause }) => cause)).toEqual([1, 1, 1]);
    for (const format of formats) {
      const text = await renderReport(studentView(report), format, {});
      const marked = { html: "&lt;b&gt;<kbd>&lt;i&gt;</kbd>", json: '"typed": "<i>"' }[format];
      expect(text, format).toMatch(marked ?? /‹(<|&lt;)i(>|&gt;)›/);
      expect(text, format).not.toContain("HUSH");
    }
  });

  test("a long dialogue's report fits on a screen, and lists what was typed", async () => {
    const turns = Array.from({ length: 60 }, (_, n) => `{ send: ${n} }`).join();
    const script = `while ${ask} [ $n != 50 ]; do seq 30; done`;
    const report = await gradeScripts({ a: [script, `dialogue: [${turns}], expect: { exit: 0 }`] });
    const text = await renderReport(report, "terminal", { width: 80 });
    expect(text.split("\n").length).toBeLessThan(40);
    expect(text).toMatch(/n\? ‹50›\n.*your program ended[\s\S]*Typed: ‹0› ‹1›/);
  });

  test("a checker is asked once, about the turns together", async () => {
    const checker = `export default ({ input, expected, actual }) => ({ pass: false, credit: 0.5,
      message: JSON.stringify([input.stdin, expected.stdout, actual.stdout]) });`;
    const report = await gradeScripts(
      { a: [`echo hi; ${ask} echo x; ${ask} echo y`, twoAnswers], b: [ask, twoAnswers] },
      "prompts: ignore\ncompare: { checker: { file: c.ts } }",
      { "c.ts": checker },
    );
    const [asked, early] = report.cases;
    expect(asked.message.split("\n")[0]).toBe(JSON.stringify(["1\n2\n", "2\n4\n", "x\ny\n"]));
    expect([asked.credit, early.credit, early.kind]).toEqual([0.5, undefined, "dialogue"]);
  });
});

test.each([
  ["dialogue: [{ send: a }]", /:3:5: this dialogue has nothing to check/],
  ["dialogue: [{ send: a }, { expect: b }]", /:3:31: only the first turn can do without/],
  ["dialogue: [{ send: a, then: exits }, { send: b }]", /:3:18: no turn can follow/],
  ["dialogue: [{ send: { eof: true }, then: waits }]", /never waits after the end/],
  ["dialogue: [{ send: { eof: false }, expect: a }]", /`send` takes a line/],
  ["dialogue: [{ send: a, then: wait }]", /then/],
  ["dialogue: [{ then: waits }], expect: { exit: 1 }", /still waits has no exit code/],
  ["dialogue: [{ send: a }], expect: { stdout: a }", /takes `exit` and `files`, and no `stdout`/],
  ["dialogue: [{ expect: a }], stdin: a", /`stdin` has no use beside `dialogue`/],
  ["dialogue: [{ expect: a }], compare: json", /not JSON/],
  ["dialogue: []", /dialogue/],
])("%s is refused", async (keys, message) => {
  const folder = folderWith({ "assignment.yaml": `run: cat\ncases:\n  - { ${keys} }` });
  await expect(loadAssignment(folder)).rejects.toThrow(message);
});

describe("C", () => {
  const source = `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int n, *cells = malloc(2 * sizeof *cells);
  while (printf("n? "), scanf("%d", &n) == 1 && n != 0) {
    if (n == 9) return cells = 0, 0;
    if (n == 8) { printf("sure? "); getchar(); puts("no"); break; }
    cells[n] = n;
  }
  if (n == 7) printf("%d", cells[1]);
  free(cells);
}`;
  const cases = `
  - { name: clean, dialogue: [{ send: 1 }, { send: 0, then: exits }] }
  - { name: left waiting, dialogue: [{ send: 1, then: waits }] }
  - { name: overflow, dialogue: [{ send: 2, then: waits }] }
  - { name: leak, dialogue: [{ send: 9, then: exits }] }
  - { name: skipped, dialogue: [{ send: 8 }, { send: y, then: exits }] }`;

  testWith("gcc", "valgrind").each(["sanitizer", "valgrind"])("is checked by %s", async (check) => {
    const yaml = `program: a.c\nmemoryCheck: ${check}\nlimits: { time: 20s }\ncases:${cases}`;
    const report = await grade(yaml, { "a.c": source });
    expect(outcomes(report)).toEqual({
      clean: "passed",
      "left waiting": "passed",
      overflow: "memory-error",
      leak: "leak",
      skipped: "dialogue",
    });
    const { overflow, skipped } = byName(report);
    expect(overflow.trace[0]).toMatchObject({ file: "a.c", line: 8 });
    expect(overflow.transcript[0]).toEqual({ kind: "line", shown: "n? ", typed: "2" });
    expect(JSON.stringify(report.cases.map((each) => each.transcript))).not.toContain("==");
    expect(skipped.hint).toContain("scanf leaves the line's newline unread");
  });

  testWith("gcc")("a crash is placed by typing the same again", async () => {
    const yaml =
      "program: a.c\ncases: [{ dialogue: [{ send: 1 }, { send: 99999999, then: waits }] }]";
    const [result] = (await grade(yaml, { "a.c": source })).cases;
    expect(result).toMatchObject({ kind: "crash", trace: [{ line: 8 }] });
  });
});

// The samples of cases/nim are in the other five.
testWith(
  "g++",
  "rustc",
  "ruby",
)("C++, Rust, Ruby and TypeScript", async () => {
  const programs = {
    "a.cpp": `#include <iostream>
      int main() { int n; do std::cout << "n? "; while (std::cin >> n && n < 1); std::cout << 2 * n << '\\n'; }`,
    "b.rs": `fn main() { loop { eprint!("n? ");
      let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
      if n > 0 { break println!("{}", 2 * n); } } }`,
    "c.rb": 'n = 0\n(print "n? "; n = gets.to_i) until n > 0\nputs 2 * n',
    "d.ts": `import { createInterface } from "node:readline/promises";
      const lines = createInterface({ input: process.stdin, output: process.stdout });
      async function main(n: number = 0): Promise<void> {
        while (n < 1) n = Number(await lines.question("n? "));
        console.log(2 * n);
        lines.close();
      }
      main();`,
  };
  const turns =
    'dialogue: [{ expect: "n? " }, { send: -1, expect: "n? " }, { send: 2, expect: "4\\n" }]';
  const cases = Object.keys(programs).map((name) => `{ program: ${name}, ${turns} }`);
  const report = await grade(`cases: [${cases.join()}]`, programs);
  expect(report.cases.filter(({ status }) => status !== "passed")).toEqual([]);
});
