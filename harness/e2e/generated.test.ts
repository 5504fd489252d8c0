import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { newCache } from "../testing/caches.ts";
import { gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const reference = `import { defineReference, fc } from "casegrade";
export default defineReference({
  run: ({ args }) => ({ stdout: args[0] + "\\n" }),
  generators: {
    numbers: fc.nat(1_000_000).map((n) => ({ args: [String(n)] })),
    throwing: fc.nat().map(() => { throw new Error("oops"); }),
    shapeless: fc.nat(),
  },
  checkers: { any: () => ({ pass: true }) },
});`;

function assignmentWith(keys) {
  const yaml = `reference: ref.ts\nrun: sh main.sh\ncases:\n  - { name: many, ${keys} }\n`;
  return folderWith({ "ref.ts": reference, "assignment.yaml": yaml });
}

/** Grades a script that notes each of its inputs, which takes running it without the sandbox. */
async function gradeNoting(assignment, script, flags = [], options = {}) {
  const log = join(folderWith({ log: "" }), "log");
  chmodSync(join(log, ".."), 0o755);
  chmodSync(log, 0o666);
  const submission = folderWith({ "main.sh": `echo $1 >> ${log}\n${script}` });
  const graded = await gradeToJson(assignment, submission, ["--no-sandbox", ...flags], options);
  return { ...graded, inputs: readFileSync(log, "utf8").split("\n").filter(Boolean).sort() };
}

testWith("gcc")("a checker wrong only at width or height 1 is shown two cells", async () => {
  const reference = packageFile("reference/quadchecker.ts");
  const assignment = folderWith({
    "assignment.yaml": `reference: ${reference}\nprogram: main.c\ncases: [{ generate: largeDrawings }]`,
  });
  // It takes the far end of a single row or column for the near one.
  const submission = folderWith({
    "main.c": `#include <stdio.h>
#include <string.h>
int main(void) {
  static char in[20000];
  const char *quads[] = {"o-o| |o-o", "/*\\\\* *\\\\*/", "ABAB BCBC", "ABCB BABC", "ABCB BCBA"};
  int size = fread(in, 1, sizeof in, stdin), w = strcspn(in, "\\n"), h = size / (w + 1), found = 0;
  for (int q = 0; q < 5; q++) {
    int fits = 1;
    for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
      int row = y == 0 ? 0 : y == h - 1 ? (w == 1 ? 0 : 2) : 1;
      int col = x == 0 ? 0 : x == w - 1 ? (h == 1 ? 0 : 2) : 1;
      fits &= in[y * (w + 1) + x] == quads[q][3 * row + col];
    }
    if (fits) printf("%s[quad%c] [%d] [%d]", found++ ? " || " : "", 'A' + q, w, h);
  }
  puts(found ? "" : "Not a quad function");
}`,
  });
  const [result] = (await gradeToJson(assignment, submission)).report.cases;
  expect(result).toMatchObject({ kind: "output", generated: { shrunk: true } });
  expect(result.input.stdin.replaceAll("\n", "")).toHaveLength(2);
});

test("everyone gets the same inputs, until --seed changes them", async () => {
  const assignment = assignmentWith("generate: numbers, count: 8");
  const first = await gradeNoting(assignment, "echo $1");
  const env = { XDG_CACHE_HOME: newCache() };
  const second = await gradeNoting(assignment, "printf '%s\\n' $1", ["--jobs", "1"], { env });
  const seeded = await gradeNoting(assignment, "echo $1", ["--seed", "77"]);
  expect(first.inputs).toHaveLength(8);
  expect(second.inputs).toEqual(first.inputs);
  expect(seeded.inputs).not.toEqual(first.inputs);
  expect([first.report.seed, seeded.report.seed]).toEqual([1, 77]);
});

test("shrinking changes no score, and is skipped where the student would not see it", async () => {
  const assignment = assignmentWith("generate: numbers, count: 8, feedback: limited");
  const generated = (await gradeNoting(assignment, "echo $1")).inputs;
  const wrong = "[ $1 -lt 1000 ] && echo $1";
  const staff = await gradeNoting(assignment, wrong);
  const student = await gradeNoting(assignment, wrong, ["--view", "student"]);
  expect(staff.report.cases[0].input.args).toEqual(["1000"]);
  expect(generated).not.toContain("1000");
  expect(generated).toEqual(expect.arrayContaining(student.inputs));
  expect(student.report.groups).toEqual(staff.report.groups);
  expect(student.report.score).toBe(0);
});

test("a program that always times out is run only a few times", async () => {
  const assignment = assignmentWith("generate: numbers, count: 200, limits: { wall: 500ms }");
  const { report, inputs } = await gradeNoting(assignment, "exec sleep 60");
  expect(report.cases[0].kind).toBe("time");
  expect(inputs.length).toBeGreaterThan(0);
  expect(inputs.length).toBeLessThanOrEqual(4);
});

test.each([
  ["generate: number", /:4:\d+: .*no generator named "number".*numbers, throwing, shapeless/s],
  ["args: [1], compare: { checker: all }", /:4:\d+: .*no checker named "all".*are: any/s],
])("an unknown name is exit 2, with the known ones: %s", async (keys, message) => {
  const { exitCode, stderr } = await gradeNoting(assignmentWith(keys), "echo $1");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(message);
});

test.each(["throwing", "shapeless"])(
  "a %s generator is a grader error that names it",
  async (name) => {
    const { exitCode, report } = await gradeNoting(assignmentWith(`generate: ${name}`), "echo $1");
    expect(exitCode).toBe(3);
    expect(report.score).toBeNull();
    expect(report.cases[0].message).toContain(`the generator "${name}"`);
  },
);

test("each hidden level draws inputs of its own, and shown cases keep theirs", async () => {
  const drawn = async (keys) =>
    (await gradeNoting(assignmentWith(`generate: numbers, count: 30, ${keys}`), "echo $1")).inputs
      // Generators lean toward the ends of their range, whatever the seed.
      .filter((number) => number > 100 && number < 999_900);
  const [full, limited, none] = await Promise.all(
    ["full", "limited", "none"].map((level) => drawn(`feedback: ${level}`)),
  );
  expect(full.slice(0, 3)).toEqual(["146208", "162849", "205241"]);
  expect(Math.min(limited.length, none.length)).toBeGreaterThan(10);
  expect(new Set([...full, ...limited, ...none]).size).toBe(
    full.length + limited.length + none.length,
  );
});
